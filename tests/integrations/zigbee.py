"""Simulated Zigbee hardware on an MQTT broker, announced and spoken to as by Zigbee2MQTT.

Each device's `holds` is the physical truth. It publishes all of that as JSON on its own topic, and
takes commands on `…/set` as JSON or a bare state, or on `…/set/PROPERTY` as a bare value.
"""

import asyncio
import json
from contextlib import asynccontextmanager

from paho.mqtt import client as mqtt

BASE = "zigbee2mqtt"


def value_of(name):
    return "{{ value_json." + name + " }}"


class Device:
    def __init__(self, name, room, **at_first):
        self.name, self.room, self.topic = name, room, f"{BASE}/{name}"
        self.id = name.lower().replace(" ", "_")
        self.at_first = {"linkquality": 120, **self.usual(), **at_first}
        self.holds, self.heard, self.is_deaf = dict(self.at_first), [], False
        self.publish = None

    def usual(self):
        return {"state": "OFF"}

    def entities(self):
        """Each as its domain, its key and its discovery payload."""
        signal = {"name": "Linkquality", "entity_category": "diagnostic"}
        yield self.sensor("linkquality", unit_of_measurement="lqi", **signal)

    def sensor(self, key, **more):
        return "sensor", key, {"state_topic": self.topic, "value_template": value_of(key), **more}

    def main(self, domain, **more):
        topics = {"state_topic": self.topic, "command_topic": f"{self.topic}/set"}
        return domain, domain, {"name": None, **topics, **more}

    def obey(self, asked):
        self.change(**asked)

    def change(self, **to):
        self.holds |= to
        self.publish(self.topic, self.holds)

    def set_online(self, is_online):
        self.publish(f"{self.topic}/availability", {"state": "online" if is_online else "offline"})

    def reset(self):
        self.holds, self.heard, self.is_deaf = dict(self.at_first), [], False
        self.change()
        self.set_online(True)


class Bulb(Device):
    """It counts brightness to 254, and warmth in whole mireds from 2203 K to 4000 K."""

    def usual(self):
        return {"state": "OFF", "brightness": 254, "color_mode": "color_temp", "color_temp": 300}

    def entities(self):
        yield from super().entities()
        yield self.main(
            "light",
            schema="json",
            brightness=True,
            brightness_scale=254,
            supported_color_modes=["color_temp"],
            min_mireds=250,
            max_mireds=454,
            effect=True,
            effect_list=["candle", "fireplace", "stop_effect"],
        )

    def obey(self, asked):
        if "color_temp" in asked:
            asked = {**asked, "color_temp": min(454, max(250, round(asked["color_temp"])))}
        self.change(**asked)


class RadiatorValve(Device):
    """It works in half degrees Celsius, and a setpoint does not switch it on."""

    def usual(self):
        return {
            "system_mode": "heat",
            "running_state": "idle",
            "local_temperature": 19.3,
            "current_heating_setpoint": 18.0,
        }

    def entities(self):
        yield from super().entities()
        yield (
            "climate",
            "climate",
            {
                "name": None,
                "temperature_unit": "C",
                "temp_step": 0.5,
                "min_temp": "5",
                "max_temp": "30",
                "modes": ["off", "heat"],
                "mode_command_topic": f"{self.topic}/set/system_mode",
                "mode_state_topic": self.topic,
                "mode_state_template": value_of("system_mode"),
                "temperature_command_topic": f"{self.topic}/set/current_heating_setpoint",
                "temperature_state_topic": self.topic,
                "temperature_state_template": value_of("current_heating_setpoint"),
                "current_temperature_topic": self.topic,
                "current_temperature_template": value_of("local_temperature"),
                "action_topic": self.topic,
                "action_template": "{{ 'heating' if value_json.running_state == 'heat'"
                " else 'idle' }}",
            },
        )

    def obey(self, asked):
        now = self.holds | asked
        setpoint = round(now["current_heating_setpoint"] * 2) / 2
        is_heating = now["system_mode"] == "heat" and setpoint > now["local_temperature"]
        running = "heat" if is_heating else "idle"
        self.change(**asked | {"current_heating_setpoint": setpoint, "running_state": running})


class Blind(Device):
    """A Venetian blind. It reports once on the way, and its upper end stop is at 99."""

    def usual(self):
        return {"state": "CLOSE", "position": 0, "tilt": 0}

    def entities(self):
        yield from super().entities()
        yield self.cover()

    def cover(self, **more):
        return self.main(
            "cover",
            value_template=value_of("state"),
            state_open="OPEN",
            state_closed="CLOSE",
            state_stopped="STOP",
            position_topic=self.topic,
            position_template=value_of("position"),
            set_position_topic=f"{self.topic}/set",
            set_position_template='{"position": {{ position }}}',
            tilt_command_topic=f"{self.topic}/set/tilt",
            tilt_status_topic=self.topic,
            tilt_status_template=value_of("tilt"),
            **more,
        )

    def obey(self, asked):
        if "tilt" in asked:
            self.change(**asked)
            return
        start = self.holds["position"]
        goal = asked.get("position", {"OPEN": 100, "CLOSE": 0}.get(asked.get("state"), start))
        for position in ((start + goal) // 2, min(goal, 99)):
            self.change(position=position, state="OPEN" if position else "CLOSE")


class BlindGroup(Blind):
    """A Zigbee group, which names its members by their unique ids."""

    def __init__(self, name, members):
        super().__init__(name, None)
        self.members = members

    def entities(self):
        yield self.cover(group=[f"{member.id}_cover" for member in self.members])


class Fan(Device):
    """It has three speeds, and keeps a new one for later if it is off."""

    def usual(self):
        return {"state": "OFF", "speed": 1}

    def entities(self):
        yield from super().entities()
        yield self.main(
            "fan",
            command_topic=f"{self.topic}/set/state",
            state_value_template=value_of("state"),
            percentage_command_topic=f"{self.topic}/set/speed",
            percentage_state_topic=self.topic,
            percentage_value_template=value_of("speed"),
            speed_range_min=1,
            speed_range_max=3,
        )


class Lock(Device):
    def usual(self):
        return {"state": "UNLOCK", "lock_state": "unlocked", "battery": 80}

    def entities(self):
        yield from super().entities()
        yield self.sensor(
            "battery", device_class="battery", unit_of_measurement="%", entity_category="diagnostic"
        )
        yield self.main(
            "lock", value_template=value_of("state"), state_locked="LOCK", state_unlocked="UNLOCK"
        )

    def obey(self, asked):
        if self.holds["lock_state"] == "not_fully_locked":  # Its bolt is caught on the frame.
            self.change()
        else:
            self.change(state=asked["state"], lock_state=f"{asked['state'].lower()}ed")


class Plug(Device):
    def usual(self):
        return {"state": "OFF", "power": 0}

    def entities(self):
        yield from super().entities()
        yield self.sensor("power", device_class="power", unit_of_measurement="W")
        yield self.main(
            "switch", value_template=value_of("state"), payload_on="ON", payload_off="OFF"
        )

    def obey(self, asked):
        self.change(state=asked["state"], power=1450 if asked["state"] == "ON" else 0)


class Thermometer(Device):
    def usual(self):
        return {"temperature": 17.5}

    def entities(self):
        yield from super().entities()
        yield self.sensor("temperature", device_class="temperature", unit_of_measurement="°C")


class Bridge:
    def __init__(self, devices):
        self.devices = {device.id: device for device in devices}
        self._client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2)
        for device in devices:
            device.publish = self.publish

    def __getitem__(self, key):
        return self.devices[key]

    def publish(self, topic, payload):
        self._client.publish(topic, json.dumps(payload), retain=True)

    def set_online(self, is_online):
        self.publish(f"{BASE}/bridge/state", {"state": "online" if is_online else "offline"})

    def reset(self):
        self.set_online(True)
        for device in self.devices.values():
            device.reset()

    def _announce(self, device):
        shared = {
            "availability_mode": "all",
            "availability": [
                {"topic": topic, "value_template": value_of("state")}
                for topic in (f"{BASE}/bridge/state", f"{device.topic}/availability")
            ],
            "device": {"identifiers": [f"{BASE}_{device.id}"], "name": device.name}
            | ({"suggested_area": device.room} if device.room else {}),
            "origin": {"name": "Zigbee2MQTT"},
        }
        for domain, key, own in device.entities():
            suffix = "" if key == domain else f"_{key}"
            ids = {
                "unique_id": f"{device.id}_{key}",
                "default_entity_id": f"{domain}.{device.id}{suffix}",
            }
            self.publish(f"homeassistant/{domain}/{device.id}/{key}/config", shared | ids | own)

    def _hear(self, topic, text):
        _, name, _, *key = topic.split("/")
        try:
            value = json.loads(text)
        except ValueError:
            value = text
        asked = value if isinstance(value, dict) else {key[0] if key else "state": value}
        (device,) = (it for it in self.devices.values() if it.name == name)
        device.heard.append(asked)
        if not device.is_deaf:
            device.obey(asked)

    @asynccontextmanager
    async def running(self, port):
        loop, subscribed = asyncio.get_running_loop(), asyncio.Event()
        client = self._client
        client.on_connect = lambda *_: client.subscribe(f"{BASE}/+/set/#")
        client.on_subscribe = lambda *_: loop.call_soon_threadsafe(subscribed.set)
        client.on_message = lambda _client, _data, message: loop.call_soon_threadsafe(
            self._hear, message.topic, message.payload.decode()
        )
        client.connect("127.0.0.1", port)
        client.loop_start()
        try:
            await asyncio.wait_for(subscribed.wait(), 20)
            for device in self.devices.values():
                self._announce(device)
            self.reset()
            yield self
        finally:
            client.disconnect()
            client.loop_stop()
