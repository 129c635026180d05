"""A small house of sensors whose readings a test sets, for questions and watches."""

from dobby.channels.web.cards import card
from dobby.readings.reading import Reading
from dobby.services import state_answers
from dobby.services.drafts.watches import WatchDraft, condition_from
from dobby.understanding.intents import AskState, FixedReply, StartWatch
from dobby.understanding.resolve.periods import Calendar
from dobby.values.reports import Report, Unknown
from dobby.values.units import Scale
from tests.rig.house import bare_house
from tests.rig.talker import Talker


class Sensors(Talker):
    """Each device is given as `key="type domain"`, and is named after its key."""

    def __init__(self, **devices):
        bound = {
            key: {"type": kind.split()[0], "entity": f"{kind.split()[1]}.{key}"}
            for key, kind in devices.items()
        }
        super().__init__(bare_house(devices=bound))

    def report(self, key, state, parts=None, **attributes):
        """`parts` has a state and attributes for each role."""
        kind, main = self.view.house.devices[key].kind, Report(state, attributes, Scale.F)
        others = {role: Report(*part, Scale.F) for role, part in (parts or {}).items()}
        read = kind.state_of(main, others, Scale.F)
        reading = Reading(
            unknown=None if read else Unknown.NO_STATE,
            state=read,
            units=kind.units_of(main, others, Scale.F),
            report=main,
        )
        self.readings.publish(key, reading)
        return self

    def ask(self, sentence):
        meaning = self.understand(sentence)
        assert isinstance(meaning, AskState), meaning
        return str(state_answers.answer(meaning, self.view))

    def watch(self, words):
        """The condition that is proposed, or the answer that declines it."""
        meaning = self.understand(f"tell me when {words}")
        if isinstance(meaning, FixedReply):
            return str(meaning.answer)
        assert isinstance(meaning, StartWatch), meaning
        (condition,) = meaning.conditions
        return condition

    def drafted(self, key, condition):
        """As the form, the API and the tools read it."""
        calendar = Calendar(self.clock.now(), self.view.locale)
        return condition_from(WatchDraft(device=key, condition=condition), self.view, calendar)

    def meets(self, condition):
        """None if the watch is blind."""
        value = condition.value_in(self.view[condition.device])
        return None if value is None else condition.holds(value)

    def card(self, key):
        return card(key, self.view)
