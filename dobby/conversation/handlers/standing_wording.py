"""The sentences about schedules and watches that differ for each action or kind."""

from collections.abc import Callable, Mapping

from dobby.understanding.intents import StandingAction, StandingKind
from dobby.wording import Message, say

_SHALL_I: Mapping[StandingAction, Callable[[Message], Message]] = {
    StandingAction.PAUSE: lambda items: say("Shall I pause {items}?", items=items),
    StandingAction.RESUME: lambda items: say("Shall I resume {items}?", items=items),
    StandingAction.SKIP: lambda items: say("Shall I skip {items}?", items=items),
    StandingAction.REMOVE: lambda items: say("Shall I remove {items}?", items=items),
    StandingAction.STOP: lambda items: say("Shall I stop {items}?", items=items),
    StandingAction.RENAME: lambda items: say("Shall I rename {items}?", items=items),
    StandingAction.MOVE: lambda items: say("Shall I move {items}?", items=items),
    StandingAction.EXTEND: lambda items: say("Shall I extend {items}?", items=items),
    StandingAction.CHANGE: lambda items: say("Shall I change {items}?", items=items),
    StandingAction.ACKNOWLEDGE: lambda items: say("Shall I acknowledge {items}?", items=items),
    StandingAction.SNOOZE: lambda items: say("Shall I snooze {items}?", items=items),
}
_IMPERATIVES: Mapping[StandingAction, Callable[[Message], Message]] = {
    StandingAction.PAUSE: lambda items: say("pause {item}", item=items),
    StandingAction.RESUME: lambda items: say("resume {item}", item=items),
    StandingAction.REMOVE: lambda items: say("remove {item}", item=items),
    StandingAction.STOP: lambda items: say("stop {item}", item=items),
    StandingAction.ACKNOWLEDGE: lambda items: say("acknowledge {item}", item=items),
    StandingAction.SNOOZE: lambda items: say("snooze {item}", item=items),
}
_NONE = {
    StandingKind.SCHEDULE: (say("There are no schedules."), say("There are no schedules then.")),
    StandingKind.TIMER: (say("There are no timers."), say("There are no timers then.")),
    StandingKind.WATCH: (say("There are no watches."), say("There are no watches then.")),
    StandingKind.BREACH: (say("There are no breaches."), say("There are no breaches then.")),
}


def shall_i(action: StandingAction, items: Message) -> Message:
    """The question to put before changing these items."""
    return _SHALL_I[action](items)


def imperative(action: StandingAction, items: Message) -> Message:
    """For an action that takes nothing but its items."""
    return _IMPERATIVES[action](items)


def none_of(kind: StandingKind | None, *, is_for_a_day: bool) -> Message:
    """The answer when there is nothing to list."""
    at_all, on_that_day = _NONE[kind or StandingKind.SCHEDULE]
    return on_that_day if is_for_a_day else at_all
