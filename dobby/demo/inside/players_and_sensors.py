"""Pretend players, lists and whatever only reports."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any, ClassVar
from uuid import uuid4

from homeassistant.components import (
    binary_sensor,
    calendar,
    event,
    media_player,
    sensor,
    todo,
    weather,
)
from homeassistant.util import dt
from yarl import URL

from pretend_entity import Pretend, to_step

_TRACKS = ("Morning Jazz", "Rainy Day Piano", "Kitchen Disco")
_PLAYS = media_player.MediaPlayerEntityFeature(
    1 | 4 | 8 | 16 | 32 | 128 | 256 | 512 | 2048 | 4096 | 16384 | 1048576 | 4194304
)


class Player(Pretend, media_player.MediaPlayerEntity):
    """A speaker or a television."""

    usual: ClassVar = {
        "state": "paused",
        "volume_level": 0.3,
        "is_volume_muted": False,
        "media_title": _TRACKS[0],
        "media_track": 1,
        "source": "Radio",
        "said": [],
        "source_list": ["Radio", "HDMI 1"],
        "features": [it.name for it in _PLAYS],
    }

    def rounded(self, name: str, value: Any) -> Any:
        return to_step(value, 1 / 15) if name == "volume_level" else value

    def one_off(self, name: str, value: Any) -> Any:
        return max(0, value - 0.01) if name == "volume_level" else value

    def as_on_or_off(self, name: str, value: Any) -> Any:
        if name == "state":
            return "off" if value == "off" else "on"
        return (
            None if name in ("source", "volume_level", "is_volume_muted", "media_title") else value
        )

    async def async_turn_on(self) -> None:
        self.obey(state="idle" if self.now["state"] == "off" else self.now["state"])

    async def async_turn_off(self) -> None:
        self.obey(state="off")

    async def async_media_play(self) -> None:
        self.obey(state="playing")

    async def async_media_pause(self) -> None:
        self.obey(state="paused")

    async def async_media_stop(self) -> None:
        self.obey(state="idle")

    async def async_media_next_track(self, by: int = 1) -> None:
        at = _TRACKS.index(title) if (title := self.now["media_title"]) in _TRACKS else 0
        track = (self.now["media_track"] or 1) + by
        self.obey(media_title=_TRACKS[(at + by) % len(_TRACKS)], media_track=track)

    async def async_media_previous_track(self) -> None:
        await self.async_media_next_track(-1)

    async def async_set_volume_level(self, volume: float) -> None:
        self.obey(volume_level=volume)

    async def async_volume_up(self, by: float = 0.04) -> None:
        self.obey(volume_level=min(1, max(0, self.now["volume_level"] + by)))

    async def async_volume_down(self) -> None:
        await self.async_volume_up(-0.04)

    async def async_mute_volume(self, mute: bool) -> None:
        self.obey(is_volume_muted=mute)

    async def async_select_source(self, source: str) -> None:
        self.obey(source=source)

    async def async_search_media(self, query: Any) -> Any:
        words = set(query.search_query.casefold().split())
        about = {
            "media_class": "track",
            "media_content_type": "music",
            "can_play": True,
            "can_expand": False,
        }
        return media_player.SearchMedia(
            result=[
                media_player.BrowseMedia(media_content_id=title, title=title, **about)
                for title in _TRACKS
                if not words.isdisjoint(title.casefold().split())
            ]
        )

    async def async_play_media(self, media_id: str, announce: bool = False, **_: Any) -> None:
        if announce:  # Over whatever it is playing, so no report shows it.
            self.obey(said=[*self.now["said"][-20:], URL(media_id).query["message"]])
        else:
            self.obey(state="playing", media_title=media_id)


class List(Pretend, todo.TodoListEntity):
    """A to-do list."""

    usual: ClassVar = {"listed": [["1", "Milk", "needs_action"], ["2", "Apples", "needs_action"]]}
    _attr_supported_features = todo.TodoListEntityFeature(1 | 2 | 4)

    @property
    def todo_items(self) -> list[Any]:
        return [
            todo.TodoItem(summary, uid, status) for uid, summary, status in self.shown["listed"]
        ]

    async def async_create_todo_item(self, item: Any) -> None:
        await self.async_update_todo_item(replace(item, uid=uuid4().hex))

    async def async_update_todo_item(self, item: Any) -> None:
        others = [it for it in self.now["listed"] if it[0] != item.uid]
        self.obey(listed=[*others, [item.uid, item.summary, item.status]])

    async def async_delete_todo_items(self, uids: list[str]) -> None:
        self.obey(listed=[it for it in self.now["listed"] if it[0] not in uids])


class Binary(Pretend, binary_sensor.BinarySensorEntity):
    """A sensor that is on or off."""

    usual: ClassVar = {"is_on": False}


class Gauge(Pretend, sensor.SensorEntity):
    """A sensor with a value."""

    def __init__(
        self,
        entity_id: str,
        value: object = None,
        kind: str | None = None,
        unit: str | None = None,
        **own: Any,
    ) -> None:
        given = {"native_value": value, "device_class": kind, "native_unit_of_measurement": unit}
        super().__init__(entity_id, **given | own)


class Doorbell(Pretend, event.EventEntity):
    """A doorbell, which reports each ring as an event."""

    usual: ClassVar = {"device_class": "doorbell", "event_types": ["ring"]}


class Weather(Pretend, weather.WeatherEntity):
    """The weather and its forecast."""

    usual: ClassVar = {
        "condition": "partlycloudy",
        "native_temperature": 43,
        "native_temperature_unit": "°F",
        "humidity": 71,
    }
    _attr_supported_features = weather.WeatherEntityFeature.FORECAST_DAILY

    async def async_forecast_daily(self) -> list[dict[str, Any]]:
        noon = dt.start_of_local_day() + timedelta(hours=12)
        return [
            {
                "datetime": (noon + timedelta(days=day)).isoformat(),
                "condition": ("partlycloudy", "rainy", "sunny")[day % 3],
                "native_temperature": 48 + day,
                "native_templow": 36 + day,
                "precipitation_probability": (10, 80, 0)[day % 3],
            }
            for day in range(7)
        ]


class Calendar(Pretend, calendar.CalendarEntity):
    """A calendar of events."""

    usual: ClassVar = {"events": None}

    def _events(self) -> list[Any]:
        if self.now["events"] is None:
            start = dt.start_of_local_day() + timedelta(days=1, hours=16)
            return [calendar.CalendarEvent(start, start + timedelta(hours=1), "Swimming lesson")]
        return [
            calendar.CalendarEvent(
                **it
                | {
                    end: (date if len(it[end]) == 10 else datetime).fromisoformat(it[end])
                    for end in ("start", "end")
                }
            )
            for it in self.now["events"]
        ]

    @property
    def event(self) -> Any:
        return next((it for it in self._events() if it.end_datetime_local > dt.now()), None)

    async def async_get_events(self, _hass: object, start: datetime, end: datetime) -> list[Any]:
        return [
            it
            for it in self._events()
            if it.start_datetime_local < end and it.end_datetime_local > start
        ]
