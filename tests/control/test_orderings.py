"""Commands, echoes, disconnects and restarts in any order, against a real record.

The device's state machine is driven by hand, so that every interleaving can be reached. What it
writes goes through the real writer, and a restart rebuilds it from PostgreSQL alone.
"""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from datetime import timedelta

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from dobby.control import events
from dobby.control.outcome_writer import OutcomeWriter
from dobby.control.recovery import recover
from dobby.control.tracker import TrackerState
from dobby.readings.latest import Readings
from dobby.record.connections import OwnServer
from dobby.record.entries import Acceptance, Ending, Entry, Observation
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.locale import Locale, Moment
from dobby.values.reports import Unknown
from dobby.values.requests import Outcome
from tests.rig.device import START, Bench, request
from tests.rig.house import demo_house, parsed

# For each type: its actions with the states that they lead through, and every state it can be in.
KINDS = {
    "switch": ({"turn_on": ["on"], "turn_off": ["off"]}, ["on", "off"]),
    "lock": ({"secure": ["locking", "locked"]}, ["locked", "unlocked", "jammed", "unlocking"]),
    "garage_door": ({"close": ["closing", "closed"]}, ["open", "closed", "closing", "opening"]),
}
ENDINGS = {(each,) for each in Outcome} | {("not_known", "confirmed"), ("not_known", "held")}


class House(RuleBasedStateMachine):
    def __init__(self, run, record, sql, tally):
        super().__init__()
        self.run, self.record, self.sql, self.tally = run, record, sql, tally
        self.run(sql.execute("TRUNCATE intended, observed, gaps, thread CASCADE"))
        self.cleared, self.in_the_air, self.unanswered = [], [], []
        self.sends, self.accepted, self.read_at_send, self.heard_since = Counter(), {}, {}, {}
        self.connected, self.written = True, 0

    @initialize(kind=st.sampled_from(sorted(KINDS)), data=st.data())
    def move_in(self, kind, data):
        self.kind, (self.actions, self.states) = kind, KINDS[kind]
        self.bench = Bench(kind)
        self.become(data.draw(st.sampled_from(self.states)))

    def become(self, state):
        self.state = state
        if self.connected:
            for heard in self.heard_since.values():
                heard.append(state)
            self.bench.hear(state)

    def write(self):
        new, self.written = self.bench.effects[self.written :], len(self.bench.effects)

        async def written():
            self.record.enqueue(*(effect for effect in new if isinstance(effect, Entry)))
            await self.record.flush()

        self.run(written())

    @rule(data=st.data(), meanwhile=st.booleans())
    def ask(self, data, meanwhile):
        bench = self.bench
        asked = request("it", data.draw(st.sampled_from(sorted(self.actions))))
        self.run(self.record.commit(asked))
        decision = bench.of(events.Decided, bench.tell(events.Decide(asked)))[0].decision
        if not isinstance(decision, Acceptance):
            bench.effects.append(Ending(asked.id, Outcome.REFUSED, START, decision.reason))
            return
        self.run(self.record.commit(decision))
        self.accepted[asked.id] = self.actions[asked.action][-1]
        if meanwhile:
            self.become(data.draw(st.sampled_from(self.states)))
        self.read_at_send[asked.id], self.heard_since[asked.id] = self.state, []
        busy = "pending" in bench.on_card
        for send in bench.of(events.Send, bench.tell(events.Cleared(asked, decision.instruction))):
            assert self.connected
            assert self.kind != "garage_door" or (self.state == "open" and not busy)
            self.cleared.append(send.request)

    @precondition(lambda self: self.cleared)
    @rule(obeyed=st.booleans())
    def send(self, obeyed):
        asked = self.cleared.pop(0)
        if not self.connected:
            self.bench.tell(events.NotSent(asked.id, "the link is down"))
            return
        self.sends[asked.id] += 1
        self.read_at_send[asked.id], self.heard_since[asked.id] = self.state, []
        self.bench.tell(events.Sent(asked.id))
        self.unanswered.append((asked.id, obeyed))
        self.in_the_air += self.actions[asked.action] if obeyed else []

    @precondition(lambda self: self.in_the_air)
    @rule()
    def echo(self):
        if (state := self.in_the_air.pop(0)) != self.state:
            self.become(state)

    @precondition(lambda self: self.unanswered)
    @rule(fails=st.booleans())
    def answer(self, fails):
        command, obeyed = self.unanswered.pop(0)
        self.bench.answer(command, "no" if fails and not obeyed else None)

    @rule(data=st.data())
    def change_by_hand(self, data):
        self.become(data.draw(st.sampled_from([*self.states, "unavailable"])))

    @rule(seconds=st.sampled_from([1, 11, 50, 300]))
    def wait(self, seconds):
        while self.cleared:  # A cleared call goes at once or not at all.
            self.send(obeyed=True)
        self.bench.wait(seconds)

    @rule()
    def lose_or_regain_the_link(self):
        self.connected, self.unanswered = not self.connected, []
        self.bench.tell(events.Heard(Unknown.UNREACHABLE))
        self.become(self.state)

    @rule(cut_off=st.booleans())
    def restart(self, cut_off):
        self.write()
        if cut_off:
            self.run(self.record.commit(request("it", next(iter(self.actions)))))
        self.cleared, self.unanswered = [], []
        self.bench.now += 1
        house = parsed(demo_house()).model_copy(update={"devices": {"it": self.bench.device}})
        now = Moment(START + timedelta(seconds=self.bench.now), self.bench.now)
        pending_commands = self.run(self.recovered(house, now))
        self.bench.revive(TrackerState(tuple(pending_commands["it"])))
        self.become(self.state)

    async def recovered(self, house, now):
        return await recover(
            self.record, OutcomeWriter(self.record, Readings(house, Locale())), house, now
        )

    @invariant()
    def a_confirmation_has_a_report_behind_it(self):
        for command, wanted in self.accepted.items():
            if "confirmed" in self.bench.outcomes(command):
                assert wanted in (self.read_at_send[command], *self.heard_since[command])

    @invariant()
    def the_board_shows_what_was_reported_and_nothing_else(self):
        known = self.connected and self.state != "unavailable"
        assert list(self.bench.state.values()) == ([self.state] if known else [])
        if known:
            assert self.bench.of(Observation)[-1].value == self.state

    def teardown(self):
        if not hasattr(self, "bench"):
            return
        self.wait(3600)
        self.write()
        assert set(self.sends.values()) <= {1}
        stories = self.run(
            self.sql.fetch(
                """SELECT id, array_remove(array_agg(outcome ORDER BY position), NULL) AS ends
                   FROM intended LEFT JOIN outcomes ON command = id GROUP BY id"""
            )
        )
        for command, ends in stories:
            assert tuple(ends) in ENDINGS
            assert command not in self.accepted or ends == self.bench.outcomes(command)
            self.tally[tuple(ends)] += 1
        assert len(self.bench.on_card) <= 1


async def test_every_ordering_keeps_the_promises(database, sql):
    loop, tally = asyncio.get_running_loop(), Counter()

    def run(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    async with AsyncExitStack() as stack:
        record = await stack.enter_async_context(Record.open(OwnServer(database.url), Clock()))
        await asyncio.to_thread(
            run_state_machine_as_test,
            lambda: House(run, record, sql, tally),
            settings=settings(max_examples=60, stateful_step_count=40, phases=[Phase.generate]),
        )
    assert {ends[-1] for ends in tally} >= set(Outcome) - {Outcome.UNVERIFIABLE}
