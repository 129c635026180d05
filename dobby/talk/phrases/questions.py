"""From a sentence to a question about how things stand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from dobby.talk.phrases import grammar
from dobby.talk.phrases.glances import straightened
from dobby.talk.phrases.meanings import Form, Look, Question
from dobby.talk.phrases.names import Fit
from dobby.talk.phrases.targets import Clause, Reach, Target, Targets, closest, plainest
from dobby.talk.phrases.templates import Slots, target_in
from dobby.talk.phrases.words import Words


@dataclass(frozen=True)
class Asking:
    slots: Slots
    form: Form = Form.EACH
    fields: tuple[str, ...] = ()
    claim: str | None = None

    def look(self, fit: Fit) -> Look | None:
        """None if the device has nothing to say to this."""
        for field in fit.device.kind.fields:
            if field.name in self.fields or self.claim in field.claims:
                return Look(fit.key, None if field.sums_up else field.name, self.claim)
        return None if self.fields or self.claim else Look(fit.key)

    def is_incidental_to(self, fit: Fit) -> bool:
        return any(it.incidental and it.name in self.fields for it in fit.device.kind.fields)


class Questions:
    def __init__(self, targets: Targets) -> None:
        self._targets = targets

    def read(self, words: Words, *, doubtful: bool) -> Question | None:
        ways = (words, *straightened(words))
        for clause in (clause for way in ways for clause in self._targets.clauses(way)):
            askings = list(_askings(clause.words, doubtful=doubtful))
            # "Is the lamp open?" is still best answered by how the lamp is.
            plain = [
                Asking({"name": target_in(it.slots)[1]})
                for it in askings
                if it.claim and it.form is Form.EACH
            ]
            if question := next(
                filter(None, (self.about(it, clause) for it in (*askings, *plain))), None
            ):
                return question
        return None

    def again(self, earlier: Question, words: Words) -> Question | None:
        """The same question, about other devices."""
        first = earlier.looks[0]
        fields = (first.field,) if first.field and not first.claim else ()
        form = Form.EACH if earlier.form is Form.ALL else earlier.form
        asking = Asking({"device": words}, form, fields, first.claim)
        return self.about(asking, Clause(words)) or self.about(
            Asking({"name": words}), Clause(words)
        )

    def about(self, asking: Asking, clause: Clause) -> Question | None:
        slot, words = target_in(asking.slots)
        parts, looks = self._targets.named(words, clause.where), list[Look]()
        for part in parts:
            fits = [
                fit
                for fit in self._meant(part, asking, slot)
                if fit.key not in (clause.spared or ())
            ]
            if not fits:
                return None
            looks += filter(None, map(asking.look, fits))
        question = Question(tuple(dict.fromkeys(looks)), asking.form)
        if (
            asking.claim
            and asking.form is Form.EACH
            and len(looks) > 1
            and parts[0].reach is not Reach.ONE
        ):
            is_any = words[:1] == ("anything",)
            question = replace(question, form=Form.ANY if is_any else Form.ALL)
        return question if looks else None

    def _meant(self, target: Target, asking: Asking, slot: str | None) -> list[Fit]:
        def able(fits: list[Fit]) -> list[Fit]:
            return [fit for fit in fits if asking.look(fit) and (fit.headed or slot != "name")]

        fits, is_survey = able(target.fits) or able(target.in_place), asking.form is not Form.EACH
        if target.reach is Reach.IT:
            return []
        if target.reach is Reach.UNSAID or target.in_place:
            fits = [fit for fit in fits if not asking.is_incidental_to(fit)] or fits
        if target.in_place and not (asking.claim or asking.fields):  # "How is the kitchen?"
            return [fit for fit in closest(fits) if fit.headed] or able(target.in_place)
        fits = closest(fits) if target.reach is Reach.ONE and not is_survey else plainest(fits)
        if (
            is_survey
            or target.settled
            or target.reach not in (Reach.ONE, Reach.UNSAID, Reach.PLURAL)
        ):
            return fits
        room = self._targets.setting.room
        return [fit for fit in fits if room and fit.room == room] or fits


def _askings(words: Words, *, doubtful: bool) -> Iterator[Asking]:
    for slots, fields in grammar.FIELD_QUESTIONS.matches(words):
        yield Asking(slots, fields=tuple(fields))
    for rules in (grammar.CLAIMS, *([grammar.DOUBTFUL_CLAIMS] if doubtful else [])):
        for slots, (form,) in rules.matches(words):
            if claim := grammar.CLAIM_WORDS.get(slots["claim"].words):
                yield Asking(slots, form, claim=claim)
    for slots, (form,) in grammar.STATUS.matches(words):
        yield Asking(slots, form)
