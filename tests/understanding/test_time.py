"""Sentences about time, read on a Tuesday at 15:00."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dobby.services.drafts.watches import WatchDraft, condition_from, of_terms
from dobby.standing.state_check import Check
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.intents import NotUnderstood, RunCommands, RunLater, RunScene, StartWatch
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.periods import Calendar
from dobby.values.locale import Locale
from dobby.values.units import Scale
from dobby.watches.watch import WatchTerms
from tests.rig.house import bare_house
from tests.rig.talker import Talker, whole_talker

LOCALE = Locale(Scale.F, ZoneInfo("America/Chicago"), (40, -90))
CALENDAR = Calendar(datetime(2027, 3, 9, 21, tzinfo=UTC), LOCALE)


@cache
def talker():
    talker = whole_talker()
    talker.readings.locale, talker.clock.now = LOCALE, lambda: CALENDAR.now
    return talker


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("in an hour and a half", "today at 16:30"),
        ("at 4", "today at 16:00"),
        ("at 9", "Is that 9 am or 9 pm?"),
        ("today at 9", "today at 21:00"),
        ("every day at 4", "Is that 4 am or 4 pm?"),
        ("at quarter to seven tomorrow morning", "tomorrow at 06:45"),
        ("tonight at 1", "tomorrow at 01:00"),
        ("on friday at midnight", "on Sat 13 Mar at 00:00"),
        ("on tuesday at 9 am", "on Tue 16 Mar at 09:00"),
        ("in 2 days at noon", "on Thu 11 Mar at 12:00"),
        ("on the 4th of july at 21:30", "on Sun 4 Jul at 21:30"),
        ("mon-fri at 7am", "on weekdays at 07:00"),
        ("friday nights at 1", "on Saturdays at 01:00"),
        ("every day except weekends at 6 in the evening", "on weekdays at 18:00"),
        ("on mondays and thursdays at sunrise", "on Mondays and Thursdays at sunrise"),
        ("every day half an hour before sunset", "every day 30 minutes before sunset"),
        ("this evening", "At what time?"),
    ],
)
def test_a_time_reads_the_same_before_a_command_and_after_it(said, meant):
    for sentence in (f"{said} turn on the porch light", f"turn the porch light on {said}"):
        later = talker().understand(sentence)
        timing = schedule_timing.settled(later.when, CALENDAR)
        assert (
            str(getattr(timing, "question", None)) == meant
            or str(timing.in_words(LOCALE, CALENDAR.now)) == meant
        )
        assert [(it.tool.name, it.arguments) for it in later.what.commands] == [
            ("light_turn_on", {})
        ]


@pytest.mark.parametrize(
    "said",
    [
        "don't turn on the fan at 7pm",
        "turn on the fan at 7pm unless it rains",
        "turn on the fan at 7pm or 9pm",
        "did the fan turn on at 7am?",
        "fan on at 7pm?",
        "robin said to turn on the fan at 7pm",
        "turn on the fan yesterday or tomorrow",
        "turn on the fan and pause the music in 5 minutes",
        "turn on the fan for 10 minutes and the porch light",
        "turn on the fan at 7pm, call it breeze except on fridays",
    ],
)
def test_nothing_is_sent_or_kept_unless_every_word_is_accounted_for(said):
    intent = talker().understand(said)
    assert not isinstance(intent, RunCommands | RunScene)
    assert not isinstance(intent, RunLater) or intent.unsure


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        (
            "warn me when the garage is left open for over ten minutes",
            "the garage door has been open for 10 minutes",
        ),
        (
            "if the fridge door stays open 2 min, text me",
            "the fridge door has been open for 2 minutes",
        ),
        (
            "tell me when the outside temperature falls below minus 5",
            "the outside temperature is below -5°F",
        ),
        (
            "tell me when the outside temperature is under 0 celsius",
            "the outside temperature is below 32°F",
        ),
        (
            "watch for no hall motion for 12 hours",
            "the hall motion has not been detecting motion for 12 hours",
        ),
        (
            "alert me if the front door unlocks 10pm-6am on weekdays",
            "the front door is unlocked between 22:00 and 06:00 on weekdays",
        ),
        (
            "tell me if house energy hasn't changed for a day",
            "the house energy has been unchanged for 1 day",
        ),
    ],
)
def test_a_watch_is_read_exactly_and_its_form_reads_back_the_same(said, meant):
    (condition,) = talker().understand(said).conditions
    assert str(condition.in_words(talker().view.house, LOCALE)) == meant
    draft = WatchDraft.model_validate(of_terms(WatchTerms(condition=condition, tell=())))
    assert condition_from(draft, talker().view, CALENDAR) == condition


@pytest.mark.parametrize(
    "said", ["tell me if the garage is open", "tell me when the garage opened"]
)
def test_a_question_is_no_watch(said):
    assert not isinstance(talker().understand(said), StartWatch)


_WORDS = (
    "at in for by until from to every and on off the tomorrow tonight monday weekdays sunset before"
    " half an hour minutes days 0 7 12 6:30 99999999 am pm night feb 30 skip pause schedule above"
)


@settings(max_examples=300)
@given(
    st.sampled_from(["fan on", "tell me when the garage is open", "downstairs 70", ""]),
    st.lists(st.sampled_from(_WORDS.split()), max_size=7),
)
def test_any_run_of_time_words_is_read_or_refused_and_a_time_is_never_past(start, words):
    intent = talker().understand(" ".join([start, *words]))
    if isinstance(intent, RunLater) and not intent.when.is_now:
        try:
            timing = schedule_timing.settled(intent.when, CALENDAR)
        except NoSuchDate:
            return
        assert (getattr(timing, "once", None) or CALENDAR.now) >= CALENDAR.now


def test_an_alarm_that_goes_off_is_not_off():
    conditions = talker().understand("tell me if the alarm goes off").conditions
    assert {("triggered",), ("detecting smoke",)} <= {it.values for it in conditions}


def test_on_now_and_off_later_is_a_timed_command():
    later = talker().understand("turn on the kitchen light now and turn it off at 9 pm")
    assert (later.when.is_now, later.when.until.clock, later.unsure) == (True, "9 pm", False)


def test_a_watch_can_be_for_a_state_that_reads_like_a_sentence():
    bins = {"bins": {"type": "sensor", "entity": "sensor.bins"}}
    talker = Talker(bare_house(devices=bins), bins=("Trash in 2 days", {}))
    calendar = Calendar(talker.clock.now(), talker.view.locale)
    for text, check in (("trash in 2 days", Check.IS), ("not trash in 2 days", Check.IS_NOT)):
        found = condition_from(WatchDraft(device="bins", condition=text), talker.view, calendar)
        assert (found.check, found.word) == (check, "trash in 2 days")


def test_a_condition_followed_by_mere_filler_is_not_understood():
    assert isinstance(whole_talker().understand("when the patio door opens well"), NotUnderstood)
