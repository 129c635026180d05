"""From the frames of a question about electricity to its topic, period and devices."""

from collections.abc import Iterable
from dataclasses import replace

from dobby.house.energy import is_metered
from dobby.readings.energy import AskEnergy, EnergyTopic
from dobby.readings.history_request import AskHistory, HistoryKind
from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.intents import AskState
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.resolve.targets import Reach, closest
from dobby.values.periods import Period


def question(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _bound(frame, request))


def _bound(frame: Frame, request: Request) -> AskEnergy | None:
    slots, period = frame.slots, None
    if "period" in slots and not (period := request.house.calendar.period(slots["period"])):
        return None
    if not frame.means:  # "And yesterday?"
        last = request.context.recent
        return replace(last, period=period) if isinstance(last, AskEnergy) else None
    topic = EnergyTopic(frame.means[0])
    if slots["tense"] == "again":
        if (earlier := _last_question(request)) is None:
            return None
        devices = earlier.devices if topic is EnergyTopic.COST else ()
        return AskEnergy(topic, period or earlier.period, devices)
    if period is None and slots["tense"] == "past":
        period = _today(request)
    if "device" not in slots:
        return AskEnergy(topic, period)
    targets = request.targets.named(slots["device"], None)
    named = (closest(it.fits) for it in targets if it.reach is not Reach.IT)
    keys = _metered([fit.key for fits in named for fit in fits], request)
    return AskEnergy(topic, period, keys) if keys else None


def _last_question(request: Request) -> AskEnergy | None:
    """What "that" stands for, if it was about electricity."""
    match last := request.context.recent:
        case AskEnergy():
            return last
        case AskHistory(asks=HistoryKind.USED) if keys := _metered(last.devices, request):
            return AskEnergy(EnergyTopic.USE, last.period or _today(request), keys)
        case AskState() if keys := _metered(last.devices, request):
            is_a_total = any(look.field == "energy" for look in last.looks)
            return None if is_a_total else AskEnergy(EnergyTopic.USE, None, keys)
    return None


def _metered(keys: Iterable[str], request: Request) -> tuple[str, ...]:
    devices = request.house.view.house.devices
    return tuple(key for key in dict.fromkeys(keys) if is_metered(devices[key]))


def _today(request: Request) -> Period:
    calendar = request.house.calendar
    return Period(calendar.locale.at(calendar.today), calendar.now)
