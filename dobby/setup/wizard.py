"""Setting a house up in a browser, from the first press to the house file."""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dobby.hass.inventory import take_inventory
from dobby.hass.session import BadToken, HassEndpoint, Session, Unreachable
from dobby.hass.users import administrators
from dobby.host.files import replace_file
from dobby.host.folders import DataFolder
from dobby.host.secrets import home_assistant_token, token_in_environment
from dobby.house.parsing import parse_house
from dobby.record.credentials import digest
from dobby.setup.connection import address_in, authority_in, explained, token_in
from dobby.setup.draft import Browser, Draft
from dobby.setup.fields import WrongField
from dobby.setup.house_text import house_text
from dobby.setup.links import SetUpLinks
from dobby.setup.people_step import PeopleStep
from dobby.setup.rooms_step import RoomsStep
from dobby.setup.suggestion import Suggestion, suggest
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.tasks import Once, in_thread
from dobby.values.text import scrub
from dobby.wording import Message, say

_LOOK_EVERY = 0.25  # Seconds.
_BROWSER_FOLLOWS_WITHIN = 5
_ADMINISTRATORS_KEPT_FOR = 10
_TOKEN_REFUSED = say("Home Assistant refused Dobby's token, so Dobby has not tried it again.")


class NotConnected(Failure):
    """Home Assistant has not been read. `Wizard.attempt` says why, if it was tried."""


@dataclass
class Attempt:
    """The last try at connecting, as the first step shows it."""

    url: str
    ca_file: str
    errors: dict[str, Message] = field(default_factory=dict)  # By field.
    is_admin: bool = False


@dataclass(frozen=True)
class Survey:
    """What Home Assistant has."""

    suggestion: Suggestion
    phones: Mapping[str, str]  # Each one's name, by its notify target.
    names: Mapping[str, str]  # By entity, as Home Assistant has them.
    is_admin: bool


class Wizard:
    """One house's set-up. With `known`, the address and the token are not asked for."""

    def __init__(
        self,
        *,
        data: DataFolder,
        write_house: Callable[[bytes], None],
        port: int,
        clock: Clock,
        known: HassEndpoint | None = None,
    ) -> None:
        self.port = port
        self.asks_for_address = known is None
        self.draft = Draft.load(data)
        self.attempt = Attempt(self.draft.tried_url, self.draft.ca_file)
        self.waiting_page_shown = asyncio.Event()
        self._data = data
        self._write_house = write_house
        self._clock = clock
        self._known = known
        self._links = SetUpLinks(data)
        self._survey: Survey | None = None
        self._surveying: Once[Survey] = Once()
        self._administrators: tuple[float, set[str]] | None = None  # And when they were read.
        self._connecting = asyncio.Lock()
        self._untried_token = ""  # Pasted beside an address that did not work. Never on disk.
        if known:  # It may be a new token, and no step could say so.
            self.draft.is_token_refused = False
        if self.draft.is_finished:  # The house file was removed before it ever ran.
            self.draft.is_finished = False
            self.save()

    def save(self) -> None:
        self.draft.save(self._data)

    def is_open(self, link: str) -> bool:
        return not self.is_finished and self._links.is_open(link, self._clock.now())

    def claim(self, link: str, user_agent: str) -> str | None:
        """Trade a link for a cookie. Any browser that had one before is shut out."""
        if not self.is_open(link):
            return None
        cookie = secrets.token_urlsafe(32)
        label = "".join(filter(str.isprintable, user_agent))[:200]
        self.draft.browser = Browser(cookie_hash=digest(cookie).hex(), label=label)
        self.save()
        self._links.spend_all()
        self._untried_token = ""
        return cookie

    def is_claimed_by(self, cookie: str) -> bool:
        browser = self.draft.browser
        return bool(browser and secrets.compare_digest(browser.cookie_hash, digest(cookie).hex()))

    async def is_an_administrator(self, user: str) -> bool:
        """Whether Home Assistant says so. No header of ingress does."""
        async with self._connecting:
            now, kept = self._clock.steady(), self._administrators
            if not kept or now - kept[0] > _ADMINISTRATORS_KEPT_FOR:
                kept = self._administrators = now, await self._read_administrators()
        return user in kept[1]

    async def _read_administrators(self) -> set[str]:
        if self.draft.is_token_refused:
            raise NotConnected(_TOKEN_REFUSED)
        try:
            async with Session.open(self._endpoint(), self._clock) as session:
                return await administrators(session)
        except Failure as failure:
            self.draft.is_token_refused = isinstance(failure, BadToken)
            raise NotConnected(failure.message) from None

    def continue_as(self, user: str) -> None:
        """Make this user of Home Assistant the owner-to-be. Another's “This is me” is dropped."""
        if self.draft.ha_user != user and not self.is_finished:
            self.draft.ha_user, self.draft.me = user, None
            self.save()

    @property
    def language(self) -> str | None:
        """The code of Home Assistant's, once it has been read."""
        return self._survey.suggestion.language if self._survey else None

    @property
    def token_is_fixed(self) -> bool:
        """Whether it is in the environment, where it would win over any that is pasted."""
        return bool(token_in_environment())

    @property
    def has_token(self) -> bool:
        is_kept = self._data.token.exists() and not self.draft.is_token_refused
        return bool(self._untried_token) or is_kept

    async def connect(self, url: str, token: str, ca_file: str) -> None:
        """Try what was typed, once. `attempt` then says how it went."""
        async with self._connecting:
            attempt = Attempt("", scrub(ca_file, 4096))
            pasted = self._untried_token = token_in(token) or self._untried_token
            try:
                attempt.url = address_in(url)
                authority = authority_in(attempt.ca_file)
                endpoint = HassEndpoint(attempt.url, self._token_for(attempt.url), authority)
                survey = await self._read(endpoint)
            except WrongField as wrong:
                attempt.errors[wrong.field] = wrong.message
                if wrong.field == "token":
                    self._untried_token = ""
            else:
                self._keep(endpoint, is_pasted=bool(pasted))
                self._survey, attempt.is_admin = survey, survey.is_admin
            self.attempt, self.draft.tried_url = attempt, attempt.url
            self.save()

    def _token_for(self, url: str) -> str:
        if token := token_in_environment() or self._untried_token:
            return token
        if self.draft.url not in ("", url):  # A kept token goes only where it was accepted.
            raise WrongField("token", say("The address has changed, so paste the token again."))
        if self.has_token:
            with suppress(Failure):
                return home_assistant_token(self._data.token)
        raise WrongField("token", say("Paste a token. The steps below say how to get one."))

    def _keep(self, endpoint: HassEndpoint, *, is_pasted: bool) -> None:
        if is_pasted and not self.token_is_fixed:
            replace_file(self._data.token, f"{endpoint.token}\n".encode())
        self._untried_token = ""
        self.draft.url, self.draft.ca_file = endpoint.url, str(endpoint.authority or "")
        self.draft.is_token_refused = False

    async def _read(self, endpoint: HassEndpoint) -> Survey:
        try:
            async with Session.open(endpoint, self._clock) as session:
                user = await session.ask("auth/current_user")
                inventory = await take_inventory(session)
        except (BadToken, Unreachable) as failure:
            if isinstance(failure, BadToken) and self._is_in_use(endpoint.token):
                self.draft.is_token_refused, self._survey = True, None
                self.save()
            raise explained(failure, endpoint) from None
        except Failure as failure:
            raise WrongField("url", failure.message) from None
        phones = {
            target: inventory.by_hardware[hardware][0].hardware_name or target
            for hardware, target in inventory.phones.items()
        }
        names = {item.entity: item.name for item in inventory.items}
        suggestion = await in_thread(suggest, inventory)
        return Survey(suggestion, phones, names, bool(user.get("is_admin")))

    def _is_in_use(self, token: str) -> bool:
        with suppress(Failure):
            return token == self._endpoint().token
        return False

    def _endpoint(self) -> HassEndpoint:
        authority = Path(self.draft.ca_file) if self.draft.ca_file else None
        return self._known or HassEndpoint(
            self.draft.url, home_assistant_token(self._data.token), authority
        )

    async def survey(self) -> Survey:
        """Return what Home Assistant has. After a restart, it is read again."""
        if not self._survey:
            self._survey = await self._surveying.do(None, self._read_again)
        return self._survey

    async def _read_again(self) -> Survey:
        if self.draft.is_token_refused:
            self.attempt.errors.setdefault("token", _TOKEN_REFUSED)
            raise NotConnected(_TOKEN_REFUSED)
        if not (self._known or self.draft.url):
            raise NotConnected(say("Connect to Home Assistant first."))
        self.attempt = Attempt(self.draft.url, self.draft.ca_file)
        try:
            return await self._read(self._endpoint())
        except Failure as failure:
            at_fault = failure.field if isinstance(failure, WrongField) else "token"
            self.attempt.errors[at_fault] = failure.message
            raise NotConnected(failure.message) from None

    async def people_step(self) -> PeopleStep:
        survey = await self.survey()
        return PeopleStep(survey.suggestion, survey.phones, self.draft)

    async def rooms_step(self) -> RoomsStep:
        return RoomsStep((await self.survey()).suggestion, self.draft)

    @property
    def is_finished(self) -> bool:
        """Whether there is a house file, from here or from `dobby init`."""
        return self._data.house.exists()

    async def finish(self, web: Mapping[str, str]) -> None:
        """Write the house file, with `web` as that section of it."""
        suggestion, endpoint = (await self.survey()).suggestion, self._endpoint()
        people, rooms = await self.people_step(), await self.rooms_step()
        authority = {"ca_file": str(endpoint.authority)} if endpoint.authority else {}
        text = house_text(
            suggestion,
            home_assistant={"url": endpoint.url, **authority},
            web=web,
            people=people.people(),
            devices=rooms.chosen(),
        )
        await in_thread(parse_house, text, self._data.house.name)
        if self.is_finished:
            return
        self.draft.is_finished = True
        self.save()  # First, so that a crash in between still leaves the owner signed in.
        try:
            self._write_house(text)
        except Failure:
            self.draft.is_finished = False
            self.save()
            raise

    async def house_written(self) -> None:
        """Return once there is a house file, and the browser has a page to wait on."""
        while not self.is_finished:
            await self._clock.sleep(_LOOK_EVERY)
        if self.draft.is_finished:
            await self._clock.sleep(_BROWSER_FOLLOWS_WITHIN, self.waiting_page_shown)
