"""What Dobby can do in this house, in sentences that work here.

An example for an action is text for the grammar to read, so it is in English. Whoever reads another
language is shown the commonest examples in words that work in theirs.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from dobby.devices.declaration import Choice, Dial
from dobby.house import rights
from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.sections import Scene
from dobby.readings.latest import View
from dobby.thread.wording import told_apart
from dobby.understanding.english.words import Words, stem, stemmed
from dobby.understanding.tools import Tool, tools_for
from dobby.values.units import Scale
from dobby.wording import (
    ENGLISH,
    NOTHING,
    Message,
    all_of,
    number,
    one_of,
    say,
    say_in,
    sentences,
    the,
    verbatim,
)
from dobby.wording.figures import figure

BEYOND_COMMANDS = say(
    "Add “in ten minutes”, “for an hour” or “weekdays at 7 am” to a command, or say"
    " “tell me when …”. You can also ask “what happened today?”, “search for …” or “undo”,"
    " and say “remember that …” or “look into …”."
)
ABOUT_THE_DAY = say("For your day, say “set a timer”, “wake me at …” or “remind me to …”.")
_MOST_ABILITIES, _MOST_EXAMPLES, _MOST_IN_HELP = 6, 2, 20
_JOINING = frozenset({"to", "in", "of", "and", "it", "is"})
_FIGURES = {
    Scale.C: {"degrees": 20, "more": 24, "hot": 50},
    Scale.F: {"degrees": 70, "more": 75, "hot": 120},
}


def _hardness(name: str) -> tuple[bool, bool]:
    """What makes a name hard to say: a model or serial number, jargon, and many words."""
    is_coded = re.search(r"[^\W\d]\d|\d[^\W\d]|\d{3}|[_/\[]|[a-z][A-Z]|[A-Z]{4}", name)
    return bool(is_coded), len(name.split()) > 3


def _sayable(device: Device) -> str:
    return min((device.name, *device.aliases), key=_hardness)


def _easiest_first(keys: Iterable[str], view: View) -> list[str]:
    devices = view.house.devices
    return sorted(keys, key=lambda it: (devices[it].stands_apart, _hardness(_sayable(devices[it]))))


def example(tool: Tool, view: View, among: Iterable[str] | None = None) -> str | None:
    """A sentence that uses the tool. Anybody may read it, so it names no private device."""
    devices = view.house.devices
    of_its_type = (it for it in among or devices if devices[it].type == tool.kind.name)
    for key in _easiest_first(of_its_type, view):
        device = devices[key]
        if device.hands_only or device.visible_to is not None:
            continue
        if view[key].report and not view[key].reachable:
            continue
        report = view[key].report
        choices = [control for control in tool.action.controls if isinstance(control, Choice)]
        options = (
            [option for choice in choices for option in choice.options(report)] if report else []
        )
        if tool.action in view[key].offered(device) and (options or not choices):
            option = options[-1].replace("_", " ") if options else ""
            figures = _within_range(_FIGURES[view.locale.scale or Scale.F], tool, key, view)
            return tool.action.example.format(_named(key, view), option=option, **figures)
    return None


def _within_range(figures: Mapping[str, float], tool: Tool, key: str, view: View) -> dict[str, str]:
    dial = next((it for it in tool.action.controls if isinstance(it, Dial)), None)
    situation = view[key].situation(view.house.devices[key])
    span = dial.span(situation) if dial and situation else None
    return {
        name: figure(min(max(value, span.low), span.high) if span else value)
        for name, value in figures.items()
    }


def _named(key: str, view: View) -> str:
    name = view.house.devices[key].name
    if (easier := _sayable(view.house.devices[key])) != name:
        return str(the(easier))
    namesakes = [other for other, it in view.house.devices.items() if it.name == name]
    return str(told_apart(view.house, namesakes)[namesakes.index(key)])


def first_sentences(view: View) -> list[Message]:
    """A few examples to try at a touch, so none arms an alarm or opens a valve."""
    if not (every := examples(view, lambda tool: not tool.kind.for_adults)):
        return []
    if _reads_a_translation(view):
        return [*translated_examples(view), say_in("a sentence to type", "what can you do?")]
    return [verbatim(it) for it in (*every[:-2][:3], *every[-2:], "what can you do?")]


def _reads_a_translation(view: View) -> bool:
    return view.language.code != ENGLISH.code


def translated_examples(view: View) -> list[Message]:
    """Examples that a catalogue puts in words which Dobby reads in that language."""
    timer = say_in("a sentence to type", "set a timer for 10 minutes")
    devices = view.house.devices
    names = Counter(it.name for it in devices.values())
    lights = (
        key
        for key, it in devices.items()
        if it.type == "light" and names[it.name] == 1 and _examples_for(key, view)
    )
    if not (key := _likeliest(lights, view, view.house.room_key(view.usual_room))):
        return [timer]
    name = devices[key].name
    return [
        say_in("a sentence to type", "turn on {name}", name=name),
        say_in("a sentence to type", "turn off {name} in 10 minutes", name=name),
        say_in("a sentence to type", "is {name} on?", name=name),
        timer,
    ]


def examples(view: View, suits: Callable[[Tool], bool] = lambda _tool: True) -> list[str]:
    """An example for each type that takes commands, a scene, and a question."""
    by_type: dict[str, str] = {}
    for tool in filter(suits, tools_for(view.house)):
        if tool.kind.name not in by_type and (sentence := example(tool, view)):
            by_type[tool.kind.name] = sentence
    public = [device for device in view.house.devices.values() if device.visible_to is None]
    return [
        *(by_type[kind] for kind in dict.fromkeys(it.type for it in public) if kind in by_type),
        *(scene.name for scene in list(public_scenes(view.house).values())[:1]),
        *(f"check {device.called}" for device in public[:1]),
    ]


def suggest(view: View) -> Message:
    offered: Sequence[Message | str] = examples(view)[:_MOST_IN_HELP]
    if offered and _reads_a_translation(view):
        offered = translated_examples(view)
    if offered:
        return _try(offered)
    return say("There are no devices here yet. An owner can add some on the admin page.")


def _likeliest(keys: Iterable[str], view: View, room: str | None) -> str | None:
    """The device to take examples from: one that anybody may read of, in the room if any is."""
    devices = view.house.devices
    public = [it for it in keys if devices[it].visible_to is None]
    here = [it for it in public if room and view.house.room_key(devices[it].room) == room]
    return next(iter(_easiest_first(here or public, view)), None)


def _examples_for(key: str, view: View) -> list[tuple[Tool, str]]:
    device = view.house.devices[key]
    if not rights.may_command(view.people, device, view.house):
        return []
    tools = (it for it in tools_for(view.house) if it.kind.name == device.type)
    return [(tool, sentence) for tool in tools if (sentence := example(tool, view, [key]))]


def name_of_one(device_type: str, view: View, room: str | None) -> str:
    """The name of a device of this type that the person can use now, or "" if there is none."""
    usable = (
        key
        for key, it in view.house.devices.items()
        if it.type == device_type
        and not (it.kind.actions and it.hands_only)
        and rights.may_command(view.people, it, view.house)
        and (view[key].reachable or not view[key].report)
    )
    return _named(key, view) if (key := _likeliest(usable, view, room)) else ""


def abilities(view: View, about: Sequence[str], room: str | None = None) -> Message:
    """What Dobby can do with the device that a sentence spoke of."""
    if not (key := _likeliest(about, view, room)):
        return NOTHING
    device = view.house.devices[key]
    if not device.kind.actions:
        return say("I can only tell you about {device}.", device=device.called)
    if not (able := [tool.action.ability for tool, _example in _examples_for(key, view)]):
        return NOTHING
    if len(able) > _MOST_ABILITIES:
        return NOTHING  # Part of the list would read as all of it.
    return say("With {device}, I can {abilities}.", device=device.called, abilities=one_of(able))


def suggest_about(
    view: View, about: Sequence[str], room: str | None = None, words: Words = ()
) -> Message:
    """Examples for the device that a sentence spoke of, those most like its `words` first."""
    if not (key := _likeliest(about, view, room)):
        return NOTHING
    device, said = view.house.devices[key], set(map(stem, words))

    def shared_words(found: tuple[Tool, str]) -> int:
        action = found[0].action
        return len(said.intersection(stemmed(f"{action.example} {action.name}")) - _JOINING)

    nearest = sorted(_examples_for(key, view), key=shared_words, reverse=True)
    if _reads_a_translation(view) and (translated := _translated(nearest, key, view)):
        return _try(translated[:_MOST_EXAMPLES])
    name = device.called if device.kind.is_somebody else _named(key, view)
    return _try([sentence for _tool, sentence in nearest[:_MOST_EXAMPLES]] or [f"check {name}"])


def _try(offered: Iterable[Message | str]) -> Message:
    return say("Try {examples}.", examples=one_of(say("“{name}”", name=it) for it in offered))


def _translated(found: Sequence[tuple[Tool, str]], key: str, view: View) -> list[Message]:
    """Those of a device's examples that the catalogues have."""
    name = _sayable(view.house.devices[key])
    by_example = {
        "turn on {}": say_in("a sentence to type", "turn on {name}", name=name),
        "turn off {}": say_in("a sentence to type", "turn off {name}", name=name),
        "open {}": say_in("a sentence to type", "open {name}", name=name),
        "close {}": say_in("a sentence to type", "close {name}", name=name),
        "lock {}": say_in("a sentence to type", "lock {name}", name=name),
        "start {}": say_in("a sentence to type", "start {name}", name=name),
    }
    translated = []
    for tool, _english in found:
        if tool.action.example == "set {} to {degrees}":
            figures = _within_range(_FIGURES[view.locale.scale or Scale.F], tool, key, view)
            degrees = number(float(figures["degrees"]))
            translated.append(
                say_in("a sentence to type", "set {name} to {degrees}", name=name, degrees=degrees)
            )
        elif tool.action.example in by_example:
            translated.append(by_example[tool.action.example])
    return translated


def public_scenes(house: House) -> dict[str, Scene]:
    """The scenes that anybody may be told of: those with a device that is not private."""
    public = {key for key, it in house.devices.items() if it.visible_to is None}
    public |= {key for key, it in house.groups.items() if not public.isdisjoint(it.devices)}
    return {
        key: scene
        for key, scene in house.scenes.items()
        if any(step.device in public for step in scene.steps)
    }


def help_aloud(house: House) -> Message:
    """For a voice. Examples would make it too long to listen to."""
    asking = say("Ask me how anything in the house is, or what has happened.")
    if not (house.voice and house.voice.may):
        proposing = say(
            "If you give me a command, I put it in the thread for somebody to press Proceed."
        )
        return sentences(asking, proposing)
    acting = say(
        "I can work {things} for you. Any other command waits in the thread for Proceed.",
        things=all_of(house.voice.may_in_words),
    )
    return sentences(asking, acting)
