"""The add-on, under a stand-in Supervisor."""

import json
import os
import re
import shlex
import signal
import socket
import zipfile
from contextlib import asynccontextmanager, suppress

import psutil
import pytest
import yaml

from dobby.cli.add_on import record_copy
from dobby.cli.add_on.options import Options
from dobby.cli.add_on.start import Network, run_house
from dobby.cli.add_on.supervisor_api import SupervisorApi
from dobby.cli.add_on.voice_offer import VoiceOffer
from dobby.hass.session import BadToken, HassEndpoint, Session
from dobby.host.folders import DataFolder
from dobby.host.secrets import child_environment
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.tasks import Tasks
from tests.record.test_backups import STORED
from tests.rig.forked import fork
from tests.rig.forms import Page
from tests.rig.house import bare_house, eventually
from tests.rig.process import dobby, environment, spawn
from tests.rig.supervisor import MANIFEST, StandInSupervisor, carry


@pytest.fixture
async def supervisor(world):
    async with StandInSupervisor(world.booted).running() as supervisor:
        yield supervisor


class Machine:
    """The add-on's two folders and its log, as one machine's Supervisor keeps them."""

    def __init__(self, folder, supervisor, http, **options):
        self.supervisor, self.http, self.log = supervisor, http, folder / "log"
        self.data, self.config = folder / "data" / supervisor.slug, folder / supervisor.slug
        self.data.mkdir(parents=True)
        self.config.mkdir()
        (self.data / "options.json").write_text(json.dumps(MANIFEST["options"] | options))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.variables = {"SUPERVISOR_TOKEN": supervisor.token, "HASSIO_TOKEN": supervisor.token}
        self.folders = ("--data", self.data, "--config", self.config)
        self.start = (
            *("add-on", "run", "--supervisor", supervisor.url, *self.folders),
            *("--ingress-peer", "127.0.0.1", "--voice-peer", "127.0.0.1"),
            *("--ingress-port", self.port, "--port", 0),
        )

    @asynccontextmanager
    async def running(self, *, afresh=False):
        """A fork is quicker. `afresh` starts Python too, as the add-on's container does."""
        with self.log.open("wb") as output:
            if afresh:
                self.process = await spawn(self.start, self.variables, stdout=output, stderr=output)
            else:
                variables = environment(**self.variables)
                self.process = await fork(self.start, variables, stdout=self.log, stderr=self.log)
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                self.process.send_signal(signal.SIGTERM)
            await self.process.wait()
        assert self.process.returncode == 0, self.log.read_text()
        assert "Traceback" not in self.log.read_text()

    async def logs(self, words):
        def is_there():
            assert self.process.returncode is None, self.log.read_text()
            return words in self.log.read_text()

        await eventually(is_there, patience=120)

    async def ask(self, user, path, method="GET", **body):
        """Return the status and the text of a request that came through ingress."""
        headers = {"X-Ingress-Path": "/api/hassio_ingress/abc", "X-Remote-User-Id": user}
        url = f"http://127.0.0.1:{self.port}{path}"
        async with self.http.request(
            method, url, headers=headers, allow_redirects=False, **body
        ) as answer:
            return answer.status, await answer.text()

    async def before_a_backup(self):
        program, *arguments = shlex.split(MANIFEST["backup_pre"])
        finished = await dobby(*arguments, *self.folders, **self.variables)
        assert (program, finished.code) == ("dobby", 0), finished

    def restore_from(self, other):
        carry(other.data, self.data)
        carry(other.config, self.config)

    def contents(self):
        """Every file that a backup could hold, and what is inside each zip."""
        for path in (*self.data.rglob("*"), *self.config.rglob("*")):
            if path.suffix == ".zip":
                with zipfile.ZipFile(path) as archive:
                    yield from map(archive.read, archive.namelist())
            elif path.is_file():
                yield path.read_bytes()


async def user_of(url, token):
    async with Session.open(HassEndpoint(url, token), Clock()) as session:
        return (await session.ask("auth/current_user"))["id"]


async def test_from_the_first_start_to_a_restore_on_another_machine(
    supervisor, http, hub, tmp_path
):
    booted = supervisor.booted
    owner, other = [await user_of(booted.url, it) for it in (booted.admin_token, booted.token)]
    first, hot, cold = (Machine(tmp_path / it, supervisor, http) for it in ("a", "hot", "cold"))
    async with first.running(afresh=True):
        await first.logs("There is no house yet.")
        await first.before_a_backup()  # Home Assistant's backup must not fail during set-up.
        assert (await first.ask(other, "/set-up/people"))[0] == 403
        me = {"me": "added-1", "name.added-1": "Kim"}  # This user is no person in Home Assistant.
        for step, typed in (("people", me), ("rooms", {}), ("start", {})):
            status, text = await first.ask(owner, path := f"/set-up/{step}")
            assert status == 200, text
            fields = Page(path, text).forms[0].filled(typed)
            status, text = await first.ask(owner, path, "POST", data=fields)
            assert status == 303, text
        await first.ask(owner, "/set-up/done", "HEAD")
        await first.logs("Dobby is running")
        house = yaml.safe_load((first.config / "house.yaml").read_text())
        assert house["voice"] == {"role": "child", "allow": ["127.0.0.1"]}
        assert list((await eventually(lambda: supervisor.offers)).values()) == [
            {"service": "wyoming", "config": {"uri": f"tcp://{supervisor.hostname}:10500"}}
        ]

        await first.logs("Fetched the encoder")
        pages = {it: (await first.ask(owner, it))[1] for it in ("/", "/admin", "/admin/doctor")}
        assert f"Dobby {MANIFEST['version']}" in pages["/admin"]
        assert "The Supervisor gives the add-on its own." in pages["/admin/doctor"]
        children = psutil.Process(first.process.pid).children()
        inherited = [str(it.environ()) for it in children]
        assert inherited

        await first.ask(owner, "/api/messages", "POST", json={"text": "before the backup"})
        await first.before_a_backup()
        hot.restore_from(first)
        await first.ask(owner, "/api/messages", "POST", json={"text": "after the backup"})
    cold.restore_from(first)

    assert "administrator" not in first.log.read_text()
    assert not any(supervisor.token in it for it in (*pages.values(), *inherited))
    assert not any(supervisor.token.encode() in it for it in first.contents())
    assert supervisor.token not in first.log.read_text()
    assert not list(hot.data.rglob("PG_VERSION"))
    assert list(hot.data.rglob("*.onnx"))

    # After a restore, Home Assistant is often the last to come back.
    supervisor.core_is_up = supervisor.api_is_up = False
    async with hot.running(), cold.running():
        for machine, has_the_later in ((hot, False), (cold, True)):
            await machine.logs("Dobby is running")
            assert (await machine.ask(owner, "/healthz"))[0] == 503
            assert (await machine.ask(owner, "/livez"))[0] == 200
            _, thread = await machine.ask(owner, "/api/thread")
            assert "before the backup" in thread
            assert ("after the backup" in thread) is has_the_later


async def test_the_log_holds_no_sign_in_link_when_no_owner_has_a_user(supervisor, http, tmp_path):
    machine = Machine(tmp_path, supervisor, http)
    (machine.config / "house.yaml").write_text(json.dumps(bare_house()))
    async with machine.running():
        await eventually(
            lambda: re.search("ha_user|sign-in", machine.log.read_text()), patience=120
        )
    assert "/sign-in/" not in machine.log.read_text()
    assert "No owner has a ha_user." in machine.log.read_text()
    assert "http://" not in machine.log.read_text()


async def test_the_add_ons_loops_show_in_health_when_they_fail(
    supervisor, http, tmp_path, monkeypatch
):
    machine = Machine(tmp_path, supervisor, http)
    data = DataFolder(machine.data / "dobby", machine.config / "house.yaml")
    data.house.write_text(
        json.dumps(bare_house(people={"kim": {"name": "Kim", "role": "owner", "ha_user": "u1"}}))
    )

    async def fail(_argument):
        raise RuntimeError

    async def both_are_down():
        with suppress(OSError):
            _, text = await machine.ask("u1", "/healthz")
            return "voice_offer" in text and "backup_copy" in text

    monkeypatch.setattr(VoiceOffer, "follow", fail)
    monkeypatch.setattr(record_copy, "take_the_nightly", fail)
    network = Network(supervisor.url, "127.0.0.1", "127.0.0.1", 0, machine.port)
    tasks = Tasks()
    tasks.start(run_house(data, SupervisorApi(supervisor.url, supervisor.token), network))
    try:
        assert await eventually(both_are_down, patience=120)
    finally:
        await tasks.cancel()


async def test_a_damaged_copy_stops_the_start_and_is_kept(supervisor, http, tmp_path):
    machine = Machine(tmp_path, supervisor, http)
    (data := DataFolder(machine.data / "dobby")).make()
    data.record_copy.write_bytes(half := STORED[-1].read_bytes()[:2000])
    finished = await dobby(*machine.start, **machine.variables)
    assert finished.code == 1
    assert finished.err.endswith("Nothing was changed. Try an earlier backup.\n")
    assert (data.record_copy.read_bytes(), data.postgres.exists()) == (half, False)


async def test_the_watchdogs_port_is_open_during_a_restore(supervisor, http, tmp_path, monkeypatch):
    machine, seen = Machine(tmp_path, supervisor, http), []
    (data := DataFolder(machine.data / "dobby", machine.config / "house.yaml")).make()
    data.record_copy.touch()

    async def restore(_data):
        status, text = await machine.ask("anyone", "/admin")
        style = re.search(r'href="/api/hassio_ingress/abc(\S+/dobby\.css)"', text)[1]
        seen.extend(
            [status, "restoring the house" in text, (await machine.ask("anyone", style))[0]]
        )
        data.postgres.mkdir()  # With no house file, so the start goes no further.

    monkeypatch.setattr(record_copy, "restore", restore)
    network = Network(supervisor.url, "127.0.0.1", "127.0.0.1", 0, machine.port)
    with pytest.raises(Failure, match=r"has lost its house\.yaml: put it back"):
        await run_house(data, SupervisorApi(supervisor.url, supervisor.token), network)
    assert seen == [503, True, 200]


async def test_a_bad_option_stops_the_start_with_one_sentence(supervisor, http, tmp_path):
    machine = Machine(tmp_path, supervisor, http, model_key="two words")
    finished = await dobby(*machine.start, **machine.variables)
    assert (finished.code, finished.out) == (1, "")
    assert finished.err == (
        "The option model_key has a space or a character that no key has:"
        " mend it in the add-on's Configuration tab.\n"
    )


def variables(*names, value="hush"):
    return {"variables": [{"name": name, "value": value} for name in names]}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "holds no options"),
        ({"tok\nen": "hush"}, r"tok\nen is not one of Dobby's"),
        ({"model_key": ["hush"]}, "model_key has the wrong kind of value"),
        ({"variables": [{"value": "hush"}]}, "variables.1.name is missing"),
        (variables("A", "hush hush"), "variables.2.name must be letters"),
        (variables("A", "A"), "variables.2.name repeats"),
        (variables("A", value="hush\0"), "variables.1.value must be one line"),
        *(
            (variables(name), "is a name that Dobby or the Supervisor uses")
            for name in ("PATH", "SUPERVISOR_TOKEN", "DOBBY_DATABASE_URL")
        ),
    ],
)
def test_a_bad_option_is_named_and_its_value_is_not(tmp_path, options, words):
    (path := tmp_path / "options.json").write_text(json.dumps(options))
    with pytest.raises(Failure, match=re.escape(words)) as failure:
        Options.read(path).environment()
    assert not re.search(r"hush|\n|\. ", str(failure.value))


def test_the_options_become_variables(tmp_path):
    options = {"model_key": " sk-1\n", **variables("NOTES_TOKEN")}
    (path := tmp_path / "options.json").write_text(json.dumps(options))
    assert Options.read(path).environment() == {"DOBBY_MODEL_KEY": "sk-1", "NOTES_TOKEN": "hush"}


@pytest.mark.parametrize("name", ["SUPERVISOR_TOKEN", "HASSIO_TOKEN"])
def test_no_command_hands_the_supervisors_token_to_a_child(monkeypatch, name):
    monkeypatch.setenv(name, "hush")
    assert name not in child_environment()


async def test_a_refused_token_gets_advice_that_an_add_ons_user_can_follow(supervisor):
    endpoint = HassEndpoint(f"{supervisor.url}/core", "stale", is_supervisors=True)
    with pytest.raises(BadToken, match="restart the add-on"):
        async with Session.open(endpoint, Clock()):
            pass


async def test_the_offer_of_voice_follows_the_house_file(supervisor, tmp_path):
    data, api = DataFolder(tmp_path), SupervisorApi(supervisor.url, supervisor.token)
    saves = iter(range(100))

    async def offered(offer, **sections):
        data.house.write_text(json.dumps(bare_house(**sections)))
        os.utime(data.house, (0, next(saves)))
        await offer.follow()
        return [it["config"]["uri"] for it in supervisor.offers.values()]

    offer, voice = VoiceOffer(api, "host", data, Clock()), {"role": "child", "allow": "127.0.0.1"}
    assert await offered(offer) == []
    supervisor.api_is_up = False
    with pytest.raises(Failure, match="HTTP 502"):
        await offered(offer, voice=voice)
    supervisor.api_is_up = True
    await offer.follow()
    assert len(supervisor.offers) == 1
    assert await offered(offer, voice=voice | {"port": 10501}) == ["tcp://host:10501"]
    assert await offered(offer, voice="a mistake") == ["tcp://host:10501"]
    assert await offered(VoiceOffer(api, "host", data, Clock())) == []  # After a restart.


async def test_a_nightly_backup_replaces_only_an_older_copy(tmp_path):
    (data := DataFolder(tmp_path)).backups.mkdir()
    (nightly := data.backups / "nightly-2027-01-31.zip").write_text("nightly")
    os.utime(nightly, (0, 2))
    for written, kept in ((3, "copy"), (1, "nightly")):
        data.record_copy.write_text("copy")
        os.utime(data.record_copy, (0, written))
        await record_copy.take_the_nightly(data)
        assert data.record_copy.read_text() == kept
