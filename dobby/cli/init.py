"""`dobby init`: from a Home Assistant to a house file, by a few questions."""

import asyncio
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from dobby.cli import encoder_fetch, questions
from dobby.cli.locations import Locations
from dobby.hass.discovery import discover
from dobby.hass.inventory import Inventory, take_inventory
from dobby.hass.link import ADMIN_WARNING
from dobby.hass.session import BadToken, HassEndpoint, Session
from dobby.host.files import replace_file
from dobby.host.folders import DataFolder
from dobby.host.network import own_address
from dobby.host.secrets import home_assistant_token
from dobby.house.adoption import FoundDevice
from dobby.house.file_warnings import clashes
from dobby.house.first_file import first_file
from dobby.house.parsing import parse_house
from dobby.house.sections import HomeAssistant
from dobby.setup.house_text import house_text
from dobby.setup.people import OWNER, with_owner
from dobby.setup.suggestion import Suggestion, suggest
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.text import counted, first_problem, listing

_THIS_MACHINE = {"listen": "127.0.0.1"}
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
    takes_everything: bool = False  # Every recognised device, under Home Assistant's own name.
    download: bool = True

    def run(self, url: str, authority: Path | None) -> None:
        path = self.locations.house
        if path.exists() and not (self.ask and questions.agree(f"{path} exists. Replace it?")):
            raise Failure(f"{path} exists, and was left as it is. Name another with --house.")
        endpoint, inventory = self._connect(self._address(url), authority and authority.absolute())
        write = _everything if self.takes_everything else self._suggested
        text = write(endpoint, inventory)
        house = parse_house(text, str(path))
        self.locations.write_house(text)
        areas = {inventory.by_entity[it.entity].area for it in house.devices.values()}
        print(
            f"\nWrote {path}, with {counted(len(house.devices), 'device')} in"
            f" {counted(len(areas - {None}), 'room')}."
        )
        for clash in clashes(house) if self.takes_everything else ():
            print(f"Note: {clash}")
        if not self.locations.data.token.exists():
            print(
                "The token was not kept. Set DOBBY_HA_TOKEN again, or put it in"
                f" {self.locations.data.token}."
            )
        if self.download:
            asyncio.run(encoder_fetch.fetch_or_say_why_not(self.locations.data))
        print(f"Start it with: {shlex.join(['dobby', 'run', *self._flags()])}")

    def _flags(self) -> list[str]:
        house, data = self.locations.house, self.locations.data
        own_data = ["--data", str(data.path)] if data != DataFolder.default() else []
        return [*(["--house", str(house)] if house != data.house else []), *own_data]

    def _address(self, url: str) -> str:
        while True:
            if not url and not self.ask:
                raise Failure("With --yes or --suggested, give Home Assistant's address in --url.")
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

    def _suggested(self, endpoint: HassEndpoint, inventory: Inventory) -> bytes:
        suggestion = suggest(inventory)
        people, web, chosen = suggestion.people, _THIS_MACHINE, suggestion.ticked
        if self.ask:
            people = with_owner(people, questions.text("\nYour first name", people[0].name)[:100])
            web = _ask_about_phones()
            chosen = _ask_about_devices(suggestion)
        if others := [it.name for it in people[1:]]:
            print(f"\nAdded as adults: {listing(others)}. Change a child's role under Admin.")
        if rest := len(suggestion.devices) - len(chosen):
            print(f"\nLeft out {counted(rest, 'more device')}. Admin lists each, with the reason.")
        return house_text(
            suggestion, home_assistant=_section(endpoint), web=web, people=people, devices=chosen
        )


def _section(endpoint: HassEndpoint) -> dict[str, str]:
    authority = {"ca_file": str(endpoint.authority)} if endpoint.authority else {}
    return {"url": endpoint.url, **authority}


def _everything(endpoint: HassEndpoint, inventory: Inventory) -> bytes:
    head = {
        "name": inventory.name or "Home",
        "language": inventory.config.language,
        "units": inventory.config.scale.value,
        "home_assistant": _section(endpoint),
        "web": _THIS_MACHINE,
        "people": {OWNER: {"role": "owner", "name": "Owner"}},
    }
    finds = discover(inventory)
    for find in finds:
        if find.is_adopted_singly:
            print(
                f"Left out {find.title}. {find.warning} An owner can add it by itself, under Admin."
            )
    return first_file(head, [find for find in finds if not find.is_adopted_singly])


def _ask_about_phones() -> dict[str, str]:
    if not questions.agree("May phones on your network connect to Dobby?"):
        return _THIS_MACHINE
    address = own_address()
    return {"listen": "0.0.0.0"} | ({"public_url": f"http://{address}:4000"} if address else {})


def _ask_about_devices(suggestion: Suggestion) -> list[FoundDevice]:
    """Scripts and buttons are left for Admin, since a house may have hundreds."""
    ticked = suggestion.ticked
    chosen = {it.entity for it in questions.choose(ticked)} if ticked else set()
    for device in suggestion.devices:
        find = device.found
        is_a_relay = find.beside and not find.is_opaque and not device.is_clutter
        if is_a_relay and questions.agree(f"{find.title}. {find.warning} Add it, as hands-only?"):
            chosen.add(find.entity)
    return [it.found for it in suggestion.devices if it.found.entity in chosen]


async def _read_inventory(endpoint: HassEndpoint) -> Inventory:
    async with Session.open(endpoint, Clock()) as session:
        if (await session.ask("auth/current_user"))["is_admin"]:
            print(ADMIN_WARNING)
        return await take_inventory(session)
