"""One command, from its clearance until no report could be its echo."""

from collections.abc import Set
from dataclasses import dataclass
from uuid import UUID

from dobby.values.decisions import Expectation, Instruction
from dobby.values.reports import State
from dobby.values.requests import Outcome, Request
from dobby.wording import Message


@dataclass(frozen=True, slots=True, kw_only=True)
class PendingCommand:
    """An accepted command, and all that is known of how it is going."""

    id: UUID
    person: str
    says: Message
    expect: Expectation
    since: float  # On the steady clock.
    sent: bool = False
    waits_for: Expectation | None = None  # Its own call goes only once this is reported.
    succeeded: bool = False  # Home Assistant's answer to its latest call was success.
    timeout: str | None = None  # Or it was this error, which leaves open whether it worked.
    settles: float | None = None  # It reads near what was asked, and counts as resting from then.
    outcome: Outcome | None = None
    listening: bool = True  # A report could still be its echo.
    follows: frozenset[UUID] = frozenset()  # The earlier commands of its batch.
    contradicted: bool = False
    replaced: tuple[Expectation, ...] = ()  # Of older commands whose echoes may still come.
    needs_no_echo: bool = False  # The device read as asked at the send, and has not moved since.
    on_card: Message | None = None  # The reason for a HELD or NOT KNOWN that still stands.

    @classmethod
    def of(cls, request: Request, instruction: Instruction, since: float) -> "PendingCommand":
        return cls(
            id=request.id,
            person=request.asker.person,
            says=instruction.says,
            expect=instruction.expect,
            since=since,
            follows=frozenset(request.earlier),
            waits_for=instruction.first.expect if instruction.first else None,
        )

    @property
    def due(self) -> float:
        return self.since + self.expect.within

    @property
    def forgotten(self) -> float:
        return self.since + max(5 * self.expect.within, 60)

    @property
    def next_deadline(self) -> float:
        last = self.forgotten if self.outcome else self.due
        return last if self.settles is None else min(last, self.settles)

    @property
    def undecided(self) -> bool:
        return self.outcome is None or (self.outcome is Outcome.NOT_KNOWN and self.listening)

    @property
    def is_unanswered(self) -> bool:
        """Whether it ended NOT KNOWN, and neither the device nor a person has spoken since."""
        return self.outcome is Outcome.NOT_KNOWN and self.on_card is not None

    @property
    def is_answered(self) -> bool:
        return self.succeeded or self.timeout is not None

    def replaces(self, older: "PendingCommand") -> bool:
        """Whether it takes an older one's place. A fan's speed does not replace turning it on."""
        is_a_further_step = older.id in self.follows and not self.expect.contradicts(older.expect)
        return self.expect.replaces(older.expect) and not (is_a_further_step and self.expect.values)

    def concerned_by(self, changed: Set[str]) -> bool:
        """Whether a report bears on it. News of a battery must not confirm it before an error."""
        return self.sent and not (self.needs_no_echo and changed.isdisjoint(self.expect.values))

    def reads_as_an_older_echo(self, state: State) -> bool:
        """Whether a near value is an older command's: after 69 and 70, 69 is no rounded 70."""
        rounded = self.expect.rounded_in(state)
        return any(
            it.values.get(name) == state.get(name) for it in self.replaced for name in rounded
        )

    def doubts(self, state: State) -> list[str]:
        """The fields that it may have changed unseen."""
        if self.is_unanswered:
            return self.expect.unmet_in(state) or list(self.expect.values)
        is_awaited = self.sent and self.outcome is None and self.expect.verifiable
        is_moving = self.expect.under_way_in(state)
        return self.expect.unmet_in(state) if is_awaited and not is_moving else []
