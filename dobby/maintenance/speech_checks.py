"""The doctor's check that the house's speakers have a voice to announce with."""

from collections.abc import Iterator

from dobby.control.probe import ProbeResult
from dobby.control.speech_engine import engine_among
from dobby.house.model import House
from dobby.maintenance.findings import Finding, Verdict
from dobby.wording import say


def check_speech(house: House, seen: ProbeResult) -> Iterator[Finding]:
    settings, subject = house.announcements, say("Announcements")
    if not (settings.engine or any(it.type == "speaker" for it in house.devices.values())):
        return
    engine = engine_among(seen.speech_engines, settings)
    if engine and (settings.engine or len(seen.speech_engines) == 1):
        yield Finding(subject, Verdict.GOOD, say("Speakers use {engine}.", engine=engine))
    elif engine:
        text = say(
            "Speakers use {engine}. To use another, name it under announcements.engine.",
            engine=engine,
        )
        yield Finding(subject, Verdict.GOOD, text)
    elif settings.engine:
        text = say(
            "Home Assistant lacks {engine} or lists it as unavailable, so no speaker can announce"
            " or ring. Mend it there, or change announcements.engine.",
            engine=settings.engine,
        )
        yield Finding(subject, Verdict.BAD, text)
    else:
        text = say(
            "Home Assistant has no text-to-speech, so no speaker can announce or ring. Add one"
            " there, such as Piper."
        )
        yield Finding(subject, Verdict.DOUBTFUL, text)
