"""A time away, in named parts."""

from pydantic import BaseModel, Field

from dobby.services.drafts.parts import Short, Unreadable, moment_from
from dobby.understanding.resolve.periods import Calendar
from dobby.values.periods import Period
from dobby.wording import say


class AbsenceDraft(BaseModel, extra="forbid", populate_by_name=True):
    """When everybody leaves and returns. A day alone means its start."""

    start: Short = Field("", alias="from")  # Now, if it is left out.
    until: Short = ""  # A time, a day, or a length that counts from the start.


def period_from(draft: AbsenceDraft, calendar: Calendar) -> Period:
    if not draft.until:
        raise Unreadable("until", say("Say when you will be back."))
    start = calendar.now
    if draft.start not in ("", "now", "today", calendar.today.isoformat()):
        try:
            start = moment_from(draft.start, calendar)
        except Unreadable as error:
            raise Unreadable("from", error.message) from None
    is_a_date = draft.until[:4].isdigit()  # Which cannot be counted from the start.
    since = calendar if is_a_date else Calendar(start, calendar.locale)
    return Period(start, moment_from(draft.until, since))
