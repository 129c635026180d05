"""A meaning for each form of each action in the registry, and the frames that it gives."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dobby.devices.declaration import DeviceType
from dobby.understanding.english.words import Words, pauses_after, stem, words_of
from dobby.understanding.frames import AREA, Frame, FrameKind, Source
from dobby.understanding.parsers.encoder import command_examples
from dobby.understanding.parsers.encoder.command_checks import (
    asks_to_secure,
    is_a_remark,
    is_a_report,
    is_an_errand,
    may_be_a_command,
)
from dobby.understanding.parsers.encoder.command_forms import Form, forms_of
from dobby.understanding.parsers.encoder.command_values import (
    ends_with_an_option,
    has_a_level,
    option_in,
    values_for,
)
from dobby.understanding.parsers.encoder.directions import Way, direction_of
from dobby.understanding.parsers.encoder.meanings import Meaning
from dobby.understanding.parsers.encoder.mentions import (
    Mention,
    Mentions,
    noun_for,
    with_its_quantifier,
)
from dobby.understanding.resolve.device_words import NOUNS
from dobby.understanding.tools import Tool

# Actions whose example has no word for its direction. Any other's is read from its example.
_WAYS: Mapping[str, Way | None] = {
    "secure": Way.CLOSE, "arm": Way.ON, "dock": Way.OFF, "press": Way.ON, "run": Way.ON,
    "activate": Way.ON, "previous_track": None, "next_track": None,
}  # fmt: skip
_BACK = frozenset({"previous", "last", "back", "again", "before", "prior", "replay", "rewind"})
_SLATS = frozenset({"slat", "louvre", "louver", "vane", "tilt", "angle"})
_COLOUR = frozenset({
    "colour", "color", "hue", "tint", "colourful", "colorful", "change", "mood", "party", "disco",
    "pastel", "different", "shade",
})  # fmt: skip
# An action, or one form of it, that is meant only with one of these words; one that never is.
_NEEDS = {
    "previous_track": _BACK, "open_slats": _SLATS, "close_slats": _SLATS, "set_tilt": _SLATS,
    "set_target_humidity": frozenset({"humidity", "humid"}), "set_colour colour=blue": _COLOUR,
}  # fmt: skip
_SHUNS = {
    "next_track": _BACK, "open": _SLATS, "close": _SLATS, "set_position": _SLATS,
    "turn_off": frozenset({"sound", "volume"}),
}  # fmt: skip
_ROOMS = frozenset(
    """
    kitchen bedroom bathroom hall hallway lobby porch garage office study attic loft basement cellar
    closet pantry nursery garden yard patio balcony shed landing stair staircase toilet den lounge
    upstair downstair outside outdoor corridor conservatory driveway
    """.split()  # noqa: SIM905
)
_OWNERS = frozenset({"kid", "children", "childrens", "boy", "girl", "baby", "twin", "guest"})
_ABOUT_A_THING = re.compile(
    r"(?:turn|switch) (?:(?:on|off) the (?:\w+ )?(\w+)|the (?:\w+ )?(\w+) (?:on|off))"
    r"|(?:the|my|our) (?:\w+ )?(\w+) (?:is|are) too \w+|make (?:the|my|our) (\w+) \w+er"
)
_WISHING = frozenset(
    {"want", "wants", "need", "needs", "would", "get", "require", "give", "send", "bring"}
)
_PRONOUNS = frozenset({"it", "that", "them", "those"})
_EVERYWHERE = frozenset({"all", "every", "everywhere"})
# Words that favour an action over its neighbours, which the encoder finds much alike.
_CUES = {
    "set_colour": _COLOUR, "set_warmth": _COLOUR, "turn_on": {"on", "going", "lit"},
    "turn_off": {"off", "dark"},
    "mute": {"sound", "volume", "audio", "noise", "silent"}, "set_volume": {"volume"},
    "unmute": {"sound", "audio"}, "add": {"out", "low"},
}  # fmt: skip
_FOR_A_VALUE, _FOR_A_NAME, _FOR_A_CUE, _FOR_A_DEGREE = 0.15, 0.08, 0.08, 0.1
_IF_NO_WORD_ASKS_FOR_IT, _IF_OFF_TOPIC = -0.08, -0.28
_LONGEST_IDIOM = 4  # Words. "Keep it down" speaks of no device, and is known only as a whole.


@dataclass(frozen=True)
class _Command:
    """One form of one action, held against sentences."""

    tool: Tool
    form: Form
    way: Way | None
    ways_of_its_type: frozenset[Way]

    def frames(self, said: Mentions) -> Iterator[Frame]:
        targets = list(self._targets(said))
        if not (targets and self._is_allowed(said)):
            return
        if (values := values_for(self.tool, self.form, said)) is None:
            return
        for target in targets:
            if "scene" in target:
                yield Frame(FrameKind.RUN_SCENE, target, source=Source.ENCODER)
            else:
                yield Frame(FrameKind.COMMAND, target | values, (self.tool.name,), Source.ENCODER)

    def bonus(self, said: Mentions) -> float:
        is_named = any(it.is_firm for it in self._own(said))
        has_a_cue = self._has_a_cue(said)
        # To name a thing is to ask for it, but less of it must be asked for.
        direction = direction_of(said.rest)
        is_unasked = self.way not in (None, Way.ON) and not direction.is_given
        is_unasked = is_unasked or bool(self.form.fixed and not self.way and not has_a_cue)
        return (
            _FOR_A_NAME * is_named
            + _FOR_A_VALUE * self._has_its_value(said)
            + _FOR_A_CUE * has_a_cue
            + _FOR_A_DEGREE * bool(self.form.change and direction.is_by_degrees)
            + _IF_NO_WORD_ASKS_FOR_IT * is_unasked
            + _IF_OFF_TOPIC * (not self._is_spoken_of(said))
        )

    def _is_spoken_of(self, said: Mentions) -> bool:
        return bool(self._own(said) or self._pronoun(said) or self._is_on_topic(said))

    def _is_on_topic(self, said: Mentions, besides: str = "") -> bool:
        if self.tool.action.name == "set_colour" and ends_with_an_option(self.tool, said):
            return True
        return not self._topic.isdisjoint(stem(it) for it in said.words if it != besides)

    def _pronoun(self, said: Mentions) -> str | None:
        """The word for devices of this type that were last spoken of, if it has one."""
        pronoun = next((it for it in said.words if it in _PRONOUNS), None)
        if not pronoun or said.places or self.tool.kind.name not in said.lexicon.recent_types:
            return None
        return "them" if pronoun in ("them", "those") else "it"

    def _is_allowed(self, said: Mentions) -> bool:
        kind, name, stems = self.tool.kind, self.tool.action.name, set(map(stem, said.rest))
        if not may_ask_for_now(said) or not stems.isdisjoint(_SHUNS.get(name, ())):
            return False
        needs = _NEEDS.get(f"{name} {self.form.label}") or _NEEDS.get(name)
        if needs and stems.isdisjoint(needs):
            return False
        if kind.name != "todo" and not self.form.text and is_an_errand(said.words):
            return False
        if kind.never:
            return asks_to_secure(said.words)
        if self.form.text:
            return True
        direction = direction_of(said.rest)
        is_named = any(it.is_firm for it in self._own(said))
        is_described = is_named or (self.form.option and said.places)
        if is_described and not direction.is_given and self._may_ask_for_anything(said):
            return False
        if self._own(said) and not is_named and is_a_report(words_of(said.sentence.text)):
            return False  # The "tea" of "I had some tea" is only a word of "tea urn".
        cools = "hot" in kind.relieves and "cold" not in kind.relieves
        return direction.allows(self.way, self.ways_of_its_type, cools=cools)

    def _may_ask_for_anything(self, said: Mentions) -> bool:
        """With no direction, "the lamp is lovely" and "juggle the lamp" only name a device."""
        if self._has_its_value(said) and not _WISHING.isdisjoint(said.rest):
            return False
        if is_a_remark(said.words) or not {"isnt", "arent"}.isdisjoint(said.rest):
            return True
        has_one_job = self.tool.kind.action("dock") is not None or self.tool.kind.runs_by_name
        is_on_topic = self._is_on_topic(said, besides=self.tool.kind.nouns[0])
        is_hinted = self._has_a_cue(said) or self._has_its_value(said) or is_on_topic
        before = said.words[: said.devices[0].start] if said.devices else ()
        is_asked_for = not _WISHING.isdisjoint(before)
        return said.has_a_strange_word and not (has_one_job or is_hinted or is_asked_for)

    def _has_a_cue(self, said: Mentions) -> bool:
        return any(stem(it) in _CUES.get(self.tool.action.name, ()) for it in said.rest)

    def _has_its_value(self, said: Mentions) -> bool:
        if self.form.option:
            return option_in(self.tool, said) is not None
        return bool(self.form.numbers) and has_a_level(self.tool, said.rest)

    def _own(self, said: Mentions) -> list[Mention]:
        own = [it for it in said.devices if self.tool.kind.name in it.types]
        return sorted(own, key=lambda it: (not it.is_firm, -len(it.words)))

    def _targets(self, said: Mentions) -> Iterator[dict[str, Any]]:
        """The slots that could say which devices are meant."""
        kind, own = self.tool.kind, self._own(said)
        if not (own or said.lexicon.count(kind.name)) or _names_several(said):
            return
        is_the_only_one = said.lexicon.count(kind.name) == 1
        if _has_an_unknown_room(said) and not is_the_only_one:
            return
        for area in _areas(said, travels=self.tool.kind.action("dock") is not None):
            for mention in own:
                if mention.is_a_scene:
                    yield {"scene": mention.words, "plainly": True}
                elif mention.is_firm or not _names_another_kind(said, kind):
                    yield {"device": with_its_quantifier(mention, said.words), **area}
            if not own and not kind.runs_by_name:
                yield from ({**it, **area} for it in self._unnamed(said))

    def _unnamed(self, said: Mentions) -> Iterator[dict[str, Words]]:
        kind, is_on_topic = self.tool.kind, self._is_on_topic(said)
        if _names_another_kind(said, kind) and not (is_on_topic and _has_a_reason(said)):
            return
        if (thing := _unknown_thing(said)) and thing not in self._topic:
            return  # The "hot" of "turn on the hot tub" is no reason to start a fan.
        if pronoun := self._pronoun(said):
            yield {"device": (pronoun,)}
        if is_on_topic or (len(said.words) <= _LONGEST_IDIOM and not kind.never):
            is_for_all = kind.in_everything and not _EVERYWHERE.isdisjoint(said.words)
            yield {"device": ("all", kind.nouns[0])} if is_for_all else {}

    @cached_property
    def _topic(self) -> frozenset[str]:
        """Words that speak of this type, though they name none of its devices."""
        kind = self.tool.kind
        written = command_examples.TOPICS.get(kind.name, "").split()
        settings = [it.name for it in kind.own_fields if kind.action(f"set_{it.name}")]
        own = set(settings) - {"mode", "value", "option", "position", "target", "source", "fan"}
        return frozenset(map(stem, (*written, *own, *kind.relieves)))


def command_meanings(kind: DeviceType) -> Iterator[Meaning]:
    tools = [Tool(kind, action) for action in kind.actions]
    forms = [(tool, form, texts) for tool in tools for form, texts in _forms(tool).items()]
    ways = [_way_of(tool, form) for tool, form, _ in forms]
    for at, (tool, form, sampled) in enumerate(forms):
        command = _Command(tool, form, ways[at], frozenset(filter(None, ways)))
        name, shared = (f"{it} {form.label}".strip() for it in (tool.name, tool.action.name))
        keys = [name, shared, *([ways[at]] if ways.index(ways[at]) == at else [])]
        written = [it for key in keys for it in command_examples.lines(key or "")]
        examples = [it.format(f"the {noun_for(kind.name)}") for it in written] + sampled
        yield Meaning(name, tuple(dict.fromkeys(examples)), command.frames, bonus=command.bonus)


def may_ask_for_now(said: Mentions) -> bool:
    """As `may_be_a_command`. Without its name, "hall light has to be on" would be a question."""
    opens_with_a_name = said.rest[:1] != said.words[:1]
    return may_be_a_command(("it", *said.rest) if opens_with_a_name else said.rest)


def _forms(tool: Tool) -> dict[Form, list[str]]:
    """Its phrases' forms, and those with a fixed value that only written examples have."""
    forms = forms_of(tool)
    for key in command_examples.EXAMPLES:
        name, _, label = key.partition(" ")
        if name == tool.name and "=" in label:
            argument, _, value = label.partition("=")
            forms.setdefault(Form(fixed=((argument, value),)), [])
    return forms


def _way_of(tool: Tool, form: Form) -> Way | None:
    if form != Form():
        named = (form.change, *(value for _, value in form.fixed))
        return next((Way(it) for it in named if it in tuple(Way)), None)
    if tool.action.name in _WAYS:
        return _WAYS[tool.action.name]
    return min(direction_of(words_of(tool.action.example.format("it"))).ways, default=None)


def _areas(said: Mentions, *, travels: bool) -> Iterator[dict[str, Words]]:
    """Where the devices are. A device that travels need not be in the room that is named."""
    places = [it for it in said.places if it.start < _reason_starts(said)] or [
        it for it in said.places if not said.devices
    ]
    rooms = [it for it in places if it.words != ("here",)]
    if len(rooms) > 1:
        return
    if places:
        yield {AREA: (rooms or places)[0].words}
    if not rooms or travels:
        yield {}


def _reason_starts(said: Mentions) -> int:
    marks = (at for at, it in enumerate(said.words) if at and it in ("so", "because", "since"))
    return next((at for at in marks if at > 2), len(said.words))


def _has_a_reason(said: Mentions) -> bool:
    return _reason_starts(said) < len(said.words) or any(map(pauses_after, said.words[:-1]))


def _names_another_kind(said: Mentions, kind: DeviceType) -> bool:
    """Whether it speaks of some other thing, which the house may not have: "the bedroom fan"."""
    if any(it.is_firm and kind.name not in it.types for it in said.devices):
        return True
    foreign = NOUNS - set(map(stem, kind.nouns)) - command_examples.EVERYDAY_NOUNS
    return not foreign.isdisjoint(map(stem, said.rest))


def _unknown_thing(said: Mentions) -> str | None:
    """The last word of what is to be changed, where that is nothing in the house."""
    found = _ABOUT_A_THING.fullmatch(" ".join(said.words))
    is_unknown = said.has_a_strange_word and not (said.devices or said.places)
    return stem(next(filter(None, found.groups()))) if found and is_unknown else None


def _names_several(said: Mentions) -> bool:
    """Whether "and" joins two things, so that a command for one would leave the other out."""
    firm = [it for it in (*said.devices, *said.places) if it.is_firm]
    return any(
        "and" in said.words[first.stop : second.start] and first.words != second.words
        for first in firm
        for second in firm
        if first.stop <= second.start and second.types
    )


def _has_an_unknown_room(said: Mentions) -> bool:
    taken = {at for it in (*said.devices, *said.places) for at in range(it.start, it.stop)}
    words = said.words[: _reason_starts(said)]
    starts = {it.start for it in said.devices}
    return any(  # The "kids" of "kids lights" says where, as a room would.
        stem(it) in _ROOMS or (stem(it) in _OWNERS and at + 1 in starts)
        for at, it in enumerate(words)
        if at not in taken
    )
