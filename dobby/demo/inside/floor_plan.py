"""What the pretend home has, and where."""

from typing import Any

from homeassistant.const import EntityCategory

import controls as c
import hardware as h
import players_and_sensors as p
import voices as v

FLOORS = {
    "Ground floor": ("Hall", "Living room", "Kitchen", "Utility room"),
    "Upstairs": ("Bedroom", "Study"),
}
ALIASES = {"Living room": {"Lounge"}}
# These are bare states, since the camera domain would load video libraries.
BARE_STATES = {
    "camera.driveway": (
        "idle",
        {
            "friendly_name": "Driveway camera",
            "access_token": "pretend-camera-token",
            "entity_picture": "/api/camera_proxy/camera.driveway?token=pretend-camera-token",
        },
    ),
    "person.robin": ("home", {"friendly_name": "Robin"}),
}


def rooms(extra_lights: int) -> dict[str, list[h.Pretend]]:
    radio = {
        "assumed_state": True,
        "fault": "silent",
        "is_closed": None,
        "current_cover_position": None,
    }
    plan: dict[str, list[h.Pretend]] = {
        "Hall": [
            h.Thermostat("climate.downstairs"),
            h.Lock("lock.front_door", takes=1.5, part_of="Front door"),
            p.Gauge(
                "sensor.front_door_battery",
                82,
                "battery",
                "%",
                part_of="Front door",
                entity_category=EntityCategory.DIAGNOSTIC,
            ),
            h.Alarm("alarm_control_panel.alarm", takes=3),
            p.Doorbell("event.doorbell"),
            c.Still("image.last_visitor"),
            p.Binary("binary_sensor.hall_motion", device_class="motion"),
            p.Binary("binary_sensor.smoke_alarm", device_class="smoke"),
        ],
        "Living room": [
            h.ColourBulb("light.reading_lamp"),
            h.Dimmer("light.floor_lamp", is_on=True, brightness=102),
            h.Switch("switch.space_heater"),
            h.Shade("cover.left_blind", takes=2),
            h.Slats("cover.right_blind", takes=2),
            p.Player("media_player.tv", "TV", device_class="tv", state="off"),
            p.Gauge("sensor.living_room_air", 640, "carbon_dioxide", "ppm"),
        ],
        "Kitchen": [
            h.Dimmer("light.kitchen", "Kitchen light"),
            p.Binary("binary_sensor.patio_door", device_class="door"),
            h.Switch("switch.coffee_maker", fault="refuses"),
            p.Player("media_player.kitchen", "Kitchen speaker", device_class="speaker"),
            p.List("todo.shopping_list"),
            p.Gauge(
                "sensor.fridge_temperature",
                38,
                "temperature",
                "°F",
                name="Temperature",
                part_of="Fridge",
            ),
            p.Binary("binary_sensor.fridge_door", "Door", device_class="door", part_of="Fridge"),
            p.Binary("binary_sensor.gas_alarm", device_class="gas"),
        ],
        "Utility room": [
            p.Gauge("sensor.washer_status", "rinsing", name="Status", part_of="Washer"),
            p.Gauge(
                "sensor.washer_remaining",
                23,
                "duration",
                "min",
                name="Time remaining",
                part_of="Washer",
            ),
            p.Binary("binary_sensor.washer_door", "Door", device_class="door", part_of="Washer"),
            h.WaterHeater("water_heater.tank", "Water heater"),
            p.Binary("binary_sensor.leak", "Leak sensor", device_class="moisture"),
            p.Binary("binary_sensor.co_alarm", "CO alarm", device_class="carbon_monoxide"),
            p.Gauge("sensor.house_power", 412, "power", "W"),
            p.Gauge("sensor.house_energy", 7.4, "energy", "kWh"),
            h.Vacuum("vacuum.robot", "Vacuum"),
            c.Selector("select.suction"),
        ],
        "Bedroom": [
            h.Dimmer("light.bedroom", "Main light"),
            h.Fan("fan.ceiling", "Ceiling fan"),
            h.HeatPump("climate.heat_pump"),
            h.Humidifier("humidifier.bedroom", "Humidifier"),
            p.Gauge("sensor.bedroom_humidity", 34, "humidity", "%"),
        ],
        "Study": [
            h.Dimmer("light.study", "Main light"),
            v.Satellite("assist_satellite.study", "Study satellite"),
            h.Shade("cover.radio_blind", **radio),
            p.Binary("binary_sensor.router", device_class="connectivity", is_on=True),
            p.Gauge("sensor.printer_ink", 61, unit="%"),
            p.Gauge("sensor.tablet_battery", 47, "battery", "%"),
        ],
        "Outside": [
            h.ToggledDoor("cover.garage", "Door", takes=5, part_of="Garage"),
            h.Switch("switch.garage_relay", "Relay", part_of="Garage"),
            h.ToggledDoor("cover.side_gate", device_class="gate", takes=2),
            p.Gauge("sensor.outside", 41.5, "temperature", "°F", name="Outside temperature"),
            p.Gauge("sensor.daylight", 5400, "illuminance", "lx"),
            h.Bulb("light.porch", "Porch light", fault="silent"),
            h.Switch("switch.fountain", fault="late"),
            h.Valve("valve.sprinklers"),
            c.Minutes("number.soak_length"),
            c.PushButton("button.bird_scarer"),
            h.Mower("lawn_mower.mower", "Mower"),
        ],
        "": [
            v.Voice("tts.pretend_voice"),
            p.Weather("weather.home", "Weather"),
            p.Calendar("calendar.family", "Family calendar"),
        ],
    }
    for number in range(extra_lights):
        plan.setdefault(f"Room {number // 10 + 1}", []).append(
            h.Dimmer(f"light.extra_{number + 1}")
        )
    return plan


def drawn(plan: dict[str, list[dict[str, Any]]]) -> dict[str, list[h.Pretend]]:
    """Another home, whose devices each name a class here under `kind`."""
    kinds = vars(c) | vars(h) | vars(p) | vars(v)
    return {room: [kinds[it.pop("kind")](**it) for it in own] for room, own in plan.items()}
