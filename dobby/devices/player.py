"""A speaker or a TV."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field as Described

from dobby.devices.actions import Words, adjusted, already_reads, choose, expecting, press
from dobby.devices.declaration import (
    Action,
    Arguments,
    DeviceType,
    Sentence,
    Situation,
    Step,
    Typed,
    having,
)
from dobby.devices.fields import Field, Meaning, by_english, text_of
from dobby.devices.levels import A_BIT, LESS, MORE, PUSH, SET, by_saying_so, level, low_to_high
from dobby.devices.power import POWER, TURN_OFF, TURN_ON, restorer
from dobby.devices.speech import Announcement, announce_action, announcing
from dobby.devices.volume import VOLUME, Loudness, before_speaking, volume_action
from dobby.values.decisions import Call, Expectation, Instruction, Prerequisite, Refusal, Search
from dobby.values.reports import Report, State, Value
from dobby.values.units import Scale
from dobby.wording import Message, say, say_in, sentences

_SILENT = ("paused", "idle", "on", "off", "standby")
_CLAIMS = {"playing": ("playing",), "paused": ("paused",)}
_LIVELY = ("playing", "buffering", "on")
# One that reads only "on" may be playing, or paused, or neither.
_PLAYBACK_MEANING = Meaning(
    _CLAIMS,
    _LIVELY,
    denials=dict.fromkeys(_CLAIMS, ("playing", "buffering", "paused", "idle", "off", "standby")),
)
PLAYBACK = Field(
    "playback",
    say_in("reading", "playback"),
    words=by_english(
        say_in("state", "playing"),
        say_in("state", "buffering"),
        say_in("state", "paused"),
        say_in("state", "idle"),
        say_in("state", "on"),
        say_in("state", "off"),
        say_in("state", "standby"),
    ),
    claims=_CLAIMS,
    lively=_LIVELY,
    by_entity=lambda _: _PLAYBACK_MEANING,
)
TITLE = Field(
    "title",
    say_in("reading", "title"),
    says=lambda value: say_in("after “It is”", "with “{value}”", value=value),
    measured=True,
    verbatim=True,
    sums_up=True,
    asks=(
        "what [song|track|music] is (playing [on <device>]|<device> playing|on <name>)",
        "what ((song|track) is (this|that|on)|is (this|that) (song|track)|are we listening to)",
        "what (is|are) <device> (listening to|watching) [in (his|her|their) (room|bedroom)]",
    ),
)
SOUND = Field(
    "sound",
    say_in("reading", "sound"),
    words=by_english(
        say_in("state", "muted"),
        say_in("state", "unmuted"),
    ),
    quiet=("unmuted",),
    claims={"muted": ("muted",)},
)
SOURCE = Field(
    "source",
    say_in("reading", "source"),
    says=lambda value: say_in("playing from a source", "on {source}", source=value),
    verbatim=True,
)
# MediaPlayerEntityFeature
_PAUSE, _MUTE, _PREVIOUS, _NEXT, _ON, _OFF, _PLAY_MEDIA = 1, 8, 16, 32, 128, 256, 512
_SOURCES, _STOP, _PLAY, _ANNOUNCES, _SEARCH = 2048, 4096, 16384, 1048576, 4194304


def is_assumed(report: Report) -> bool:
    """Whether the whole report is a guess. Many TVs set `assumed_state` for playback alone."""
    if not report.assumed or report.iot_class:
        return report.assumed and report.iot_class == "assumed_state"
    real = ("volume_level", "is_volume_muted", "source", "source_list", "app_id", "app_name")
    return all(report.attributes.get(name) is None for name in real)


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state not in ("playing", "buffering", *_SILENT):
        return {}
    volume, muted = report.number("volume_level"), report.attributes.get("is_volume_muted")
    power = "off" if report.state in ("off", "standby") else "on"
    is_playback_a_guess = report.assumed and not is_assumed(report)
    return {
        PLAYBACK.name: power if is_playback_a_guess else report.state,
        POWER.name: power,
        TITLE.name: text_of(report, "media_title"),
        VOLUME.name: None if volume is None else round(volume * 100),
        SOUND.name: None if muted is None else "muted" if muted else "unmuted",
        SOURCE.name: text_of(report, "source"),
    }


def _by_one_key(situation: Situation[Loudness], instruction: Instruction) -> Instruction:
    """Send nothing to a player that reads as asked, or has just been asked the same.

    Many TVs have one key for mute and one for power, and toggle whichever way was asked.
    """
    ((name, wanted),) = instruction.expect.values.items()
    asked = [values[name] for values in situation.pending if name in values]
    if asked[-1:] == [wanted]:
        says = say("{device} has just been asked that, so I sent nothing.", device=situation.name)
        return replace(instruction, says=says, call=None)
    is_sure = not (asked or name in situation.doubted or is_assumed(situation.report))
    if is_sure and situation.state.get(name) == wanted:
        state = (SOUND if name == SOUND.name else POWER).word(str(wanted))
        return replace(instruction, says=already_reads(situation.name, state), call=None)
    return expecting(instruction, optional=(SOUND.name,))


def _if_it_reports_playback(
    situation: Situation[Loudness], instruction: Instruction
) -> Instruction:
    """A player that reads only "on" will say the same whether it plays or not."""
    return expecting(instruction, verifiable=situation.state.get(PLAYBACK.name) != "on")


def _pausing(situation: Situation[Loudness], instruction: Instruction) -> Instruction:
    """Some players have one key for play and pause, so one that is not playing is left alone."""
    now = situation.state.get(PLAYBACK.name)
    is_sure = not (situation.busy or situation.doubted or is_assumed(situation.report))
    if is_sure and now in ("idle", "off", "standby"):
        says = say(
            "{device} reads {state}, so I sent nothing.",
            device=situation.name,
            state=PLAYBACK.show(now),
        )
        return replace(instruction, says=says, call=None)
    return _if_it_reports_playback(situation, instruction)


def _if_it_reports_a_source(
    _situation: Situation[Loudness], instruction: Instruction
) -> Instruction:
    """Some players never report a source, and some report their inputs and not a station."""
    return expecting(instruction, optional=(SOURCE.name,))


class Wanted(Arguments):
    """What to search for and play."""

    query: Words = Described(description="A song, artist, album, station or show")


def _first_found(answer: Any) -> Mapping[str, Any] | None:
    playable = (found for found in answer["result"] if found.get("can_play", True))
    first = next(playable, None)
    return first and {key: first[key] for key in ("media_content_id", "media_content_type")}


def play_by_name(situation: Situation[Loudness], wanted: Wanted) -> Instruction:
    return Instruction(
        say(
            "Looking for “{query}” to play on {device}.", query=wanted.query, device=situation.name
        ),
        Call("play_media", {"search_query": wanted.query}, Search("search_media", _first_found)),
        Expectation({}),  # What will be found is not known here, so no report could confirm it.
    )


def announce(situation: Situation[Loudness], asked: Announcement) -> Instruction | Refusal:
    """No report tells speech from whatever else it plays, so nothing can confirm it."""
    name, state = situation.name, situation.state
    if state.get(SOUND.name) == "muted":
        return Refusal(
            say("{device} is muted, so nobody would hear. Unmute it first.", device=name)
        )
    if state.get(VOLUME.name) == 0:
        why = say("{device} is all the way down, so nobody would hear. Turn it up.", device=name)
        return Refusal(why)
    if isinstance(quieter := before_speaking(situation), Refusal):
        return quieter
    says = announcing(asked.message, name)
    if _playing(state) and not situation.report.supports(_ANNOUNCES):
        says = sentences(says, say("That stops what it is playing."))
    call = Call("speak", {"message": asked.message}, is_speech=True)
    if quieter is None:
        return Instruction(says, call, Expectation({}))
    return Instruction(
        sentences(says, quieter.says, say("It will stay there afterwards.")),
        call,
        replace(quieter.expect, verifiable=False),  # So the lower volume is known to be Dobby's.
        Prerequisite(quieter.expect, quieter.call),
    )


def restore(state: State, fields: Collection[str]) -> list[Step]:
    steps = restorer(source="set_source", volume="set_volume")(state, fields)
    if (TURN_OFF.name, {}) in steps:
        return steps
    actions = {"playing": "play", "paused": "pause", "muted": "mute", "unmuted": "unmute"}
    values = (str(state.get(field.name)) for field in (SOUND, PLAYBACK) if field.name in fields)
    return [*steps, *((actions[value], {}) for value in values if value in actions)]


def _playing(state: State) -> bool:
    return state.get(PLAYBACK.name) in ("playing", "buffering")


def _falls_silent(playback: str) -> Expectation:
    return Expectation({PLAYBACK.name: playback}, as_good={PLAYBACK.name: _SILENT})


def _mute(name: str, label: Message, says: Sentence, *phrases: str, **rest: Any) -> Action:
    action = press(
        name,
        label,
        says,
        Call("volume_mute", {"is_volume_muted": name == "mute"}),
        Expectation({SOUND.name: f"{name}d"}),
        offered=having(_MUTE),
        phrases=(f"{name} {_IT}|{name} [the] volume {_ON_IT}", *phrases),
        example=f"{name} {{}}",
        ends_with="unmute" if name == "mute" else "mute",
        minor=True,
        **rest,
    )
    return adjusted(action, _by_one_key)


def _skip(
    name: str, label: Message, says: Sentence, feature: int, *phrases: str, **rest: Any
) -> Action:
    return press(
        f"{name}_track",
        label,
        says,
        Call(f"media_{name}_track"),
        Expectation({}),
        offered=having(feature),
        suits=_playing,
        phrases=tuple(f"({phrase}) {_ON_IT}" for phrase in phrases),
        example=f"{name} track on {{}}",
        minor=True,
        **rest,
    )


_ON_IT = "[on <device>]"
_ANY_MEDIA = "music|playback|song|track|show|movie|film|podcast|sound|audio"
_MUSIC = f"[the|this|that|my] ({_ANY_MEDIA}|game|match|video|news|episode)"
_WHOSE = f"({_MUSIC}|<device> music)"
_IT = f"(<device> [music]|[{_MUSIC}|(whatever|what) is playing] {_ON_IT})"
_ITS_VOLUME = "([the] volume [(of|on) <device>]|<device> volume)"
_TRACK = "(track|song|episode|one)"

ACTIONS = (
    adjusted(
        press(
            "play",
            say_in("button", "Play"),
            lambda device: say("Resuming {device}.", device=device),
            Call("media_play"),
            Expectation({PLAYBACK.name: "playing"}, on_the_way={PLAYBACK.name: ("buffering",)}),
            ability=say_in("ability", "play or resume"),
            offered=having(_PLAY),
            suits=lambda state: state.get(PLAYBACK.name) == "paused",
            phrases=(
                f"((resume|unpause|continue) [playing]|(keep|carry on) playing) {_IT}",
                # "Play the news" asks for something new.
                f"(play|start playing) (<device> [music]|[[the|this|that|my] ({_ANY_MEDIA})"
                f"|(whatever|what) is playing] {_ON_IT})",
                "(play some music|(turn|put|get) (the|some) music on"
                "|(start|(turn|put) on) (the|some) music"
                f"|(hit|press) play) {_ON_IT}",
            ),
            example="resume {}",
            in_words=lambda device, _: say_in("request", "resume {device}", device=device),
            ends_with="pause",
        ),
        _if_it_reports_playback,
    ),
    adjusted(
        press(
            "pause",
            say_in("button", "Pause"),
            lambda device: say("Pausing {device}.", device=device),
            Call("media_pause"),
            _falls_silent("paused"),
            ability=say_in("ability", "pause it"),
            offered=having(_PAUSE),
            suits=_playing,
            phrases=(
                f"((hit|press) pause {_ON_IT}|pause {_IT}|put {_IT} on (pause|hold))",
                "(turn|switch|shut) (<device> music off|off <device> music)|stop <device> music",
                "([turn|switch|shut] [the|that] music off|((turn|switch|shut) off|kill|cut) the"
                f" music) {_ON_IT}",
            ),
            example="pause {}",
            in_words=lambda device, _: say_in("request", "pause {device}", device=device),
            ends_with="play",
        ),
        _pausing,
    ),
    volume_action(
        suits=_playing,
        phrases=(
            f"[make|get] [it|{_MUSIC}|<device>] {A_BIT}"
            f" (louder <change=up>|(quieter|softer) <change=down>) {_ON_IT}",
            *(
                f"([{PUSH}] {_WHOSE} {way}|({PUSH} {way}|{verbs}) {_WHOSE}) {by_saying_so(way)}"
                f" {_ON_IT}"
                for way, verbs in (("up", MORE), ("down", LESS))
            ),
            f"[{SET}] {_WHOSE} [volume] [up|down] to {level('volume')} {_ON_IT}",
            f"[{SET}] {_ITS_VOLUME} {A_BIT} (louder <change=up>|(quieter|softer) <change=down>)",
            f"((turn|put) <name>|(turn|put|play) {_MUSIC}|play [it|this|that]) {A_BIT}"
            " (louder <change=up>|(quieter|softer|more (quietly|softly)) <change=down>)",
            f"play [it|this|that|{_MUSIC}] at [a]"
            " ((higher|louder) <change=up>|(lower|quieter) <change=down>) volume",
            f"[{PUSH}|make] {_MUSIC} {A_BIT} (higher <change=up>|lower <change=down>) {_ON_IT}",
            f"(quiet|quieten) [down] (<name>|{_MUSIC}) [down] {A_BIT} <change=down>",
            f"[get] {A_BIT} (more <change=up>|less <change=down>) volume {_ON_IT}",
            "(turn|put) <name> (up high <volume=75>|down low <volume=25>)",
            f"{SET} ({_ITS_VOLUME}|{_MUSIC}) [up|down] [to] ({low_to_high('volume')}"
            "|[the|its] loudest [level|setting] <volume=100>)",
        ),
    ),
    replace(TURN_ON, offered=having(_ON), minor=True),
    adjusted(replace(TURN_OFF, offered=having(_OFF), minor=True), _by_one_key),
    adjusted(
        press(
            "stop",
            say_in("button", "Stop"),
            lambda device: say("Stopping {device}.", device=device),
            Call("media_stop"),
            _falls_silent("idle"),
            ability=say_in("ability", "stop playing"),
            offered=having(_STOP),
            suits=_playing,
            phrases=(
                f"stop (<name>|([playing] {_MUSIC}|playing|(whatever|what) is playing) {_ON_IT})",
            ),
            example="stop {}",
            in_words=lambda device, _: say_in("request", "stop {device}", device=device),
            minor=True,
        ),
        _if_it_reports_playback,
    ),
    _skip(
        "previous",
        say_in("button for a track", "Previous"),
        lambda device: say("Skipping to the previous track on {device}.", device=device),
        _PREVIOUS,
        f"[play|replay|go to|go back to|skip to] [the] (previous|last) {_TRACK}",
        f"[go|skip] back (a|one) {_TRACK}|skip back|previous|play the {_TRACK} before [this [one]]",
        ability=say_in("ability", "skip to the previous track"),
        in_words=lambda device, _: say_in("request", "previous track on {device}", device=device),
    ),
    _skip(
        "next",
        say_in("button for a track", "Next"),
        lambda device: say("Skipping to the next track on {device}.", device=device),
        _NEXT,
        f"[play|go to|skip to|move to|put on] [the] next {_TRACK}",
        f"skip [ahead|forward] [[this|that|the|a|the current] {_TRACK}|this|it]|next|change the"
        " (song|track)",
        ability=say_in("ability", "skip to the next track"),
        in_words=lambda device, _: say_in("request", "next track on {device}", device=device),
    ),
    _mute(
        "mute",
        say_in("button", "Mute"),
        lambda device: say("Muting {device}.", device=device),
        f"silence {_IT}|[put] <name> on mute|(turn|switch) (the sound off|off the sound) {_ON_IT}",
        ability=say_in("ability", "mute it"),
        in_words=lambda device, _: say_in("request", "mute {device}", device=device),
        suits=_playing,
    ),
    _mute(
        "unmute",
        say_in("button", "Unmute"),
        lambda device: say("Unmuting {device}.", device=device),
        f"un mute {_IT}|take <name> off mute|(turn|put) (the sound on|on the sound) {_ON_IT}",
        ability=say_in("ability", "unmute it"),
        in_words=lambda device, _: say_in("request", "unmute {device}", device=device),
        suits=lambda state: state.get(SOUND.name) == "muted",
    ),
    adjusted(
        choose(
            SOURCE,
            "source_list",
            "select_source",
            "source",
            feature=_SOURCES,
            phrases=(
                "(set|change|switch) (<device> input|[the] input [on <device>]) to <source:option>",
                "(put [on]|open|launch|switch to) <source:option> on <name>",
            ),
        ),
        _if_it_reports_a_source,
    ),
    Action(
        name="play_by_name",
        ability=say_in("ability", "search for something and play it"),
        decide=play_by_name,
        arguments=Wanted,
        offered=having(_SEARCH, _PLAY_MEDIA),
        controls=(Typed(say_in("button", "Play by name"), "query"),),
        phrases=(
            "play <query:title> (on|in|through) <device>",
            "put on <query:title> on <name>",
            "play <query:alone>",
        ),
        example="play some jazz on {}",
        ends_with="pause",
        in_words=lambda device, asked: say_in(
            "request", "play “{query}” on {device}", query=asked.query, device=device
        ),
        minor=True,
    ),
)

SPEAKER = DeviceType(
    name="speaker",
    label=say_in("type of device", "speaker"),
    plural=say_in("type of device", "speakers"),
    icon="M6 3h12v18H6zM9 14.5a3 3 0 1 0 6 0 3 3 0 1 0-6 0M12 7v.1",
    also=("media_player", "receiver"),
    domains=("media_player",),
    classes=("speaker", "receiver"),
    takes_the_rest=True,
    nouns=("speaker", "media", "player", "stereo"),
    relieves=("loud", "noisy", "deafening", "quiet"),
    fields=(PLAYBACK, replace(POWER, hidden=True), TITLE, VOLUME, SOUND, SOURCE),
    read=read,
    settings=Loudness,
    actions=(*ACTIONS, announce_action(announce, offered=having(_PLAY_MEDIA), minor=True)),
    leading=(POWER.name,),
    is_assumed=is_assumed,
    restore=restore,
    confirm_within=15,
    in_everything=True,
    in_scenes=True,
    routine=True,
)
TYPES = [
    SPEAKER,
    replace(
        SPEAKER,
        name="tv",
        label=say_in("type of device", "tv"),
        plural=say_in("type of device", "TVs"),
        icon="M3 5h18v12H3zM8 21h8",
        also=("television", "projector"),
        classes=("tv", "projector"),
        named=r"\b(tv|television)\b",
        takes_the_rest=False,
        nouns=("tv", "media", "player"),
        actions=tuple(
            replace(action, minor=False) if action.name in (TURN_ON.name, TURN_OFF.name) else action
            for action in ACTIONS
        ),
    ),
]
