"""From the frames of a question about the past or a time to come to its devices and period."""

from collections.abc import Iterable
from dataclasses import replace

from dobby.house.energy import counts_each_day
from dobby.readings.history_request import AskHistory, HistoryKind
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import AskOutlook, AskState, FieldQuestion
from dobby.understanding.parsers.templates import target_in
from dobby.understanding.resolve.names import Closeness
from dobby.understanding.resolve.questions import QuestionResolver
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.resolve.targets import closest
from dobby.values.periods import Period


def history(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    questions = QuestionResolver(request.targets, request.house.view)
    for frame in frames:
        if asked := questions.resolve(frame):
            period = _period(frame, request, ahead=False)
            if period or "period" not in frame.slots:
                past = AskHistory(frame.slots["asks"], questions.subjects(asked), period)
                return _from_daily_counts(past, request) or Interpretation(past, frame)
    return None


def _from_daily_counts(past: AskHistory, request: Request) -> Interpretation | None:
    """A plug that counts today's use knows more of it than a record that began at noon."""
    calendar, devices = request.house.calendar, request.house.view.house.devices
    is_today = past.period and past.period.start == calendar.locale.at(calendar.today)
    is_counted = all(counts_each_day(devices[key]) for key in past.devices)
    is_of_use = past.asks is HistoryKind.USED
    return request.read(FrameKind.ENERGY) if is_of_use and is_today and is_counted else None


def outlook(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    for frame in frames:
        devices = tuple(
            fit.key
            for part in request.targets.named(target_in(frame.slots)[1], None)
            for fit in closest(part.fits)
            if fit.device.type in frame.means and fit.closeness is not Closeness.PLACED
        )
        if devices:
            period = _period(frame, request, ahead=True)
            if period or "period" not in frame.slots:
                return Interpretation(AskOutlook(devices, period), frame)
    return None


def follow_up(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """The last question, for another period or other devices, or asking who or when."""
    return first_bound(frames, lambda frame: _again(frame, request))


def _again(frame: Frame, request: Request) -> AskHistory | AskOutlook | None:
    if not isinstance(last := request.context.recent, AskHistory | AskOutlook):
        return None
    if "period" in frame.slots:
        period = _period(frame, request, ahead=isinstance(last, AskOutlook))
        return replace(last, period=period) if period else None
    if isinstance(last, AskOutlook):
        return None
    if "asks" in frame.slots:
        return replace(last, asks=frame.slots["asks"])
    questions = QuestionResolver(request.targets, request.house.view)
    earlier = AskState(tuple(FieldQuestion(it.device, it.field, it.claim) for it in last.subjects))
    asked = questions.again(earlier, frame.slots["device"])
    return replace(last, subjects=questions.subjects(asked)) if asked else None


def _period(frame: Frame, request: Request, *, ahead: bool) -> Period | None:
    words = frame.slots.get("period")
    return request.house.calendar.period(words, ahead=ahead) if words else None
