"""Dobby's own words on a room's speakers, such as a kitchen timer's ring.

Like a notification, and unlike a person's announcement, this is no command: it leaves no line in
the thread, and its sender may repeat it. The speaker's own rules about volume still hold.
"""

import asyncio
from dataclasses import dataclass

from dobby.control import reasons
from dobby.control.quiet_hours import why_quiet
from dobby.control.speech_engine import voiced
from dobby.devices.satellite import speaking
from dobby.devices.speech import ANNOUNCE, LONGEST_ANNOUNCEMENT, Announcement
from dobby.hass.link import Link
from dobby.hass.wire import MALFORMED
from dobby.house import rights
from dobby.readings.latest import Readings, View
from dobby.readings.speakers import speakers_for
from dobby.values.clock import Clock
from dobby.values.decisions import Call, Refusal
from dobby.values.failures import Failure
from dobby.values.reports import Unknown
from dobby.values.requests import Asker
from dobby.values.text import scrub
from dobby.wording import NOTHING, Message, say, sentences
from dobby.wording.language_codes import nearest_code

_PATIENCE = 20  # A satellite's call is answered only once it has finished speaking.


@dataclass(frozen=True, slots=True)
class Spoken:
    """What came of speaking. That Home Assistant took it does not mean that anybody heard."""

    devices: tuple[
        str, ...
    ] = ()  # Those that it took it for. An unmanaged satellite is its entity.
    why_not: Message = NOTHING  # Sentences about the rest.

    @property
    def was_sent(self) -> bool:
        return bool(self.devices)


@dataclass(frozen=True, kw_only=True)
class Loudspeakers:
    """Speaks on a given satellite, or else on what speaks for a room, within an asker's rights."""

    link: Link
    readings: Readings
    clock: Clock

    def can_speak(
        self, asker: Asker, *, room: str | None = None, satellite: str | None = None
    ) -> bool:
        """Whether there is anything there to speak on. It may be away when its time comes."""
        return _is_a_satellite(satellite) or bool(self._speakers_in(room, asker))

    async def speak(
        self,
        words: Message,
        *,
        asker: Asker,
        room: str | None = None,
        satellite: str | None = None,
        breaks_quiet_hours: bool = False,
    ) -> Spoken:
        """Try once. If the satellite cannot speak, the room's other devices are tried."""
        house, view = self.readings.house, self.readings.view(asker.person, asker.named)
        if not breaks_quiet_hours and (why := why_quiet(house, self.clock.now(), view.locale)):
            return Spoken(why_not=why)
        keys, faults = self._speakers_in(room, asker), list[Message]()
        if satellite and _is_a_satellite(satellite):
            managed = (key for key, it in house.devices.items() if it.entity == satellite)
            name = next(managed, satellite)
            text = self._in(asker.language or house.language, words)
            if (fault := await self._on_satellite(satellite, name, text)) is None:
                return Spoken((name,))
            faults.append(fault)
            keys = [key for key in keys if key != name]
        elif not keys:
            return Spoken(why_not=say("There is no speaker there that can speak."))
        # A room hears the language that its voice can pronounce, whoever asked.
        text = self._in(nearest_code(house.announcements.language) or house.language, words)
        results = await asyncio.gather(*(self._on_device(key, view, text) for key in keys))
        took = tuple(key for key, fault in zip(keys, results, strict=True) if fault is None)
        return Spoken(took, sentences(*dict.fromkeys((*faults, *filter(None, results)))))

    def _in(self, language: str, words: Message) -> str:
        return scrub(words.render(self.readings.language_for(language)))[:LONGEST_ANNOUNCEMENT]

    def _speakers_in(self, room: str | None, asker: Asker) -> list[str]:
        view = self.readings.view(asker.person, asker.named)
        house = view.house
        if (place := house.room_key(room)) is None:
            return []
        return [
            key
            for key in speakers_for(view, [place])
            if (device := house.devices[key]).is_reached_by_all
            and not device.hands_only
            and rights.may_command(asker.people, device, house)
        ]

    async def _on_satellite(self, entity: str, key: str, text: str) -> Message | None:
        """Somebody spoke to it, so it answers whether or not the house file has it."""
        try:
            async with asyncio.timeout(_PATIENCE):
                is_there = self.readings[key].reachable or await self.link.is_available(entity)
        except (Failure, TimeoutError, *MALFORMED):
            return _unanswered()
        if not is_there:  # Home Assistant would answer "success" and do nothing.
            return say("The voice satellite is unreachable.")
        return await self._send(entity, speaking(text))

    async def _on_device(self, key: str, view: View, text: str) -> Message | None:
        device, reading = view.house.devices[key], view[key]
        action, situation = device.kind.action(ANNOUNCE), reading.situation(device)
        if action is None or situation is None:
            why = (reading.unknown or Unknown.NO_STATE).why()
            return say("I can't reach {device}: {why}.", device=device.called, why=why)
        verdict = action.decide(situation, Announcement(message=text))
        if isinstance(verdict, Refusal):
            return verdict.reason
        for call in filter(None, (verdict.first.call if verdict.first else None, verdict.call)):
            if fault := await self._send(device.entity, call):
                return fault
        return None

    async def _send(self, entity: str, call: Call) -> Message | None:
        """Why Home Assistant did not take it, or None if it did."""
        settings = self.readings.house.announcements
        ready = await voiced(call, entity, self.link, settings) if call.is_speech else call
        if isinstance(ready, Message):
            return ready
        try:
            async with asyncio.timeout(_PATIENCE):
                rejection = await self.link.call(entity, ready)
        except (Failure, TimeoutError, *MALFORMED):
            return _unanswered()
        if rejection is None:
            return None
        return reasons.home_assistant_said(rejection.message or rejection.code)


def _is_a_satellite(entity: str | None) -> bool:
    return entity is not None and entity.startswith("assist_satellite.")


def _unanswered() -> Message:
    return say("Home Assistant did not answer.")
