"""Putting one sentence to Dobby or Assist, each time from the same state."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias
from uuid import uuid4

import pytest
import yaml

from dobby.app import App
from dobby.conversation.learning import Learner
from dobby.hass.inventory import Area, Inventory, Item
from dobby.hass.wire import Config
from dobby.house.adoption import adoption
from dobby.setup.suggestion import suggest
from dobby.understanding.intents import Confirm, Guess, WhichDevice
from dobby.values.reports import Report
from dobby.values.requests import Asker
from dobby.values.units import Scale
from evals.bench import HomeAssistant
from evals.crowd.labels import Sent
from evals.stage import Stage, staged
from evals.untidy.home import untidy_home
from tests.rig.offline import offline_house

_OWNER = Asker("owner", "Owner")


@dataclass(frozen=True)
class Heard:
    """What came of one sentence, and of a yes if the reply asked for one."""

    reply: str
    at_once: list[Sent]
    after_a_yes: list[Sent] = field(default_factory=list)
    is_a_guess: bool = False
    is_understood: bool = True


Speakers: TypeAlias = Mapping[str, Callable[[str], Awaitable[Heard]]]  # By who answers.


@dataclass(frozen=True)
class Setting:
    """The home's file as it was read, where the speaker stands, and whether Dobby guesses."""

    home: Mapping[str, Any]
    room: str
    has_encoder: bool

    def inventory(self) -> Inventory:
        scale = Scale.C if self.home["units"] == "metric" else Scale.F
        areas = {it["id"]: Area(it["name"], ()) for it in self.home["areas"]}
        items = [
            Item(
                entity=it["id"],
                name=it["name"],
                report=Report(str(it["state"]), it.get("attributes", {}), scale),
                registry_id=None,
                platform=None,
                hardware=None,
                hardware_name="",
                area=areas.get(it.get("area")),
            )
            for it in self.home["entities"]
        ]
        return Inventory("Home", Config(scale, self.home["time_zone"], running=True), items)

    def house(self, url: str) -> dict[str, Any]:
        """A house file with the devices that set-up would tick."""
        suggestion = suggest(self.inventory())
        return {
            "home_assistant": {"url": url},
            "units": suggestion.units.value,
            "encoder": {"enabled": self.has_encoder},
            "people": {_OWNER.person: {"role": "owner"}},
            **adoption(suggestion.ticked, each_was_agreed=True),
        }


def _recall_nothing(patch: pytest.MonkeyPatch) -> None:
    """Leave the phrasebook unread, so that no sentence gains from an earlier one."""
    patch.setattr(Learner, "recall", lambda *_arguments: None)


async def _ask_dobby(
    app: App, text: str, room: str, new_calls: Callable[[], Awaitable[list[Sent]]]
) -> Heard:
    app.dialogues.forget_all()
    reply = await app.pipeline.hear(_OWNER, text, room)
    asked, is_understood = app.dialogues.of(_OWNER).asked, reply.detail.get("understood", True)
    heard = Heard(str(reply.text), await new_calls(), is_understood=is_understood)
    is_yes_or_no = isinstance(asked, Guess | Confirm) or (
        isinstance(asked, WhichDevice) and len(asked.options) == 1
    )
    if heard.at_once or not is_yes_or_no:
        return heard
    await app.pipeline.hear(_OWNER, "yes", room)
    return replace(heard, after_a_yes=await new_calls(), is_a_guess=True)


@asynccontextmanager
async def offline(setting: Setting, folder: Path) -> AsyncIterator[Speakers]:
    """Dobby with no Home Assistant. It starts afresh after any sentence that it understood."""
    house = setting.house("http://localhost")
    reports = {item.entity: item.report for item in setting.inventory().items}
    async with AsyncExitStack() as stack:

        async def started() -> Any:
            await stack.aclose()
            patch = stack.enter_context(pytest.MonkeyPatch.context())
            return await stack.enter_async_context(
                offline_house(folder, patch, instead=house, reports=reports)
            )

        running = await started()

        async def new_calls() -> list[Sent]:
            await running.calls()
            sent, running.app.link.sent = running.app.link.sent, []
            return [Sent(entity, call.service, call.data) for entity, call in sent]

        async def dobby(text: str) -> Heard:
            nonlocal running
            heard = await _ask_dobby(running.app, text, setting.room, new_calls)
            if heard.is_understood or heard.is_a_guess:
                running = await started()
            return heard

        yield {"Dobby": dobby}


@asynccontextmanager
async def real(setting: Setting, folder: Path) -> AsyncIterator[Speakers]:
    """Dobby and Assist on one real Home Assistant, which tells of each call that it gets."""
    (home := folder / "home.yaml").write_text(yaml.safe_dump({"country": "GB", **setting.home}))
    async with (
        untidy_home(folder, home) as booted,
        staged(folder, booted, setting.house(booted.url), model_only=False) as stage,
        HomeAssistant.connected(booted.url, booted.admin_token) as listener,
    ):
        await listener.ask("subscribe_events", event_type="call_service")
        speakers = _RealSpeakers(stage, listener, setting.room)
        with pytest.MonkeyPatch.context() as patch:
            _recall_nothing(patch)
            yield {"Dobby": speakers.dobby, "Assist": speakers.assist}


class _RealSpeakers:
    def __init__(self, stage: Stage, listener: HomeAssistant, room: str) -> None:
        self._stage, self._listener, self._room = stage, listener, room

    async def dobby(self, text: str) -> Heard:
        return await self._put_back(
            await _ask_dobby(self._stage.running, text, self._room, self._dobbys_calls)
        )

    async def assist(self, text: str) -> Heard:
        response = await self._stage.assist(text, self._room, uuid4().hex)
        heard = Heard(response.text, await self._new_calls(), is_understood=response.understood)
        return await self._put_back(heard)

    async def _put_back(self, heard: Heard) -> Heard:
        if heard.at_once or heard.after_a_yes:
            await self._stage.settled()
            await self._stage.service("untidy", "reset", {})
            await self._stage.settled()
        return heard

    async def _dobbys_calls(self) -> list[Sent]:
        await self._stage.settled()
        return await self._new_calls()

    async def _new_calls(self) -> list[Sent]:
        """Every earlier event arrives before the answer to a ping."""
        ping, calls = await self._listener.send("ping"), []
        while (message := await self._listener.socket.receive_json())["id"] != ping:
            event = message["event"]["data"]
            named = (data := event["service_data"]).pop("entity_id", [])
            entities = [named] if isinstance(named, str) else named
            calls += [Sent(entity, event["service"], data) for entity in entities]
        return calls
