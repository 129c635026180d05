import json
import sys

import pytest

from tests.rig.house import ROOT


class Pretend:
    def __init__(self, folder, **settings):
        folder.mkdir()
        self.folder = folder
        self.settings = {
            "purpose": f"the {folder.name}",
            "command": [sys.executable, str(ROOT / "tests/rig/outside_server.py"), str(folder)],
            "people": ["alex", "robin"],
            **settings,
        }
        self.behaviour = {"tools": dict.fromkeys(("get", "add", "erase", "run"), "Does it.")}
        self.behave(answer="The boiler takes 3 bar.")

    def behave(self, **changes):
        self.behaviour |= changes
        (self.folder / "behaviour.json").write_text(json.dumps(self.behaviour))

    @property
    def calls(self):
        path = self.folder / "calls"
        return list(map(json.loads, path.read_text().splitlines())) if path.exists() else []


@pytest.fixture
def notes(tmp_path):
    return Pretend(tmp_path / "notes", read=["get"], write=["add"], destructive=["erase"])


@pytest.fixture
def web(tmp_path):
    return Pretend(tmp_path / "web", read=["get"], write=["add"], web=True)


@pytest.fixture
def start(idle, model, notes, web):
    def starting(preset="act", **more):
        outside = {"notes": notes.settings, "web": web.settings}
        return idle.start(model=model.settings(preset, **more), outside=outside)

    return starting
