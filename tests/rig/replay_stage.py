"""Where a scene is played: its clock, and the tally of all that Dobby does."""

import json
from datetime import timedelta

from dobby.wording import from_stored
from tests.rig.clock import SkippingClock
from tests.rig.house import eventually
from tests.rig.pseudo_language import escaped_english, pseudo_language
from tests.rig.replay_parts import fits


class SceneClock(SkippingClock):
    """Its date moves only when the scene says, so that a slow machine changes no answer."""

    def __init__(self, start):
        super().__init__()
        self._start = start

    def now(self):
        self._start += timedelta(microseconds=10)  # The record orders things by their times.
        return self._start + timedelta(seconds=self.skipped)


class Stage:
    """A scene under way. Each call, line and model turn must be accounted for by one step."""

    def __init__(self, rig, model):
        self.rig, self.model = rig, model
        self.faults, self.turns_scripted = [], 0
        self.tokens, self._answered = {}, []
        self._calls_seen, self._last_line, self._step = 0, 0, ""
        rig.link.on_hear = self._overhear

    async def play(self, steps):
        outer = self._step
        for number, step in enumerate(steps, 1):
            self._step = f"{outer}.{number}" if outer else f"step {number}"
            await step.happen(self)
            await self._come_to_rest()
            self.compare("calls", _by_entity(step.calls), _by_entity(self._new_calls()))
            self.compare("thread", step.thread, await self._new_lines())
            if not outer and len(self.model.requests) > self.turns_scripted:
                self.fault("the model was asked, though nobody spoke")
                self.turns_scripted = len(self.model.requests)
        self._step = outer

    async def look_for_escaped_english(self, inputs):
        """Read each of Dobby's lines back from the record, in the pseudo-language."""
        rig = self.rig
        rows = await rig.sql.fetch(
            """SELECT text, message, detail -> 'answers' AS answers FROM thread
               WHERE kind <> 'message' AND NOT detail ? 'redacted'"""
        )
        known = f"{inputs} | {await rig.text_that_is_not_dobbys()}"
        self._step = "in translation"
        for text, message, answers in rows:
            stored = [json.loads(message) if message else text, *json.loads(answers or "[]")]
            shown = " | ".join(from_stored(each).render(pseudo_language()) for each in stored)
            if escaped := escaped_english(shown, known):
                self.fault(f"{escaped} stayed English in {text!r}")

    def fault(self, *faults):
        self.faults += (f"{self._step}: {fault}" for fault in faults)

    def compare(self, what, expected, found):
        if len(expected) != len(found) or not all(map(fits, expected, found)):
            self.fault(f"{what}\n  expected {expected}\n  but got  {found}")

    async def token(self, person):
        if person not in self.tokens:
            self.tokens[person] = await self.rig.mint(
                person.removesuffix("'s agent"), agent=person.endswith("'s agent")
            )
        return self.tokens[person]

    async def change(self, entities):
        for entity, to in entities.items():
            await self.rig.world.change(entity, **to)

    def _overhear(self, message):
        if message["type"] == "result":
            self._answered.append(message["id"])
        return message

    async def _come_to_rest(self):
        """Until a round trip to Home Assistant brings no call. Its pong follows every report."""
        rig, sent = self.rig, None
        while sent != (sent := len(rig.link.calls)):
            if rig.running.link.up:
                await rig.running.link.session.request("ping")
            await rig.settle()
            await eventually(lambda: not rig.running.notifier.sending)
            if rig.running.link.up:
                ids = {call["id"] for call in rig.link.calls[self._calls_seen :]}
                await eventually(lambda ids=ids: ids.issubset(self._answered))
                await rig.running.link.session.request("ping")
        await eventually(
            lambda: rig.services.reviews.under_way <= rig.services.gateway.runs.live.keys()
        )
        await rig.settle()
        self._answered.clear()  # A new connection would use the same ids again.

    def _new_calls(self):
        new, self._calls_seen = self.rig.link.calls[self._calls_seen :], len(self.rig.link.calls)
        return [_written(call) for call in new]

    async def _new_lines(self):
        """Whoever they are for. People's own messages are in the scene already."""
        rows = await self.rig.sql.fetch(
            "SELECT id, text FROM thread WHERE id > $1 AND kind <> 'message' ORDER BY id",
            self._last_line,
        )
        self._last_line = rows[-1]["id"] if rows else self._last_line
        return [row["text"] for row in rows]


def _written(call):
    if call["domain"] == "notify":
        return f"notify.{call['service']} {call['service_data']['message']}"
    data = (
        f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}"
        for name, value in call["service_data"].items()
    )
    return " ".join([f"{call['domain']}.{call['service']}", call["target"]["entity_id"], *data])


def _by_entity(written):
    """One device's calls are in order. Those of different devices race."""
    return sorted(written, key=lambda call: call.split()[1:2])
