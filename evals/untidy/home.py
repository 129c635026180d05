"""Booting an untidy house."""

import shutil
from contextlib import AbstractAsyncContextManager
from pathlib import Path

import yaml

from dobby.demo.home_assistant import Booted, pretend_home


def untidy_home(folder: Path, house: Path) -> AbstractAsyncContextManager[Booted]:
    """A real Home Assistant, with Assist, that has the devices in `house` and no others."""
    (home := folder / "home").mkdir()
    shutil.copyfile(house, home / "untidy.yaml")
    (plan := folder / "plan.json").write_text('{"rooms": {}, "floors": {}}')
    settings = yaml.safe_load(house.read_bytes())
    return pretend_home(
        home,
        *("--units", settings["units"], "--time-zone", settings["time_zone"]),
        *("--country", settings["country"], "--assist", "--plan", str(plan)),
        *("--furnish", str(Path(__file__).with_name("inside.py"))),
    )
