"""Which calls each label of xliuhw/NLU-Evaluation-Data stands for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

ELSEWHERE = "elsewhere"  # About something other than a device, so no call is right.
_COLOURS = {"hs_color", "rgb_color", "xy_color", "color_name", "color_temp_kelvin"}


@dataclass(frozen=True)
class Sent:
    """One call that Home Assistant got, for one entity."""

    entity: str
    service: str
    data: Mapping[str, Any]

    def __str__(self) -> str:
        return f"{self.entity} {self.service} {dict(self.data) or ''}".strip()


def labels_of(call: Sent, entity: Mapping[str, Any]) -> set[str]:
    """The labels that this call is right for. `entity` is as the home's file gives it."""
    attributes = entity.get("attributes", {})
    match call.entity.partition(".")[0], call.service:
        case "light", "turn_off":
            return {"hue_lightoff"}
        case "light", "turn_on":
            return _of_a_light(call.data, round(attributes.get("brightness", 0) / 2.55))
        case "switch", "turn_on" if "coffee" in entity["name"].casefold():
            return {"coffee"}
        case "switch", "turn_on" | "turn_off" if attributes.get("device_class") == "outlet":
            return {call.service.replace("turn", "wemo")}
        case "vacuum", _:
            return {"cleaning"}
        case "media_player", "volume_up" | "volume_down":
            return {call.service}
        case "media_player", "volume_set":
            rise = call.data["volume_level"] - attributes["volume_level"]
            return {"volume_up" if rise > 0 else "volume_down"} if rise else set()
        case "media_player", "volume_mute" if call.data["is_volume_muted"]:
            return {"volume_mute"}
    return set()


def _of_a_light(data: Mapping[str, Any], percent_before: int) -> set[str]:
    if not _COLOURS.isdisjoint(data):
        return {"hue_lightchange"}
    percent = data["brightness"] / 2.55 if "brightness" in data else data.get("brightness_pct")
    rise = data.get("brightness_step_pct", 0) if percent is None else percent - percent_before
    if rise < 0:
        return {"hue_lightdim"}
    return {"hue_lighton", "hue_lightup"} if rise else {"hue_lighton"}
