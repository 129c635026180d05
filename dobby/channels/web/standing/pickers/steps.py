"""The picker for what a schedule does: rows of a device, an action and its values, or a scene."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from multidict import MultiDict
from pydantic import ValidationError

from dobby.channels.web.admin.inputs import Input, Shape, as_typed
from dobby.channels.web.cards import allowed_actions
from dobby.channels.web.forms.errors import first_error
from dobby.channels.web.standing.pickers import actions
from dobby.channels.web.standing.pickers.actions import ActionOption, option_key, split_key
from dobby.channels.web.standing.pickers.devices import Targets, by_room
from dobby.channels.web.standing.pickers.times import Picked
from dobby.devices.declaration import Action
from dobby.devices.fields import DEGREES
from dobby.readings.latest import View
from dobby.services.drafts.parts import Unreadable
from dobby.values.reports import as_number
from dobby.values.requests import Command
from dobby.wording import NOTHING, Message, capitalised, say, say_in

SCENE = "scene:"  # Before a scene's key, where a device's would be.
_MOST_ROWS = 51  # One more than a draft takes, so that too many are refused and not dropped.


@dataclass(frozen=True)
class Row:
    """One step as it is drawn. Its id outlives the removal of another."""

    id: str
    device: str = ""
    options: Sequence[ActionOption] = ()
    chosen: ActionOption | None = None
    values: Mapping[str, str] | None = None

    @property
    def picked(self) -> Picked:
        return _row(self.id, self.device, self.chosen.key if self.chosen else "", self.values or {})


def targets(view: View) -> Targets:
    """Return the devices and groups that a step can be about, under headings."""
    house = view.house
    groups = {
        key: capitalised(group.name)
        for key, group in house.groups.items()
        if actions.offered(key, view)
    }
    devices = (key for key in house.devices if allowed_actions(key, view))
    return by_room(devices, house) | {say("Groups"): groups}


def scenes(view: View) -> dict[str, Message]:
    """Return the scenes that a schedule can run."""
    return {f"{SCENE}{key}": capitalised(scene.name) for key, scene in view.house.scenes.items()}


def show(steps: Sequence[Command], scene: str | None, view: View) -> list[Picked]:
    rows = [_show_step(str(at), step, view) for at, step in enumerate(steps)]
    return [*rows, _row(str(len(rows)), f"{SCENE}{scene}")] if scene else rows


def read(fields: MultiDict[str], name: str, view: View, most: int = _MOST_ROWS) -> list[Picked]:
    if f"{name}.row" not in fields:
        return _read_typed(fields, name, view)
    rows = []
    for row in list(dict.fromkeys(fields.getall(f"{name}.row")))[:most]:
        prefix = f"{name}.{row}."
        own = {key.removeprefix(prefix): it for key, it in fields.items() if key.startswith(prefix)}
        own.pop("drawn_for", None)
        if device := own.pop("device", ""):
            rows.append(_row(row, device, own.pop("action", ""), own))
    return rows


def replaced(fields: MultiDict[str], name: str) -> dict[str, str]:
    """Return each device that has left the rows since they were drawn, with any that took over."""
    changes = [
        (fields.get(f"{name}.{row}.drawn_for", ""), fields.get(f"{name}.{row}.device", ""))
        for row in fields.getall(f"{name}.row", [])[:_MOST_ROWS]
    ]
    kept = {new for _, new in changes}
    return {old: new for old, new in changes if old and old not in kept}


def following(rows: Sequence[Picked], successors: Mapping[str, str], view: View) -> list[Picked]:
    """Return the rows with their devices replaced. One goes if its new device cannot do it."""
    result = []
    for row in rows:
        if row["device"] not in successors:
            result.append(row)
            continue
        device = successors[row["device"]]
        offered = {split_key(it.key)[0] for it in actions.offered(device, view)}
        if split_key(row["action"])[0] in offered:
            result.append(row | {"device": device})
    return result


def out_of_range(row: Picked, view: View) -> Message | None:
    """Return what to choose instead, if a number is outside the range that its input shows."""
    chosen = _drawn(row, view).chosen
    for each in chosen.inputs if chosen else ():
        number, span = as_number(row["values"].get(each.argument)), each.span
        if span and number is not None and not span.low <= number <= span.high:
            return say(
                "Choose from {low} to {high}{unit}.", low=span.low, high=span.high, unit=each.unit
            )
    return None


def drawn(rows: Sequence[Picked], view: View) -> list[Row]:
    """Return the rows to draw, with a first choice wherever none has been made yet."""
    return [_drawn(row, view) for row in rows]


def spare_row(rows: Sequence[Row]) -> Row:
    """Return the empty row that follows these, with an id that none of them has."""
    used = [int(it.id) for it in rows if it.id.isdecimal() and len(it.id) < 6]
    return Row(str(max(used, default=-1) + 1))


def in_draft(rows: Sequence[Picked], view: View) -> dict[str, Any]:
    """Return the draft's `steps` and `scene`."""
    if not rows:
        raise Unreadable("steps", say("Choose a device, a group or a scene."))
    chosen = [it["device"].removeprefix(SCENE) for it in rows if it["device"].startswith(SCENE)]
    if chosen and rows[1:]:
        raise Unreadable(
            "steps", say("A scene runs by itself. Remove it, or remove the other steps.")
        )
    if chosen:
        return {"scene": chosen[0], "steps": []}
    return {"scene": "", "steps": in_steps(rows, view, "steps")}


def in_steps(rows: Sequence[Picked], view: View, field: str) -> list[dict[str, Any]]:
    """Return a draft's step for each row. `field` is the picker to blame for a mistake."""
    return [_step(row, view, field) for row in rows]


def takes_time(rows: Sequence[Row], view: View) -> bool:
    """Return whether every step sets something that is reached slowly, as a temperature is."""
    found = [actions.action_of(it.device, split_key(it.picked["action"])[0], view) for it in rows]
    return bool(found) and all(action and action.moves for action in found)


def _row(row: str, device: str, action: str = "", values: Mapping[str, str] = {}) -> Picked:
    return {"id": row, "device": device, "action": action, "values": dict(values)}


def _show_step(row: str, step: Command, view: View) -> Picked:
    given = {name: as_typed(it) for name, it in step.arguments.items()}
    if given.get("unit") == view.locale.scale:
        del given["unit"]
    action = actions.action_of(step.device, step.action, view)
    names = [it.argument for it in actions.inputs_of(action, view)] if action else []
    if given and given.keys().isdisjoint(names):  # Such as "louder", which takes no value.
        names = []
    values = {name: given.pop(name, "") for name in names}
    return _row(row, step.device, option_key(step.action, given), values)


def _read_typed(fields: MultiDict[str], name: str, view: View) -> list[Picked]:
    """Read the text fields `steps.device`, `steps.action`, `steps.value` and `scene`."""
    typed = Input((name,), NOTHING, Shape.STEPS)
    written = typed.written(typed.typed(fields), view.house)
    assert isinstance(written, list)
    steps = [Command(it.pop("device"), it.pop("action"), it) for it in written[:_MOST_ROWS]]
    return show(steps, fields.get("scene") if name == "steps" else None, view)


def _drawn(row: Picked, view: View) -> Row:
    options = actions.offered(row["device"], view)
    if own := _as_asked(row, options, view):
        # It takes the place of the plain action, which would look the same.
        options = [own if it.label == own.label else it for it in options]
        options += [own] if own not in options else []
    if not options:
        return Row(row["id"], row["device"])
    chosen = next((it for it in options if it.key == row["action"]), options[0])
    given = row["values"] if chosen.key == row["action"] else {}
    values = {it.argument: given.get(it.argument, it.usual) for it in chosen.inputs}
    return Row(row["id"], row["device"], options, chosen, values)


def _as_asked(row: Picked, options: Sequence[ActionOption], view: View) -> ActionOption | None:
    """Return an option for a step that no control gives, such as one that was said in words."""
    name, fixed = split_key(row["action"])
    action = actions.action_of(row["device"], name, view)
    if action is None or any(it.key == row["action"] for it in options):
        return None
    if not row["values"]:
        try:
            arguments = action.parse(fixed)
        except ValidationError:
            return None
        device = say_in("a device that has just been chosen, as in “turn it up”", "it")
        return ActionOption(row["action"], capitalised(action.imperative(device, arguments)))
    plain = next((it for it in options if it.key == name), None)
    inputs = plain.inputs if plain else actions.inputs_of(action, view)
    if unit := fixed.get("unit"):
        inputs = tuple(replace(it, unit=f"{DEGREES}{unit}", span=None) for it in inputs)
    return ActionOption(row["action"], capitalised(action.ability), inputs)


def _step(row: Picked, view: View, field: str) -> dict[str, Any]:
    name, fixed = split_key(row["action"])
    arguments = fixed | {key: it for key, it in row["values"].items() if it}
    if not name:
        raise Unreadable(field, say("Choose what it should do."))
    if action := actions.action_of(row["device"], name, view):  # If not, the draft says why.
        _check(action, arguments, view, field)
    return {"device": row["device"], "action": name, "arguments": arguments}


def _check(action: Action, arguments: Mapping[str, str], view: View, field: str) -> None:
    labels = {it.argument: it.label for it in actions.inputs_of(action, view)}
    try:
        action.parse(arguments)
    except ValidationError as error:
        argument, sentence = first_error(error)
        if labels and not arguments:
            sentence = say("Fill in “{field}”.", field=next(iter(labels.values())))
        elif argument in labels:
            sentence = say("{field}: {problem}", field=labels[argument], problem=sentence)
        elif argument or arguments.keys() - labels.keys():
            sentence = say("That action cannot take that value. Choose it again.")
        raise Unreadable(field, sentence) from None
