import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from uv import find_uv_bin

from tests.rig.process import dobby, serving

ROOT = Path(__file__).parent.parent.parent


@pytest.fixture
def installed(tmp_path):
    """`dobby` from a wheel built from the source archive, in an environment of its own."""

    def uv(*arguments):
        subprocess.run([find_uv_bin(), "--quiet", *arguments], check=True, cwd=tmp_path)

    uv("build", ROOT, "--out-dir", "dist", "--python", sys.executable)
    uv("venv", "env", "--python", sys.executable)
    wheel = next(tmp_path.glob("dist/*.whl"))
    uv("pip", "install", "--python", "env", "-c", ROOT / "constraints.txt", wheel)
    return tmp_path / "env/bin/dobby"


@pytest.mark.usefixtures("home_assistant")  # So that it is installed before the test's time starts.
async def test_the_wheel_runs_the_demo_twice_and_ctrl_c_leaves_nothing_behind(installed, tmp_path):
    demo, data = (tmp_path / "log", "demo"), ("--data", tmp_path / "data")
    options = {"program": [installed], "cwd": tmp_path, "start_new_session": True}
    elsewhere = {"DOBBY_DATABASE_URL": "postgresql:///a-real-house"}
    async with serving(*demo, *data, options=options, **elsewhere) as first:
        assert "HELD" in (await dobby("say", "coffee maker on", *data)).out
        assert "Confirmed" in (await dobby("say", "set downstairs to 72", *data)).out
        family = psutil.Process(first.pid).children(recursive=True)
        os.killpg(first.pid, signal.SIGINT)
        assert await first.wait() == 0
    assert len(family) > 2
    assert [process for process in family if process.is_running()] == []
    assert "Traceback" not in demo[0].read_text()

    async with serving(*demo, *data, options=options):
        assert "72°F" in (await dobby("say", "what is downstairs set to", *data)).out
    assert "/sign-in/" in demo[0].read_text()


async def test_the_demo_keeps_out_of_a_real_houses_data_folder(tmp_path):
    (tmp_path / "postgres").mkdir()
    assert "real house" in (await dobby("demo", "--data", tmp_path)).err
