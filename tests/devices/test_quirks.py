"""Every action against awkward hardware: what the hardware did and what Dobby says must agree."""

import pytest

from dobby.devices.registry import TYPES
from tests.rig.house import eventually, whole_house

# For each device, in order: an action, its arguments, and what the hardware should then hold. The
# numbers fall between its steps, and a step is often repeated so that the second has no echo.
PLAYING = [
    ("turn_on", {}, {"power": "on"}),
    ("play", {}, {"playback": "playing"}),
    ("next_track", {}, {"track": 2}),
    ("previous_track", {}, {"track": 1}),
    ("set_volume", {"volume": 50}, {"volume": 50}),
    ("set_volume", {"volume": 50}, {"volume": 50}),
    ("mute", {}, {"sound": "muted"}),
    ("unmute", {}, {"sound": "unmuted"}),
    ("set_source", {"source": "HDMI 1"}, {"source": "HDMI 1"}),
    ("pause", {}, {"playback": "paused"}),
    ("play_by_name", {"query": "disco"}, {"playback": "playing"}),
    ("stop", {}, {"playback": "idle"}),
    ("turn_off", {}, {"power": "off"}),
]
STEPS = {
    "downstairs": [
        ("set_temperature", {"temperature": 71}, {"setpoint": 71}),
        ("set_temperature", {"temperature": 71}, {"setpoint": 71}),
        ("set_mode", {"mode": "cool"}, {"mode": "cool"}),
        ("set_temperature", {"temperature": 65, "mode": "heat"}, {"setpoint": 65, "mode": "heat"}),
        ("set_temperature", {"temperature": 76, "mode": "cool"}, {"setpoint": 76, "mode": "cool"}),
    ],
    "heat_pump": [
        ("set_range", {"low": 62, "high": 74}, {"low": 62, "high": 74}),
        ("set_preset", {"preset": "eco"}, {"preset": "eco"}),
        ("set_fan", {"fan": "high"}, {"fan": "high"}),
        ("set_target_humidity", {"target_humidity": 52}, {"target_humidity": 52}),
    ],
    "reading_lamp": [
        ("turn_on", {}, {"power": "on"}),
        ("set_brightness", {"brightness": 50}, {"brightness": 50}),
        ("set_brightness", {"brightness": 50}, {"brightness": 50}),
        ("set_colour", {"colour": "blue"}, {"hue": 240}),
        ("set_warmth", {"warmth": 2700}, {"warmth": 2700}),
        ("set_warmth", {"warmth": 2700}, {"warmth": 2700}),
        ("set_effect", {"effect": "candle"}, {"effect": "candle"}),
        ("set_effect", {"effect": "off"}, {"effect": None}),
        ("turn_off", {}, {"power": "off"}),
    ],
    "space_heater": [("turn_on", {}, {"power": "on"}), ("turn_off", {}, {"power": "off"})],
    "ceiling_fan": [
        ("set_speed", {"speed": 66}, {"power": "on", "speed": 66}),
        ("turn_off", {}, {"power": "off"}),
        ("set_preset", {"preset": "sleep"}, {"power": "on", "preset": "sleep"}),
        ("turn_on", {}, {"power": "on"}),
    ],
    "right_blind": [
        ("close", {}, {"position": 0}),
        ("close", {}, {"position": 0}),
        ("set_position", {"position": 30}, {"position": 30}),
        ("open", {}, {"position": 100}),
        ("open", {}, {"position": 100}),
        ("stop", {}, {}),
        ("close_slats", {}, {"tilt": 0}),
        ("set_tilt", {"tilt": 45}, {"tilt": 45}),
        ("open_slats", {}, {"tilt": 100}),
    ],
    "front_door": [("secure", {}, {"bolt": "locked"})],
    "garage_door": [("close", {}, {"door": "closed"})],
    "side_gate": [("close", {}, {"door": "closed"})],
    "alarm": [("arm", {"mode": "away"}, {"guard": "armed_away"})],
    "tv": PLAYING,
    "kitchen_speaker": PLAYING,
    "mower": [
        ("start", {}, {"activity": "mowing"}),
        ("pause", {}, {"activity": "paused"}),
        ("dock", {}, {"activity": "docked"}),
    ],
    "vacuum": [
        ("start", {}, {"activity": "cleaning"}),
        ("pause", {}, {"activity": "paused"}),
        ("start", {}, {"activity": "cleaning"}),
        ("stop", {}, {"activity": "idle"}),
        ("dock", {}, {"activity": "docked"}),
        ("clean_room", {"room": "Kitchen"}, {"activity": "cleaning"}),
    ],
    "suction": [("set_option", {"option": "gentle"}, {"option": "gentle"})],
    "soak_length": [("set_value", {"value": 45}, {"value": 45})],
    "water_heater": [
        ("set_temperature", {"temperature": 130}, {"setpoint": 130}),
        ("set_mode", {"mode": "performance"}, {"mode": "performance"}),
        ("turn_off", {}, {"power": "off"}),
        ("turn_on", {}, {"power": "on"}),
    ],
    "humidifier": [
        ("turn_on", {}, {"power": "on"}),
        ("set_target", {"target": 42}, {"target": 42}),
        ("set_target", {"target": 53}, {"target": 53}),
        ("set_mode", {"mode": "boost"}, {"mode": "boost"}),
        ("turn_off", {}, {"power": "off"}),
    ],
    "sprinklers": [
        ("open", {}, {"position": 100}),
        ("set_position", {"position": 40}, {"position": 40}),
        ("stop", {}, {}),
        ("close", {}, {"position": 0}),
    ],
    "shopping_list": [
        ("add", {"item": "Tea"}, {"count": 3}),
        ("complete", {"item": "milk"}, {"count": 2}),
        ("remove", {"item": "apples"}, {"count": 1}),
    ],
}
LEVELS = ["reading_lamp", "right_blind", "tv", "kitchen_speaker"]
# The devices that each quirk fits.
FITS = {
    "rounds": ["downstairs", "heat_pump", "water_heater", "humidifier", *LEVELS],
    "rests_one_off": ["ceiling_fan", "sprinklers", *LEVELS],
    "polls_late": list(STEPS),
    "times_out": list(STEPS),
    "one_thing_a_call": ["downstairs", "heat_pump", "ceiling_fan"],
    "only_on_and_off": ["tv", "kitchen_speaker", "right_blind"],
}
# The farthest from a number that a command may leave the hardware and still have worked.
HALF_A_STEP = {
    "setpoint": 0.9, "low": 0.9, "high": 0.9, "brightness": 1, "warmth": 10, "hue": 20, "speed": 1,
    "position": 2, "tilt": 2, "volume": 4, "target": 2, "target_humidity": 2,
}  # fmt: skip
NO_ECHO = ("next_track", "previous_track", "play_by_name")


def in_plain_terms(held):
    """A pretend device's own attributes, under the names of Dobby's fields."""
    state, operation = held.get("state"), held.get("current_operation")
    is_on = held.get("is_on") or held.get("running") or (state or operation or "off") != "off"
    return {
        "power": "on" if is_on else "off",
        "setpoint": held.get("native_target_temperature"),
        "low": held.get("native_target_temperature_low"),
        "high": held.get("native_target_temperature_high"),
        "mode": held.get("hvac_mode") or held.get("mode") or operation,
        "preset": held.get("preset_mode"),
        "fan": held.get("fan_mode"),
        **dict.fromkeys(("target", "target_humidity"), held.get("target_humidity")),
        "brightness": round(held.get("brightness", 0) / 2.55),
        "warmth": held.get("color_mode") == "color_temp" and held["color_temp_kelvin"],
        "hue": (held.get("hs_color") or [None])[0],
        "effect": held.get("effect"),
        "speed": held.get("percentage"),
        "position": held.get("current_cover_position", held.get("current_valve_position")),
        "tilt": held.get("current_cover_tilt_position"),
        "bolt": "locked" if held.get("is_locked") else "unlocked",
        "door": "closed" if held.get("is_closed") else "open",
        "guard": held.get("alarm_state"),
        "playback": state,
        "track": held.get("media_track"),
        "volume": round(held.get("volume_level", 0) * 100),
        "sound": "muted" if held.get("is_volume_muted") else "unmuted",
        "source": held.get("source"),
        "activity": held.get("activity"),
        "option": held.get("current_option"),
        "value": held.get("native_value"),
        "count": sum(status != "completed" for *_, status in held.get("listed", ())),
    }


def is_near(one, other, within):
    both_are_numbers = all(isinstance(it, int | float) for it in (one, other))
    return abs(one - other) <= within + 1e-6 if both_are_numbers else one == other


class Trial:
    """Runs commands on one device, polling it and skipping ahead until each has ended."""

    def __init__(self, rig, key):
        self.rig, self.key, self.entity = rig, key, rig.house["devices"][key]["entity"]
        self.answered = {it["id"] for it in rig.link.calls}
        rig.link.on_hear = self._note

    def _note(self, message):
        if message["type"] == "result":
            self.answered.add(message["id"])
        return message

    async def _caught_up(self):
        """Until Home Assistant has answered every call, and Dobby has heard all that it said."""
        rig, calls = self.rig, None
        while calls != (calls := len(rig.link.calls)):
            await rig.settle()
            await rig.running.link.session.request("ping")
            await eventually(lambda: all(it["id"] in self.answered for it in rig.link.calls))
            await rig.running.link.session.request("ping")
            await rig.settle()

    async def run(self, action, arguments):
        """Every outcome that it had, with its reason. None if it was refused."""
        rig = self.rig
        status, body = await rig.try_tap(self.key, action, arguments)
        if status != 202:
            return None
        for seconds in (3, 3, 3, 200):
            await self._caught_up()
            if ended := (await rig.story(body["command"]))["outcomes"]:
                break
            await rig.advance(seconds)
            await rig.world.poll(self.entity)
        else:
            ended = await eventually(lambda: self._ended(body["command"]))
        await rig.world.poll(self.entity)
        await self._caught_up()
        return ended

    async def _ended(self, command):
        return (await self.rig.story(command))["outcomes"]

    async def holds(self):
        return in_plain_terms(await self.rig.world.inspect(self.entity))


def has_worked(wanted, held):
    return all(is_near(held[name], it, HALF_A_STEP.get(name, 0)) for name, it in wanted.items())


def test_the_steps_take_in_every_action():
    devices = whole_house()["devices"]
    taken = {(devices[key]["type"], step[0]) for key, steps in STEPS.items() for step in steps}
    with_a_state = [kind for kind in TYPES.values() if not kind.runs_by_name]
    assert taken == {
        (kind.name, it.name) for kind in with_a_state for it in kind.actions if not it.is_speech
    }


@pytest.mark.parametrize("quirk", FITS)
async def test_a_command_that_worked_never_ends_not_known_or_held(idle, quirk):
    for key in FITS[quirk]:
        await idle.world.change(whole_house()["devices"][key]["entity"], quirk=quirk, takes=0)
    rig = await idle.start_whole()
    for key in FITS[quirk]:
        trial, last_wanted = Trial(rig, key), None
        for action, arguments, wanted in STEPS[key]:
            before, where = await trial.holds(), (key, action, arguments)
            (ended,) = await trial.run(action, arguments)
            held, said = await trial.holds(), (await rig.device(key))["state"]
            assert has_worked(wanted, held), where
            if quirk == "times_out" and wanted and held == before:
                # It read that way already and did not answer, as it would if it were unplugged.
                assert ended["outcome"] == "not_known", where
                continue
            cannot_show = (
                action in NO_ECHO
                or not wanted
                or quirk == "only_on_and_off"
                or (held == before and wanted != last_wanted)
            )
            allowed = ("confirmed", "unverifiable") if cannot_show else ("confirmed",)
            assert ended["outcome"] in allowed, (where, ended["reason"])
            for name in wanted.keys() & said.keys() if ended["outcome"] == "confirmed" else ():
                assert is_near(said[name], held[name], 0.5), (where, ended["reason"])
                if said[name] != wanted[name]:
                    assert f"{said[name]:g}" in ended["reason"], (where, ended["reason"])
                    assert "its nearest" in ended["reason"], (where, ended["reason"])
            last_wanted = wanted


@pytest.mark.parametrize("quirk", [None, "only_on_and_off"])
async def test_a_command_that_did_nothing_is_never_confirmed(idle, quirk):
    keys = FITS[quirk] if quirk else list(STEPS)
    for key in keys:
        await idle.world.change(whole_house()["devices"][key]["entity"], quirk=quirk, takes=0)
    rig, ignored = await idle.start_whole(), set()
    for key in keys:
        trial = Trial(rig, key)
        for action, arguments, wanted in STEPS[key]:
            # It is deaf to each step first, and then obeys it, so as to be ready for the next.
            await rig.world.change(trial.entity, fault="silent")
            ended = await trial.run(action, arguments)
            if not has_worked(wanted, await trial.holds()):
                assert ended[-1]["outcome"] in ("not_known", "unverifiable"), (key, action, ended)
                ignored.add(key)
            await rig.world.change(trial.entity, fault=None)
            await rig.send("DELETE", f"/api/devices/{key}/asked")
            await trial.run(action, arguments)
    assert ignored == set(keys)
