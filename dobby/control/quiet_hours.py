"""The checkpoint's rule for speech: in quiet hours, only an adult who insists is heard."""

from datetime import datetime

from dobby.house import rights
from dobby.house.model import House
from dobby.values.decisions import Refusal
from dobby.values.locale import Locale
from dobby.values.requests import Asker, Channel, Command, Request
from dobby.wording import Message, say, say_in, sentences

QUIET = "quiet_hours"
_INSISTING = (
    "(yes|yeah|yep|yes do|do|do it|go ahead) [anyway]"
    "|[yes] [(announce|say) [it]] anyway|[yes] (announce|say) it"
)


def why_quiet(house: House, at: datetime, locale: Locale) -> Message | None:
    """Why no speaker should speak at that time, if it is in quiet hours."""
    hours = house.announcements.quiet_hours or house.quiet_hours
    if not (hours and hours.end_of(at, locale)):
        return None
    return say("The house keeps quiet {hours}.", hours=hours.in_words(locale))


def is_speech(command: Command | Request, house: House) -> bool:
    device = house.devices.get(command.device)
    action = device.kind.action(command.action) if device else None
    return action is not None and action.is_speech


def check_quiet_hours(
    command: Command | Request,
    *,
    asker: Asker,
    channel: Channel,
    house: House,
    at: datetime,
    locale: Locale,
) -> Refusal | None:
    """Why this may not be said aloud at that time. An adult is asked whether they insist."""
    if not (is_speech(command, house) and (why := why_quiet(house, at, locale))):
        return None
    if channel is Channel.MODEL or not rights.may_break_quiet_hours(asker, house):
        return Refusal(sentences(why, say("Only an adult can announce something then.")), QUIET)
    if command.arguments.get("anyway") is True:
        return None
    if channel is Channel.PHRASES:
        question = sentences(why, say("Shall I announce it anyway?"))
        button = say_in("button", "Announce anyway")
        return Refusal(question, QUIET, {_INSISTING: {"anyway": True}}, (button,))
    advice = say("To be heard then, ask for it “anyway”, in words or on the Announce page.")
    return Refusal(sentences(why, advice), QUIET)
