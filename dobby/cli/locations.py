"""Which house file and which data folder a command means."""

import os
from dataclasses import dataclass
from pathlib import Path

from dotenv import load_dotenv

from dobby.host.files import replace_file
from dobby.host.folders import DataFolder
from dobby.host.ownership import give_to_owner_of, make_folder
from dobby.house.knowledge import Knowledge
from dobby.house.merging import merged
from dobby.house.model import House
from dobby.house.parsing import load_house


@dataclass(frozen=True)
class Locations:
    """A house file and a data folder."""

    house: Path
    data: DataFolder

    @classmethod
    def given(cls, house: Path | None, data: Path | None) -> "Locations":
        folder = DataFolder(data.absolute()) if data else DataFolder.default()
        if folder.environment.is_file():  # So that a shell means the same record as the service.
            load_dotenv(folder.environment, interpolate=False)
        return cls(house or (folder.house if folder.house.exists() else Path("house.yaml")), folder)

    @classmethod
    def in_use(cls, house: Path | None, data: Path | None) -> "Locations":
        """For commands about a daemon: the one that last ran, or the demo if only that is up."""
        locations, demo = cls.given(house, data), DataFolder.default(demo=True)
        if data is None and demo.is_claimed() and not locations.data.is_claimed():
            locations = cls.given(house, demo.path)
        daemon = locations.data.daemon()
        return cls(daemon.house, locations.data) if daemon and house is None else locations

    def running_house(self) -> House:
        """The house as the daemon has it: the file, with what Home Assistant last said."""
        return merged(load_house(self.house), Knowledge.load(self.data.knowledge))

    @property
    def has_no_house(self) -> bool:
        """A link to a file that is missing still counts as a house file."""
        return not (os.path.lexists(self.house) or os.path.lexists(self.data.house))

    def write_house(self, content: bytes) -> None:
        """A new house file belongs to the data folder's owner, wherever root puts it."""
        self.data.make()
        make_folder(self.house.parent)
        is_new = not os.path.lexists(self.house)
        replace_file(self.house, content)
        if is_new:
            give_to_owner_of(self.data.path, self.house)
