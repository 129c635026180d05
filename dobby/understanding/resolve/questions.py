"""From the frames of a question about how things are to the readings that answer it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from dobby.devices.appliance_status import STATUS
from dobby.devices.binary_sensors import CLASS_NOUNS
from dobby.devices.sensors import BATTERY, POWER_DRAW, TEMPERATURE
from dobby.devices.travel import POSITION
from dobby.readings.history_request import Subject
from dobby.readings.latest import View
from dobby.understanding.english.kinds import feeds_a_machine
from dobby.understanding.english.words import Words, bare, is_plural, stem, words_of
from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.intents import AskState, FieldQuestion, QuestionForm, RunCommands
from dobby.understanding.parsers.templates import Slots, target_in
from dobby.understanding.resolve.direction import function_named
from dobby.understanding.resolve.exclusions import spared_devices
from dobby.understanding.resolve.names import Closeness, Fit, Where
from dobby.understanding.resolve.part_names import battery_owner, gives_its_own, other_names
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.resolve.targets import (
    ANYWHERE,
    Extent,
    Reach,
    Target,
    Targets,
    closest,
    is_passed_by,
    plainest,
)
from dobby.understanding.resolve.usual import serves_one_room, usual

_A_FEW = 3  # With more thermometers than this, "the temperature" is the main thermostat's.
_OF_A_CYCLE = ("running", "done", "finished")
# One lamp is enough for "the lights are on", but "the lights are off" takes them all.
_TRUE_OF_ANY = ("on", "open", "up", "running", "playing", "unlocked", "heating", "cooling", "wet")
_NOT_OF_ALL = (Reach.ONE, Reach.PLURAL, Reach.LISTED)
_SHOW_THEIR_CHARGING = ("switch", "vacuum", "lawn_mower")
_QUANTIFIERS = ("all", "every", "each", "both", "of")


def question(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, QuestionResolver(request.targets, request.house.view).resolve)


def follow_up(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """The last question, about other devices. After a command, it asks how they are."""
    resolver, last = QuestionResolver(request.targets, request.house.view), request.context.recent
    for frame in frames:
        if isinstance(last, RunCommands) and frame.slots.get("only asks"):
            last = AskState((FieldQuestion(last.devices[0]),))
        if isinstance(last, AskState) and (found := resolver.again(last, frame.slots["device"])):
            return Interpretation(found, frame)
    return None


@dataclass(frozen=True)
class _Asking:
    """What is asked, before it is known of which devices."""

    slots: Slots
    form: QuestionForm = QuestionForm.EACH
    fields: tuple[str, ...] = ()
    claim: str | None = None

    def put_to(self, fit: Fit, view: View) -> FieldQuestion | None:
        """None if the device has nothing to say to this."""
        is_of_a_cycle = self.claim in _OF_A_CYCLE and self.form is QuestionForm.EACH
        if is_of_a_cycle and feeds_a_machine(fit.device, words_of(fit.device.name)):
            return FieldQuestion(fit.key, POWER_DRAW.name)
        if self.slots.get("of a charger") and fit.device.type not in _SHOW_THEIR_CHARGING:
            return None
        state = view[fit.key].state
        is_an_appliance = fit.device.kind.fields[0] is STATUS and self.form is QuestionForm.EACH
        if is_an_appliance and self.claim == "on" and state.get(STATUS.name, "on") != "on":
            return replace(self, claim="running").put_to(fit, view)
        for field in fit.device.kind.fields:
            meaning = field.meaning(view[fit.key].report)
            is_asked_for = field.name in self.fields or meaning.answers_for in self.fields
            if field.secondary and field.incidental and not fit.headed:
                continue  # A plug's own temperature is given only for the plug.
            if is_asked_for or (self.claim in meaning.claims and not self.fields):
                sought = " ".join(self.slots["sought"].words) if "sought" in self.slots else None
                is_missing = field.is_a_wait and state and field.name not in state
                is_whole = field.sums_up and not (self.claim or is_missing)
                name = None if is_whole else field.name
                is_fully = "fully" in self.slots and POSITION.name in state
                return FieldQuestion(fit.key, name, self.claim, sought=sought, fully=is_fully)
        return None if self.fields or self.claim else FieldQuestion(fit.key)

    def is_reported_by(self, fit: Fit, view: View) -> bool:
        """Whether it gives the reading, or might if it could be seen."""
        asked, state = self.put_to(fit, view), view[fit.key].state
        if not (asked and asked.field and state):
            return True
        return any(key.partition(":")[0] == asked.field for key in state)

    def is_incidental_to(self, fit: Fit) -> bool:
        return any(it.incidental and it.name in self.fields for it in fit.device.kind.fields)


class QuestionResolver:
    """Binds question frames, from any parser, to devices and fields."""

    def __init__(self, targets: Targets, view: View) -> None:
        self._view = view
        self._targets = targets

    def resolve(self, frame: Frame) -> AskState | None:
        slots, extent = frame.slots, self._targets.extent(frame)
        form = QuestionForm(slots.get("form", QuestionForm.EACH))
        asking = _Asking(slots, form, frame.means, slots.get("claim"))
        if not extent:
            return None
        slot, words = target_in(slots)
        if slot and (meant := self._spelled_out(words, asking)) != words:
            words, slots = meant, {**slots, slot: meant}
            asking = replace(asking, slots=slots)
        others = other_names(words, self._targets.names) if asking.fields or asking.claim else ()
        for each in (asking, *(replace(asking, slots={**slots, slot or "": it}) for it in others)):
            if found := self._about_batteries(each, extent) or self._about(each, extent):
                return found
        return None

    def _spelled_out(self, words: Words, asking: _Asking) -> Words:
        """Whose phone "my phone" is. For a reading, "the house" names no device in particular."""
        speaker = self._view.house.people.get(self._view.person or "")
        if speaker and words[:2] in (("my", "phone"), ("my", "iphone")):
            return (*words_of(speaker.name)[:1], *words[1:])
        is_a_reading = asking.fields and not asking.claim
        return () if is_a_reading and bare(words) in (("house",), ("whole", "house")) else words

    def _about_batteries(self, asking: _Asking, extent: Extent) -> AskState | None:
        """Whether they are low, be they devices of their own or parts of others."""
        said = target_in(asking.slots)[1]
        if asking.claim not in BATTERY.verdicts or (owner := battery_owner(said)) is None:
            return None
        slots = {"device": owner} if owner else {}
        return self._about(replace(asking, slots=slots, fields=(BATTERY.name,)), extent)

    def again(self, earlier: AskState, words: Words) -> AskState | None:
        """The same question, about other devices."""
        if not earlier.looks:
            return None
        first = earlier.looks[0]
        fields = (first.field,) if first.field and not first.claim else ()
        form = QuestionForm.EACH if earlier.form is QuestionForm.ALL else earlier.form
        asking = _Asking({"device": words}, form, fields, first.claim)
        return self._about(asking, ANYWHERE) or self._about(_Asking({"name": words}), ANYWHERE)

    def _about(self, asking: _Asking, extent: Extent) -> AskState | None:
        slot, words = target_in(asking.slots)
        parts = self._targets.named(words, extent.where)
        spared = spared_devices(
            extent, parts, lambda fit: bool(asking.put_to(fit, self._view)), self._targets.names
        )
        if spared is None:
            return None
        meant = [
            [fit for fit in self._meant(part, asking, slot) if fit.key not in spared]
            for part in parts
        ]
        is_one = parts[0].reach is Reach.ONE if parts else False
        is_exact = any(fit.closeness is Closeness.EXACT for fits in meant for fit in fits)
        if len(parts) <= 1 and not (is_one and is_exact):
            further = [
                fit
                for fit in self._by_class(words, extent.where)
                if fit.key not in spared and (asking.claim or asking.fields)
            ]
            meant = [[*(meant[0] if meant else ()), *further]]
            is_one = is_one and not (further and is_plural(words[-1]))
        if not all(meant):
            return None
        names, passed = self._targets.names, list[str]()
        for part, fits in zip(parts, meant, strict=False):
            apart = [fit for fit in fits if is_passed_by(fit, part, names)]
            if len(apart) < len(fits) and "asks" not in asking.slots:  # The past is told whole.
                fits[:] = [fit for fit in fits if fit not in apart]
                passed += [fit.key for fit in apart if asking.claim and not is_one]
        passed = [key for key in passed if not self._view.house.devices[key].hidden]
        found = (asking.put_to(fit, self._view) for fits in meant for fit in fits)
        looks = [
            # In "is the heating on?", it is not enough that the thermostat is.
            replace(it, function=function_named(it.device, words, self._view)) if it.claim else it
            for it in dict.fromkeys(filter(None, found))
        ]
        asked = AskState(
            tuple(looks),
            asking.form,
            passed_by=tuple(passed),
            lacks_a_lock=bool(asking.slots.get("of a lock")),
        )
        if yes_if := asking.slots.get("yes if"):
            return replace(asked, yes_if=yes_if) if looks else None
        if asking.claim and asking.form is QuestionForm.EACH and len(looks) > 1:
            is_of_all = len(parts) != 1 or parts[0].reach not in _NOT_OF_ALL
            is_any = asking.claim in _TRUE_OF_ANY and not (is_of_all or "fully" in asking.slots)
            asked = replace(asked, yes_if=QuestionForm.ANY if is_any else QuestionForm.ALL)
        # The heating is on if any thermostat is heating.
        is_a_function = asking.claim == "on" and all(it.function for it in looks)
        if (
            asking.claim
            and asking.form is QuestionForm.EACH
            and len(looks) > 1
            and (is_a_function or not is_one)
        ):
            is_any = words[:1] == ("anything",) or (is_a_function and is_one)
            form = QuestionForm.ANY if is_any else QuestionForm.ALL
            asked = replace(asked, form=form, yes_if=None if is_any else asked.yes_if)
        return asked if looks else None

    def subjects(self, asked: AskState) -> tuple[Subject, ...]:
        """What a question is about, to look up in the past."""
        subjects = []
        for look in asked.looks:
            field, claim = look.field, look.claim
            if look.function and claim == "on":
                field, claim = look.function.on_as_a_claim(self._view[look.device].state)
            subjects.append(Subject(look.device, field, claim))
        return tuple(subjects)

    def _by_class(self, words: Words, where: Where | None) -> list[Fit]:
        """Sensors that only their class makes one of these: a `lock` is among "the doors"."""
        names, said = self._targets.names, [it for it in bare(words) if it not in _QUANTIFIERS]
        if not said or stem(said[-1]) not in CLASS_NOUNS:
            return []
        rest = tuple(word for word in said if stem(word) not in CLASS_NOUNS)
        fits = names.fits(rest, where) if rest else names.these(None, Closeness.PART, where)
        return [
            fit
            for fit in fits
            if stem(said[-1]) in fit.device.kind.fields[0].meaning(self._view[fit.key].report).nouns
        ]

    def _meant(self, target: Target, asking: _Asking, slot: str | None) -> list[Fit]:
        def able(fits: list[Fit]) -> list[Fit]:
            return [
                fit
                for fit in fits
                if asking.put_to(fit, self._view) and (fit.headed or fit.distinct or slot != "name")
            ]

        fits, is_survey = (
            able(target.fits) or able(target.in_place),
            asking.form is not QuestionForm.EACH,
        )
        if target.reach is Reach.IT:
            return []
        if target.reach is Reach.UNSAID or target.in_place:
            named = [fit for fit in target.fits if fit.headed and target.words]
            if target.reach is Reach.UNSAID:
                fits = [fit for fit in fits if not gives_its_own(fit.device, asking.fields)]
            # An oven is not the kitchen's thermometer.
            fits = [fit for fit in fits if not asking.is_incidental_to(fit) or fit in named]
            if asking.fields and (not asking.claim or "yes if" in asking.slots):
                # A parked car is not the garage's thermometer.
                fits = [fit for fit in fits if not fit.device.stands_apart]
                fits = [fit for fit in fits if asking.is_reported_by(fit, self._view)] or fits
        if target.in_place and not (asking.claim or asking.fields):  # "How is the kitchen?"
            return [fit for fit in closest(fits) if fit.headed] or able(target.in_place)
        fits = closest(fits) if target.reach is Reach.ONE and not is_survey else plainest(fits)
        if (
            is_survey
            or target.settled
            or target.reach not in (Reach.ONE, Reach.UNSAID, Reach.PLURAL)
        ):
            return fits
        return self._nearest(fits, target, asking)

    def _nearest(self, fits: list[Fit], target: Target, asking: _Asking) -> list[Fit]:
        """Those in the speaker's room, or else the usual one. "The doors" are all the doors."""
        names, room = self._targets.names, self._targets.context.room
        is_of_the_house = any(it.device.kind.secures or it.device.type == "contact" for it in fits)
        if target.reach is Reach.PLURAL and is_of_the_house:
            return fits
        here = [fit for fit in fits if room and fit.room == room]
        if target.reach is Reach.UNSAID and {*asking.fields} == {TEMPERATURE.name} and not here:
            own = [it for it in fits if it.device.type == "thermostat" and it.device.in_all]
            main = [it for it in own if not serves_one_room(it, self._view, names)]
            return main if len(main) == 1 and len(fits) > _A_FEW else fits
        fits = here or fits
        # The heating is on if any thermostat is heating.
        functions = (function_named(it.key, target.words, self._view) for it in fits)
        is_of_any = asking.claim and any(functions)
        if target.reach is not Reach.ONE or target.in_place or is_of_any:
            return fits
        own = [fit for fit in fits if not is_passed_by(fit, target, names)]
        return usual(own or fits, target.words, self._view, names)
