"""A pretend text-to-speech engine and a pretend voice satellite. Neither makes a sound."""

import asyncio
from typing import Any, ClassVar

from homeassistant.components import assist_satellite, tts
from homeassistant.exceptions import HomeAssistantError

from pretend_entity import Pretend


class Voice(Pretend, tts.TextToSpeechEntity):
    """An engine. A pretend speaker never fetches its sound."""

    usual: ClassVar = {"default_language": "en", "supported_languages": ["en", "de"]}

    async def async_get_tts_audio(self, *_request: Any, **_options: Any) -> tuple[str, bytes]:
        return "mp3", b""


class Satellite(Pretend, assist_satellite.AssistSatelliteEntity):
    """It `takes` a while to speak, and keeps what it `said`."""

    usual: ClassVar = {"features": ["ANNOUNCE"], "said": [], "takes": 0.2}

    async def _resolve_announcement_media_id(self, message: str, *_: Any, **__: Any) -> Any:
        """The real one needs an Assist pipeline, and ffmpeg to convert its sound."""
        return assist_satellite.AssistSatelliteAnnouncement(message, "", "", None, "tts")

    async def async_announce(self, announcement: Any) -> None:
        if self.now["fault"] == "refuses":
            raise HomeAssistantError("The device is busy and turned the command down")
        self.now["said"] = [*self.now["said"][-20:], announcement.message]
        await asyncio.sleep(self.now["takes"])

    def async_get_configuration(self) -> Any:
        return assist_satellite.AssistSatelliteConfiguration([], [], 0)

    async def async_set_configuration(self, config: Any) -> None:
        """It has no wake word to set."""

    def on_pipeline_event(self, event: Any) -> None:
        """Nobody speaks to it."""
