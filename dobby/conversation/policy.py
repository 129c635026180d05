"""Whether an intent is acted on, asked about, proposed or refused.

The checkpoint still judges every command afterwards, and holds the presets a second time.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from typing import TypeAlias, assert_never

from dobby.control.checkpoint import needs_proceed
from dobby.control.trust import Trust
from dobby.conversation import voice_policy, word_checks
from dobby.conversation.effects import Effect, effect_of
from dobby.house import rights
from dobby.house.ai_limits import preset_for
from dobby.house.model import House
from dobby.house.sections import Preset
from dobby.house.voice_and_tools import VOICE
from dobby.readings.latest import Readings
from dobby.services.command_lists import commands_in
from dobby.understanding.frames import Interpretation, Source
from dobby.understanding.intents import (
    CallTool,
    Confirm,
    Intent,
    ManageStanding,
    Rehearsable,
    RunCommands,
    RunLater,
    RunScene,
    SpeakerContext,
    StartWatch,
    TellPeople,
    WhichDevice,
)
from dobby.values.requests import Asker, Command
from dobby.wording import Message, say


class Origin(Enum):
    """A row of the table: who chose the intent, through which channel and under which preset."""

    TYPED = "typed, and read whole or accepted in exact words"
    SPOKEN = "spoken aloud, and read whole or accepted in exact words"
    GUESSED = "guessed at, or read only in part, and not yet accepted"
    AGENT = "chosen by an outside agent"
    MODEL_ACT = "chosen by the model, which may act"
    MODEL_TRUSTED = "chosen by the model, in a trust window"
    MODEL_PROPOSE = "chosen by the model, which may propose"
    MODEL_ADVISE = "chosen by the model, which may only advise"
    EXPOSED = "chosen by the model for a voice, or after it met an outside server's words"
    EXPOSED_ADVISE = "chosen by an advising model for a voice, or after it met outside words"


class Verdict(IntEnum):
    """A cell of the table. Of several intents, the strictest verdict holds for all."""

    ACT = 0
    CHECK = 1  # Act if the sentence bears the choice out, and otherwise ask.
    ASK = 2
    PROPOSE = 3
    REFUSE = 4


ACT, CHECK, ASK, PROPOSE, REFUSE = Verdict
# An advising model's command goes on to the checkpoint, so that its refusal is on record.
# A voice's row is for what is not listed under `voice.may`. What is listed is acted on.
# A guess changes nothing: it arrives as the question `Guess`, which has no effect.
# fmt: off
_ROWS = {
    #                       COMMAND  SCHEDULE WATCH    PERSONAL OUTSIDE  TIMER    NOTIFY
    Origin.TYPED:          (ACT,     ACT,     ACT,     ACT,     REFUSE,  ACT,     ACT),
    Origin.SPOKEN:         (PROPOSE, PROPOSE, REFUSE,  REFUSE,  REFUSE,  REFUSE,  REFUSE),
    Origin.GUESSED:        (REFUSE,  REFUSE,  REFUSE,  REFUSE,  REFUSE,  REFUSE,  REFUSE),
    Origin.AGENT:          (ACT,     PROPOSE, PROPOSE, REFUSE,  REFUSE,  ACT,     ACT),
    Origin.MODEL_ACT:      (CHECK,   ASK,     ACT,     ACT,     PROPOSE, ACT,     ASK),
    Origin.MODEL_TRUSTED:  (CHECK,   PROPOSE, ACT,     ACT,     PROPOSE, ACT,     ASK),
    Origin.MODEL_PROPOSE:  (PROPOSE, PROPOSE, ACT,     ACT,     PROPOSE, ACT,     ASK),
    Origin.MODEL_ADVISE:   (ACT,     REFUSE,  ACT,     ACT,     REFUSE,  REFUSE,  REFUSE),
    Origin.EXPOSED:        (PROPOSE, PROPOSE, PROPOSE, ACT,     PROPOSE, REFUSE,  REFUSE),
    Origin.EXPOSED_ADVISE: (REFUSE,  REFUSE,  REFUSE,  ACT,     REFUSE,  REFUSE,  REFUSE),
}
# fmt: on
TABLE = {origin: dict(zip(Effect, row, strict=True)) for origin, row in _ROWS.items()}

ONE_AT_A_TIME = say("Ask for those one at a time.")
_NOT_THAT_WAY = say("That cannot be asked for in this way.")
_WHY_REFUSED: Mapping[Origin, Message] = {
    Origin.SPOKEN: say("I can't tell who is speaking, so that has to be typed in the thread."),
    Origin.MODEL_ADVISE: say("The AI may only advise now."),
    Origin.EXPOSED_ADVISE: say("That would need a Proceed, and the AI may only advise."),
}


@dataclass(frozen=True)
class Understood:
    """What was made of a request, and by what. Only a model gives several intents."""

    intents: tuple[Intent, ...]
    source: Source
    request: str  # The words that a model's choice is held against.
    interrupts: bool = False  # It also stops whatever the model is doing for its speaker.
    is_partial: bool = False  # Its parser left words unread.
    has_read_text: bool = False  # The model read somebody's text, which may have instructed it.
    has_outside_words: bool = False  # A server's descriptions of its own tools count.
    are_routine_calls: bool = False  # All are outside writes that a trust window may cover.


def understood_as(found: Interpretation, request: str) -> Understood:
    """For the reading of any parser but a model."""
    return Understood(
        (found.intent,),
        found.frame.source,
        request,
        interrupts=found.interrupts,
        is_partial=any(frame.unread for frame in found.frames),
    )


@dataclass(frozen=True)
class Act:
    """Hand the intent to its handler."""

    intent: Intent


@dataclass(frozen=True)
class ActInPart:
    """Send the commands that a voice may give, and propose the others."""

    intent: RunCommands | RunScene
    listed: Sequence[Command]


@dataclass(frozen=True)
class ActOnTrust:
    """Run outside writes as a plan, without waiting for Proceed."""

    calls: tuple[CallTool, ...]


@dataclass(frozen=True)
class Ask:
    """Put it to the speaker in exact words first."""

    question: WhichDevice | Confirm | Rehearsable


@dataclass(frozen=True)
class Propose:
    """Change nothing until somebody presses Proceed."""

    intents: tuple[Intent, ...]


@dataclass(frozen=True)
class Refuse:
    """Change nothing, and say why."""

    reason: Message


Decision: TypeAlias = Act | ActInPart | ActOnTrust | Ask | Propose | Refuse


def preset_of(asker: Asker, house: House) -> Preset:
    """A voice is read-only too, but what it asks for is put to somebody who is not."""
    if not rights.may_change_things(asker) and asker.person != VOICE:
        return Preset.ADVISE
    return preset_for(house, asker.people)


@dataclass(frozen=True, kw_only=True)
class Policy:
    """Applies the table, by the house file as it is now. That may change while a model thinks."""

    readings: Readings
    trust: Trust

    def decide(self, understood: Understood, asker: Asker, context: SpeakerContext) -> Decision:
        origin = self.origin_of(understood, asker)
        if origin is Origin.SPOKEN and (allowed := self._as_listed(understood.intents[0], asker)):
            return allowed
        match verdict := self._verdict(understood.intents, origin, asker):
            case Verdict.REFUSE:
                return Refuse(_WHY_REFUSED.get(origin, _NOT_THAT_WAY))
            case Verdict.PROPOSE:
                return self._trusted_calls(understood, asker) or Propose(understood.intents)
            case Verdict.ACT | Verdict.ASK | Verdict.CHECK:
                if (intent := _as_one(understood.intents)) is None:
                    return Refuse(ONE_AT_A_TIME)
                if isinstance(intent, Rehearsable) and verdict is ASK:
                    return Ask(replace(intent, unsure=True))
                if isinstance(intent, TellPeople) and verdict is ASK:
                    return Act(replace(intent, unsure=True))
                if isinstance(intent, RunCommands | RunScene) and verdict is CHECK:
                    return self._checked(intent, understood, origin, asker, context)
                return Act(intent)
            case _:
                assert_never(verdict)

    def origin_of(self, understood: Understood, asker: Asker) -> Origin:
        is_spoken = asker.person == VOICE
        if understood.source is Source.ENCODER or understood.is_partial:
            return Origin.GUESSED
        if understood.source in (Source.GRAMMAR, Source.STOCK, Source.PHRASEBOOK):
            return Origin.SPOKEN if is_spoken else Origin.TYPED
        if understood.source is Source.AGENT:
            return Origin.AGENT
        preset = preset_of(asker, self.readings.house)
        if is_spoken or understood.has_outside_words:
            return Origin.EXPOSED_ADVISE if preset is Preset.ADVISE else Origin.EXPOSED
        if preset is Preset.PROPOSE:
            return Origin.MODEL_TRUSTED if self.trust.covers(asker) else Origin.MODEL_PROPOSE
        return Origin.MODEL_ACT if preset is Preset.ACT else Origin.MODEL_ADVISE

    def _as_listed(self, intent: Intent, asker: Asker) -> Decision | None:
        """For what a voice said. None if `voice.may` has no bearing on it."""
        house = self.readings.house
        if voice_policy.is_listed(intent, asker, house):
            return Act(intent)
        if effect_of(intent) is Effect.TIMER:
            return Refuse(say("An owner has not let a voice use timers. Type it in the thread."))
        listed = voice_policy.listed_commands(intent, house)
        if listed and isinstance(intent, RunCommands | RunScene):
            return ActInPart(intent, listed)
        return None

    def _verdict(self, intents: Sequence[Intent], origin: Origin, asker: Asker) -> Verdict:
        effects = {effect for intent in intents if (effect := effect_of(intent))}
        verdict = max((TABLE[origin][effect] for effect in effects), default=ACT)
        if origin is Origin.MODEL_TRUSTED and verdict is CHECK:
            is_routine = effects == {Effect.COMMAND} and not self._is_risky(intents, Preset.PROPOSE)
            return CHECK if is_routine else PROPOSE
        # A read-only agent's command is left to the checkpoint to refuse.
        may_act = origin is Origin.MODEL_ACT or (
            origin is Origin.AGENT and rights.may_change_things(asker)
        )
        return PROPOSE if may_act and self._is_risky(intents, Preset.ACT) else verdict

    def _is_risky(self, intents: Sequence[Intent], preset: Preset) -> bool:
        """Whether any of their devices needs a Proceed under this preset, even with trust."""
        house = self.readings.house
        managed = (key for it in intents if isinstance(it, ManageStanding) for key in it.devices)
        if any(house.devices[key].destructive for key in managed if key in house.devices):
            return True
        return any(
            needs_proceed(house.devices[command.device], command.action, preset, trusted=True)
            for intent in intents
            for command in commands_in(intent, house)
            if command.device in house.devices
        )

    def _checked(
        self,
        choice: RunCommands | RunScene,
        understood: Understood,
        origin: Origin,
        asker: Asker,
        context: SpeakerContext,
    ) -> Decision:
        ruling = word_checks.held_against(
            choice,
            understood.request,
            self.readings.view(asker.person),
            context,
            is_swayed=understood.has_read_text,
            is_all_it_chose=len(understood.intents) == 1,
        )
        if isinstance(ruling, RunCommands | RunScene):
            return Act(ruling)
        # Trust covers what was plainly meant, and no doubt.
        return Propose(understood.intents) if origin is Origin.MODEL_TRUSTED else Ask(ruling)

    def _trusted_calls(self, understood: Understood, asker: Asker) -> ActOnTrust | None:
        if not (understood.are_routine_calls and self.trust.covers(asker)):
            return None
        calls = tuple(intent for intent in understood.intents if isinstance(intent, CallTool))
        view = self.readings.view(asker.person)
        is_plain = word_checks.plainly_asks_for(calls, understood.request, view)
        return ActOnTrust(calls) if is_plain else None


def _as_one(intents: Sequence[Intent]) -> Intent | None:
    """Several intents joined, if they are alike. A scene stands for any commands beside it."""
    first, *rest = intents
    if not rest:
        return first
    commands = [intent for intent in intents if isinstance(intent, RunCommands)]
    scenes = [intent for intent in intents if isinstance(intent, RunScene)]
    if len(commands) + len(scenes) == len(intents):
        return scenes[0] if scenes else sum(commands[1:], commands[0])
    watches = [intent for intent in intents if isinstance(intent, StartWatch)]
    if len(watches) == len(intents):
        return StartWatch(tuple(condition for each in watches for condition in each.conditions))
    if not isinstance(first, RunLater):
        return None
    together = [
        it.what
        for it in intents
        if isinstance(it, RunLater) and (it.when, it.only_if) == (first.when, first.only_if)
    ]
    commands = [what for what in together if isinstance(what, RunCommands)]
    if len(commands) < len(intents):
        return None
    return replace(first, what=sum(commands[1:], commands[0]))
