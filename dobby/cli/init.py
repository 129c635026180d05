"""`dobby init`: from a Home Assistant to a house file, by a few questions."""

import asyncio
import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from dobby.cli import questions
from dobby.cli.locations import Locations
from dobby.hass.discovery import discover
from dobby.hass.inventory import Inventory, take_inventory
from dobby.hass.link import ADMIN_WARNING
from dobby.hass.session import BadToken, HassEndpoint, Session
from dobby.host.files import replace_file
from dobby.host.folders import DataFolder
from dobby.host.network import own_address
from dobby.host.secrets import home_assistant_token
from dobby.house.adoption import FoundDevice, id_from
from dobby.house.file_warnings import clashes
from dobby.house.first_file import first_file
from dobby.house.parsing import parse_house
from dobby.house.sections import HomeAssistant
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.text import counted, first_problem, folded

_TOKEN_STEPS = """
Dobby needs a Home Assistant user of its own, who is not an administrator.
  1. Open {url}/config/person and add a person called Dobby.
  2. Turn on "Allow login", give a password, and leave "Administrator" off.
  3. In a private window, sign in as Dobby and open {url}/profile/security.
  4. Under "Long-lived access tokens", create one and copy it."""


@dataclass(frozen=True)
class Interview:
    """The questions of `dobby init`. Unless `ask`, each takes its usual answer."""

    locations: Locations
    ask: bool

    def run(self, url: str, authority: Path | None) -> None:
        path = self.locations.house
        if path.exists() and not (self.ask and questions.agree(f"{path} exists. Replace it?")):
            raise Failure(f"{path} exists, and was left as it is. Name another with --house.")
        endpoint, inventory = self._connect(self._address(url), authority and authority.absolute())
        head = self._head(endpoint, inventory)
        finds = self._choose(discover(inventory))
        text = first_file(head, finds)
        house = parse_house(text, str(path))
        self.locations.write_house(text)
        print(
            f"\nWrote {path}, with {counted(len(finds), 'device')} in"
            f" {counted(len(house.all_rooms), 'room')}."
        )
        for clash in clashes(house):
            print(f"Note: {clash}")
        if not self.locations.data.token.exists():
            print(
                "The token was not kept. Set DOBBY_HA_TOKEN again, or put it in"
                f" {self.locations.data.token}."
            )
        print(f"Start it with: {shlex.join(['dobby', 'run', *self._flags()])}")

    def _flags(self) -> list[str]:
        house, data = self.locations.house, self.locations.data
        own_data = ["--data", str(data.path)] if data != DataFolder.default() else []
        return [*(["--house", str(house)] if house != data.house else []), *own_data]

    def _address(self, url: str) -> str:
        while True:
            if not url and not self.ask:
                raise Failure("With --yes, give Home Assistant's address in --url.")
            given = url or questions.text(
                "Home Assistant's address", "http://homeassistant.local:8123"
            )
            try:
                pasted = given if "://" in given else f"http://{given}"
                return HomeAssistant(url=re.sub(r"(?<=[^/:])/.*", "", pasted)).url  # Of any page.
            except ValidationError as error:
                if url:
                    raise Failure(f"That cannot be used: {first_problem(error)}.") from None
                print(f"That cannot be used: {first_problem(error)}.")

    def _connect(self, url: str, authority: Path | None) -> tuple[HassEndpoint, Inventory]:
        try:
            endpoint = HassEndpoint(url, home_assistant_token(self.locations.data.token), authority)
        except Failure:
            if not self.ask:
                raise
        else:
            return endpoint, asyncio.run(_read_inventory(endpoint))
        print(_TOKEN_STEPS.format(url=url))
        for tries_left in (2, 1, 0):  # More could get this machine's address banned.
            endpoint = HassEndpoint(
                url, questions.secret("Paste the token (it will not show)"), authority
            )
            try:
                inventory = asyncio.run(_read_inventory(endpoint))
                break
            except BadToken:
                if not tries_left:
                    raise
                print("Home Assistant refused that token. Check that all of it was copied.")
        self.locations.data.make()
        replace_file(self.locations.data.token, f"{endpoint.token}\n".encode())
        print(f"The token is kept in {self.locations.data.token}, which only you can read.")
        return endpoint, inventory

    def _head(self, endpoint: HassEndpoint, inventory: Inventory) -> dict[str, Any]:
        name = questions.text("\nYour first name", "Owner")[:100] if self.ask else "Owner"
        web = {"listen": "127.0.0.1"}
        if self.ask and questions.agree("May phones on your network connect to Dobby?"):
            web = {"listen": "0.0.0.0"}
            if address := own_address():
                web["public_url"] = f"http://{address}:4000"
        return {
            "name": inventory.name or "Home",
            "units": inventory.config.scale.value,
            "home_assistant": {"url": endpoint.url}
            | ({"ca_file": str(endpoint.authority)} if endpoint.authority else {}),
            "web": web,
            "people": {id_from(name) or "owner": {"role": "owner", "name": name}},
        }

    def _choose(self, finds: list[FoundDevice]) -> list[FoundDevice]:
        chosen = [find for find in finds if not find.is_adopted_singly]
        if self.ask and chosen:
            chosen = questions.choose(chosen)
        for find in finds:
            if find.is_adopted_singly and not self.ask:
                print(
                    f"Left out {find.title}. {find.warning} An owner can add it by itself,"
                    " under Admin."
                )
            elif find.is_adopted_singly and questions.agree(
                f"{find.title}. {find.warning} Add it, as hands-only?"
            ):
                chosen.append(find)
        chosen = [find for find in finds if find in chosen]
        return _with_distinct_names(chosen) if self.ask else chosen


def _with_distinct_names(finds: list[FoundDevice]) -> list[FoundDevice]:
    taken, renamed = set(), []
    for find in finds:
        name = find.name
        if (folded(name), find.room) in taken:
            name = questions.text(
                f"There are two called {find.title}. A name for {find.entity}", name
            )[:100]
        taken.add((folded(name), find.room))
        renamed.append(find.model_copy(update={"name": name}))
    return renamed


async def _read_inventory(endpoint: HassEndpoint) -> Inventory:
    async with Session.open(endpoint, Clock()) as session:
        if (await session.ask("auth/current_user"))["is_admin"]:
            print(ADMIN_WARNING)
        return await take_inventory(session)
