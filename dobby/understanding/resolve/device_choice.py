"""Choosing the devices that a command is for, or the question that must be answered first."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from dobby.devices.player import PLAYBACK
from dobby.devices.power import POWER
from dobby.readings.latest import View
from dobby.understanding.english.kinds import WATCHED
from dobby.understanding.english.words import Sentence
from dobby.understanding.intents import NO_COMMANDS, BoundCommand, RunCommands, WhichDevice
from dobby.understanding.parsers.templates import Quoted
from dobby.understanding.resolve import own_room
from dobby.understanding.resolve.arguments import Verb, bound_command
from dobby.understanding.resolve.names import Closeness, Fit
from dobby.understanding.resolve.targets import (
    Reach,
    Target,
    Targets,
    closest,
    is_passed_by,
    plainest,
)
from dobby.understanding.resolve.usual import the_light_of_a_room, usual
from dobby.understanding.work_limit import spend

Read = TypeVar("Read")
Verbs: TypeAlias = Mapping[str, Sequence[Verb]]  # By device type.


@dataclass(frozen=True)
class Pick:
    """The commands or the question that some words come to, and how well they name a device."""

    intent: RunCommands | WhichDevice
    score: int


class _Left(NamedTuple):
    """Why a device is left out, as the field of `RunCommands` that names it, and its room."""

    why: Literal["unmarked", "unable", "unlike"]
    room: str | None


def _naming(left: Mapping[str, _Left], spared: frozenset[str] | None) -> RunCommands:
    """No commands, with the devices that the reply must name."""

    def keys(why: str) -> tuple[str, ...]:
        return tuple(key for key, it in left.items() if it.why == why and key not in (spared or ()))

    return RunCommands((), keys("unmarked"), keys("unable"), unlike=keys("unlike"))


class DeviceChooser:
    """Chooses among the devices that fit, by what each can do, its state and where it is."""

    def __init__(self, view: View, targets: Targets, sentence: Sentence) -> None:
        self._view = view
        self._targets = targets
        self._sentence = sentence
        self.unable: dict[str, Fit] = {}  # Named exactly, with a verb that is not theirs.

    def pick(self, parts: list[Target], verbs: Verbs, spared: frozenset[str] | None) -> Pick | None:
        """The commands for every item of a list. Its items may need one question between them."""
        run, question, score = NO_COMMANDS, None, 0
        for part in parts:
            pick = self._part(part, verbs, spared)
            if pick is None:
                return None
            score = pick.score
            if question and isinstance(pick.intent, WhichDevice):
                if not (question.many and pick.intent.many):
                    return None
                both = RunCommands(question.options) + RunCommands(pick.intent.options)
                question, run = replace(question, options=both.commands), run + pick.intent.after
            elif isinstance(pick.intent, WhichDevice):
                question, run = replace(pick.intent, before=run), pick.intent.after
            else:
                run += pick.intent
        return Pick(replace(question, after=run) if question else run, score) if parts else None

    def _part(self, target: Target, verbs: Verbs, spared: frozenset[str] | None) -> Pick | None:
        lit = [fit for fit in target.in_place if fit.device.kind.stands_for_room]
        if options := self._options(lit, verbs, lambda _fit, verb: verb.slot != "name"):
            return self._many(Target(lit, Reach.ALL), options, spared)
        if target.reach in (Reach.ONE, Reach.UNSAID, Reach.IT):
            return self._one(target, verbs, spared)
        if target.reach is Reach.EVERYTHING:
            fits = [fit for fit in target.fits if fit.device.kind.in_everything]
            options = self._options(
                fits, verbs, lambda _, verb: not verb.values and verb.slot != "name"
            )
        else:
            options = self._options(target.fits, verbs, lambda _fit, _verb: True)
            self._note_unable(target.fits if len(target.fits) == 1 else [], verbs)
        return self._many(target, options, spared) if options else None

    def _one(self, target: Target, verbs: Verbs, spared: frozenset[str] | None) -> Pick | None:
        fits = target.fits or target.in_place
        others = [fit for fit in fits if fit.device.type not in verbs]
        self._note_unable(others, verbs)
        options = self._options(fits, verbs, lambda fit, verb: _may_mean(fit, verb, target, others))
        able = [fit for fit in fits if fit.key in options]
        if target.reach is Reach.ONE:
            able = [fit for fit in able if not self._is_passed_by(fit, target)] or able
        fits = self._best_named(able, target)
        if not any(fit.headed for fit in fits):  # "The heat" may be the heat lamp, or the heating.
            fits += [fit for fit in able if fit.headed]
        if fits and target.reach is Reach.UNSAID and options[fits[0].key].tool.action.sweeps:
            return self._many(Target(fits, Reach.ALL), options, spared)
        if target.is_everywhere and (playing := self._playing(fits, options)):
            return self._many(Target(playing, Reach.ALL), options, spared)
        if target.reach is Reach.IT:  # Only a device that is plainly the one, such as by playing.
            fits = [
                it
                for it in fits
                if options[it.key].tool.action.suits and self._suits(options[it.key])
            ]
        if not fits or spared is not None:
            return None
        context, names = self._targets.context, self._targets.names
        recent = context.recent.devices if context.recent and target.reach is Reach.UNSAID else ()
        fits = self._preferred(fits, options, target, recent)
        is_open = len(fits) > 1 and not target.doubtful
        if is_open and (lights := the_light_of_a_room(fits, target.words, names)):
            return self._many(Target(lights, Reach.ALL, words=target.words), options, spared)
        commands, first = tuple(options[fit.key] for fit in fits), fits[0]
        if rivals := self._rivals_here(fits, target, verbs):
            return Pick(WhichDevice((*rivals, *commands)), first.closeness)
        if (
            target.reach is Reach.UNSAID
            and first.device.kind.stands_for_room
            and len({it.room for it in fits}) == 1
            and first.room
        ):
            return Pick(RunCommands(commands), 0)
        if commands[0].arguments.get("unit") in ("amps", "watts", "kilowatts"):
            others = []  # Only a number is set in these, whatever else has its name.
        vague = all(verb.slot == "thing" for verb in verbs[first.device.type])
        sure = len(fits) == 1 and not target.doubtful and not _doubted(first, others, vague=vague)
        if target.reach is Reach.UNSAID and commands[0].tool.action.itemises:
            sure = sure and first.key in recent  # "Add a timer" may be about no list at all.
        sure = sure and not self._is_passed_by(first, target, recent)
        score = 0 if target.reach is Reach.UNSAID else first.closeness
        return Pick(RunCommands(commands) if sure else WhichDevice(commands), score)

    def _playing(self, fits: list[Fit], options: dict[str, BoundCommand]) -> list[Fit]:
        """The players that are playing, if the command is one for those that are."""
        return [
            it
            for it in fits
            if self._view[it.key].state.get(PLAYBACK.name) in ("playing", "buffering")
            if options[it.key].tool.action.suits and self._suits(options[it.key])
        ]

    def _best_named(self, able: list[Fit], target: Target) -> list[Fit]:
        best, room = closest(able), self._targets.context.room
        return (
            room and own_room.nearer(best, able, target.words, room, self._targets.names)
        ) or best

    def _rivals_here(self, best: list[Fit], target: Target, verbs: Verbs) -> list[BoundCommand]:
        room = self._targets.context.room
        if not room or target.is_placed:
            return []
        rivals = own_room.rivals(best, target.words, room, self._targets.names)
        return list(self._options(rivals, verbs, lambda _fit, _verb: True).values())

    def _preferred(
        self,
        fits: list[Fit],
        options: dict[str, BoundCommand],
        target: Target,
        recent: Sequence[str],
    ) -> list[Fit]:
        room = self._targets.context.room
        if (
            not target.words
            and "house" in self._sentence.words
            and fits[0].device.kind.serves_floor
        ):
            room = None  # "Set the house to 68" is not for this room's radiator.
        beside_its_name = set(self._sentence.words).difference(target.words)
        preferences: list[Callable[[Fit], bool]] = [
            lambda fit: not self._is_passed_by(fit, target, recent),
            # "The light" is this room's, even if only another room's can be dimmed.
            lambda fit: bool(room and target.words) and fit.headed and fit.room == room,
            lambda fit: fit.device.type == "tv" and not WATCHED.isdisjoint(beside_its_name),
            lambda fit: self._offers(options[fit.key]),
            # A level is for the device just spoken of, even if another is playing.
            lambda fit: (
                self._suits(options[fit.key])
                or (fit.key in recent and bool(options[fit.key].arguments))
            ),
            lambda fit: fit.key in recent,
            lambda fit: fit.room is not None and fit.room == room,
        ]
        for prefers in preferences:
            if len(fits) > 1:
                fits = [fit for fit in fits if prefers(fit)] or fits
        fits = usual(fits, target.words, self._view, self._targets.names)
        if "radiator" in target.words:  # It heats its own room, and not its floor.
            return fits
        near = [it for it in fits if it.device.kind.serves_floor and self._shares_floor(it.room)]
        return near or fits

    def _is_passed_by(self, fit: Fit, target: Target, recent: Sequence[str] = ()) -> bool:
        return fit.key not in recent and is_passed_by(fit, target, self._targets.names)

    def _many(
        self, target: Target, options: dict[str, BoundCommand], spared: frozenset[str] | None
    ) -> Pick | None:
        able = [fit for fit in target.fits if fit.key in options]
        fits = plainest(able)
        if target.reach is Reach.EVERYTHING:
            fits = [fit for fit in fits if not self._lets_air_in(options[fit.key])]
        if not fits:
            return None
        score = max(fit.closeness for fit in fits)
        is_a_share = target.is_some and options[fits[0].key].tool.action.name != "turn_on"
        sure = not (target.doubtful or (is_a_share and len(fits) > 1))
        if target.reach is Reach.LISTED:
            commands = tuple(it for key, it in options.items() if key not in (spared or ()))
            unable = tuple(fit.key for fit in target.fits if fit.key not in options)
            run = RunCommands(commands, unable=unable) if sure else WhichDevice(commands, many=True)
            return Pick(run, score) if commands else None
        left = self._left_out(target, able, fits, options)
        if not (fits := [fit for fit in fits if fit.key not in left]):
            return Pick(_naming(left, spared), score)
        if target.reach in (Reach.PLURAL, Reach.BOTH):
            room = self._targets.context.room
            sweeps = options[fits[0].key].tool.action.sweeps or (
                target.reach is Reach.BOTH and len(fits) == 2
            )
            if not (target.settled or sweeps):
                if here := [it for it in fits if room and it.room == room]:
                    fits, left = here, {key: it for key, it in left.items() if it.room == room}
                elsewhere = len(fits) > 1 and room and not here
                sure = sure and len({fit.room for fit in fits}) == 1 and not elsewhere
            sure = sure and (target.reach is Reach.PLURAL or len(fits) == 2)
        named = (
            sure
            and target.reach is not Reach.ALL
            and len(fits) <= (2 if target.reach is Reach.BOTH else 1)
        )
        fits = [fit for fit in fits if fit.key not in (spared or ())]
        if target.reach is Reach.EVERYTHING or not named:
            kept_out = (fit for fit in fits if not fit.device.is_reached_by_all)
            left |= {fit.key: _Left("unmarked", fit.room) for fit in kept_out}
        commands = tuple(options[fit.key] for fit in fits if fit.key not in left)
        if commands and target.reach is Reach.EVERYTHING:
            left = {key: it for key, it in left.items() if self._is_worth_naming(options[key], it)}
        if not sure and commands:
            return Pick(WhichDevice(commands, many=True, after=_naming(left, spared)), score)
        return Pick(replace(_naming(left, spared), commands=commands), score)

    def _left_out(
        self, target: Target, able: list[Fit], meant: list[Fit], options: dict[str, BoundCommand]
    ) -> dict[str, _Left]:
        """The devices that a plural takes in and the command will not reach."""
        keys, rooms = {fit.key for fit in meant}, {fit.room for fit in meant}
        # "The lamps" need no word about every other light in the house.
        is_local = target.reach is not Reach.ALL and meant[0].device.kind.stands_for_room
        left = {
            fit.key: _Left("unlike", fit.room)
            for fit in able
            if fit.key not in keys and (fit.room in rooms or not is_local)
        }
        unable = [fit for fit in meant if not self._offers(options[fit.key])]
        unable = unable if len(unable) < len(meant) else []
        if target.words and options[meant[0].key].tool.action.name == "close":
            # An open window with only a sensor must be closed by hand.
            states = ((fit, self._view[fit.key].state) for fit in target.fits)
            unable += [fit for fit, state in states if state.get("contact") == "open"]
        left |= {fit.key: _Left("unable", fit.room) for fit in unable}
        apart = (fit for fit in meant if self._is_passed_by(fit, target))
        return left | {fit.key: _Left("unmarked", fit.room) for fit in apart}

    def _is_worth_naming(self, command: BoundCommand, left: _Left) -> bool:
        """After "everything off", a plug that is off already is not."""
        stands_apart = self._view.house.devices[command.device].stands_apart
        return stands_apart or left.why == "unlike" or self._would_switch(command)

    def _lets_air_in(self, command: BoundCommand) -> bool:
        """Whether it would open a window or a vent, which "everything" never does."""
        names, key = self._targets.names, command.device
        is_one = names.is_surely(key, "window") or names.is_surely(key, "vent")
        return is_one and command.tool.action.name == "open"

    def _options(
        self, fits: Sequence[Fit], verbs: Verbs, allows: Callable[[Fit, Verb], bool]
    ) -> dict[str, BoundCommand]:
        """Each device's command. One that the words could mean two things for has none."""
        options = {}
        spend(3 * len(fits))
        for fit in [it for it in fits if it.device.type in verbs]:
            usable = [verb for verb in verbs[fit.device.type] if allows(fit, verb)]
            if command := agreed([it for verb in usable if (it := self._bound(fit.key, verb))]):
                options[fit.key] = command
        return options

    def _bound(self, key: str, verb: Verb) -> BoundCommand | None:
        return bound_command(key, verb, self._sentence, self._view)

    def _would_switch(self, command: BoundCommand) -> bool:
        power = self._view[command.device].state.get(POWER.name)
        return power is not None and command.tool.action.name != f"turn_{power}"

    def _shares_floor(self, room: str | None) -> bool:
        its, theirs = (
            it and self._view.house.floor_of(it) for it in (room, self._targets.context.room)
        )
        return bool(its) and its == theirs

    def _offers(self, command: BoundCommand) -> bool:
        report = self._view[command.device].report
        return report is None or command.tool.action.offered(report)

    def _suits(self, command: BoundCommand) -> bool:
        suits = command.tool.action.suits
        return suits is None or suits(self._view[command.device].state)

    def _note_unable(self, fits: Iterable[Fit], verbs: Verbs) -> None:
        for fit in fits:
            is_a_thing = fit.closeness is Closeness.EXACT and not fit.device.kind.is_somebody
            if is_a_thing and fit.device.type not in verbs and not _only_quote(verbs):
                self.unable[fit.key] = fit


def agreed(readings: list[Read]) -> Read | None:
    """The reading, if they are all the same."""
    return readings[0] if readings and all(it == readings[0] for it in readings) else None


def _only_quote(verbs: Verbs) -> bool:
    """Such a phrase fits nearly any words, so the verb is not really known."""
    given = (verb.values.values() for own in verbs.values() for verb in own)
    return all(any(isinstance(it, Quoted) for it in values) for values in given)


def _may_mean(fit: Fit, verb: Verb, target: Target, others: list[Fit]) -> bool:
    """The words "back door" do not mean the back door light, nor "bedroom" a plug in it."""
    if verb.slot not in ("name", "thing"):
        return True
    if target.in_place:  # Whatever it is called, unless the word is its type's too, as "garage" is.
        return fit.headed and fit.device.kind.secures
    if fit.headed or verb.slot == "name":
        return fit.headed or (fit.distinct and not any(it.headed for it in target.fits))
    return fit.closeness is not Closeness.PLACED and not any(
        it.closeness is Closeness.EXACT for it in others
    )


def _doubted(fit: Fit, others: list[Fit], *, vague: bool) -> bool:
    """Whether the words could as well be about a device that cannot do this."""
    if fit.closeness is Closeness.EXACT:
        return False
    if not vague:
        return any(o.closeness is Closeness.EXACT and o.device.kind.actions for o in others)
    rivals = [
        other for other in others if other.closeness >= fit.closeness and other.device.kind.actions
    ]
    return any(other.headed or not fit.headed for other in rivals)
