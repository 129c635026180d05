"""What Home Assistant last said of the house's names and places, kept for a start without it."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, ValidationError

from dobby.host.files import replace_file
from dobby.values.failures import Failure


class KnownPlace(BaseModel, frozen=True):
    """One of Home Assistant's areas or floors."""

    name: str
    aliases: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()  # Names that it had, and that the house file still uses.
    floor: str | None = None  # The id of an area's floor.
    level: int | None = None  # A floor's.


class KnownEntity(BaseModel, frozen=True):
    """What Home Assistant knows of a device's main entity."""

    name: str  # Made plain.
    aliases: tuple[str, ...] = ()
    makes: tuple[str, ...] = ()  # Words for its maker and its brand.
    area: str | None = None  # Its id.
    hidden: bool = False
    battery: str | None = None  # The battery's entity on the same hardware.
    registry_id: str | None = None


class Hold(BaseModel, frozen=True):
    """Something that a change in Home Assistant would show to a person, until an owner agrees."""

    person: str
    since: datetime


class DeviceHold(Hold, frozen=True):
    """A device that has come to be in one of a person's rooms."""

    device: str
    entity: str
    written_room: str | None  # An owner who writes another has decided where it is.


class RoomHold(Hold, frozen=True):
    """A name among a person's `rooms` that has come to mean another area."""

    name: str
    area: str


class Knowledge(BaseModel, frozen=True):
    """All that following Home Assistant adds to a house file, and all that it holds back."""

    entities: Mapping[str, KnownEntity] = {}
    areas: Mapping[str, KnownPlace] = {}
    floors: Mapping[str, KnownPlace] = {}
    device_holds: tuple[DeviceHold, ...] = ()
    room_holds: tuple[RoomHold, ...] = ()
    # By device: names that it had, which keep it out of the AI's trust windows.
    warning_names: Mapping[str, tuple[str, ...]] = {}

    @classmethod
    def load(cls, path: Path) -> "Knowledge | None":
        try:
            return cls.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            return None

    def save(self, path: Path) -> None:
        """A full disk must not stop a change from applying, so a failure leaves the older copy."""
        with suppress(Failure):
            replace_file(path, self.model_dump_json().encode())
