"""The doctor: it checks all that the house depends on, and says how to mend each fault."""

import asyncio
import re
import shutil
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from dobby.ai.trial import try_model
from dobby.control.probe import ProbeResult
from dobby.host.folders import DataFolder
from dobby.host.secrets import is_add_on
from dobby.house.ai_limits import unknown_preset
from dobby.house.file_warnings import warnings_about
from dobby.house.model import House
from dobby.house.scalars import did_you_mean
from dobby.house.voice_and_tools import Server
from dobby.maintenance import nightly
from dobby.maintenance.alert_checks import check_buttons, check_heartbeat, check_phones
from dobby.maintenance.encoder_upkeep import check_encoder
from dobby.maintenance.findings import HOUSE_FILE, Finding, Verdict
from dobby.maintenance.loop_checks import check_loops
from dobby.maintenance.speech_checks import check_speech
from dobby.outside.clients import offered_by
from dobby.record.connections import RecordDown
from dobby.understanding.parsers.encoder.source import EncoderSource
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.loops import Loops
from dobby.wording import (
    NOTHING,
    Message,
    all_of,
    grouped,
    identifier,
    rough_duration,
    say,
    say_in,
    say_plural,
    sentences,
    verbatim,
)

OLDEST_HOME_ASSISTANT = (2024, 10)  # docs/running.md says why.
_CLOCKS_APART, _STALE_BACKUP = 10, 2 * 86400  # Seconds.
_LOW_DISK, _FULL_DISK = 1e9, 1e8
_MOST_NAMED = 10
_BACKUP_PREFIXES = ("nightly-", "before-upgrade-", "dobby-")
_HOME_ASSISTANT = verbatim("Home Assistant")


@dataclass(frozen=True)
class Doctor:
    """Runs every check afresh. The daemon and `dobby doctor` each give it their own probes."""

    probe: Callable[[House], Awaitable[ProbeResult]]
    describe_record: Callable[[], Awaitable[tuple[str, int, bool]]]
    file: Path
    data: DataFolder | None
    clock: Clock
    loops: Loops | None = None  # Only a running daemon has any.

    async def examine(self, house: House, why_no_ai: Message | None) -> list[Finding]:
        found = await asyncio.gather(
            self._home_assistant(house),
            self._record(),
            asyncio.to_thread(list, self._disk(house)),
            check_encoder(house, EncoderSource(self.file, self.data)),
            _model(house, why_no_ai),
            *map(_outside, house.outside.values()),
        )
        own = [Finding(HOUSE_FILE, Verdict.DOUBTFUL, warning) for warning in warnings_about(house)]
        own = own or [Finding(HOUSE_FILE, Verdict.GOOD, say("It is in order, and no names clash."))]
        loops = check_loops(self.loops) if self.loops else []
        return [*own, *chain.from_iterable(found), *loops]

    async def _home_assistant(self, house: House) -> list[Finding]:
        try:
            seen = await self.probe(house)
        except Failure as failure:
            return [Finding(_HOME_ASSISTANT, Verdict.BAD, failure.message)]
        return [
            _version(seen.version),
            _token(seen),
            *_devices(house, seen),
            *check_phones(seen),
            *check_buttons(house, seen),
            *check_speech(house, seen),
            *check_heartbeat(house, seen),
            _clock(seen),
        ]

    async def _record(self) -> list[Finding]:
        subject = say_in("Dobby's database", "Record")
        try:
            version, size, is_durable = await self.describe_record()
        except RecordDown as failure:
            hint = say("If that lasts because its files are damaged, restore a backup.")
            return [Finding(subject, Verdict.BAD, sentences(failure.message, hint))]
        except Failure as failure:
            return [Finding(subject, Verdict.BAD, failure.message)]
        if not is_durable:
            text = say(
                "PostgreSQL has fsync off, so a power cut could ruin the record. Turn it on."
            )
            return [Finding(subject, Verdict.BAD, text)]
        text = say(
            "PostgreSQL {version} holds {size} MB.",
            version=version,
            size=grouped(round(size / 1e6)),
        )
        return [Finding(subject, Verdict.GOOD, text)]

    def _disk(self, house: House) -> Iterator[Finding]:
        if self.data and self.data.path.is_dir():
            yield _free_space(self.data.path)
            yield self._backups(house, nightly.folder_for(house, self.file, self.data))

    def _backups(self, house: House, folder: Path) -> Finding:
        subject, path = say("Backups"), identifier(folder)
        if is_add_on() and not house.backups.folder:
            text = say("Home Assistant's backups hold Dobby, if they include this add-on.")
            return Finding(subject, Verdict.GOOD, text)
        if house.backups.folder and not folder.is_dir():
            text = say("There is no {folder}. Make it, or mount it.", folder=path)
            if is_add_on():
                text = say(
                    "There is no {folder}. Make a folder beside the house file, and name that one.",
                    folder=path,
                )
            return Finding(subject, Verdict.BAD, text)
        backups = (file for file in folder.glob("*.zip") if file.name.startswith(_BACKUP_PREFIXES))
        now = self.clock.now().timestamp()
        if any(now - file.stat().st_mtime < _STALE_BACKUP for file in backups):
            text = say("There is a recent one in {folder}.", folder=path)
            return Finding(subject, Verdict.GOOD, text)
        if is_add_on():
            hint = say("Dobby makes one each night, unless backups.keep is 0.")
        elif house.backups.folder:
            hint = say("Run `dobby backup` with that folder.")
        else:
            hint = say("Run `dobby backup`.")
        text = say("{folder} has none from the last two days.", folder=path)
        return Finding(subject, Verdict.DOUBTFUL, sentences(text, hint))


def _free_space(folder: Path) -> Finding:
    subject, free = say("Disk"), shutil.disk_usage(folder).free
    text = say("{size} GB is free in {folder}.", size=round(free / 1e9, 1), folder=str(folder))
    if free >= _LOW_DISK:
        return Finding(subject, Verdict.GOOD, text)
    text = sentences(text, say("Make room: with none, commands are refused."))
    return Finding(subject, Verdict.BAD if free < _FULL_DISK else Verdict.DOUBTFUL, text)


def _version(version: str) -> Finding:
    answers = say("Version {version} answers.", version=version)
    oldest = ".".join(map(str, OLDEST_HOME_ASSISTANT))
    if not (release := re.match(r"(\d{1,4})\.(\d{1,3})", version)):
        needs = say("Dobby needs {version} or later.", version=oldest)
        return Finding(_HOME_ASSISTANT, Verdict.DOUBTFUL, sentences(answers, needs))
    if (int(release[1]), int(release[2])) < OLDEST_HOME_ASSISTANT:
        needs = say("Dobby needs {version} or later: upgrade it.", version=oldest)
        return Finding(_HOME_ASSISTANT, Verdict.BAD, sentences(answers, needs))
    return Finding(_HOME_ASSISTANT, Verdict.GOOD, answers)


def _token(seen: ProbeResult) -> Finding:
    subject = say_in("Dobby's key to Home Assistant", "Token")
    if seen.is_supervisors:
        return Finding(subject, Verdict.GOOD, say("The Supervisor gives the add-on its own."))
    if seen.is_admin:
        text = say(
            "It is an administrator's. One of a user who is not is safer, and is enough for all"
            " but the buttons on notifications."
        )
        return Finding(subject, Verdict.DOUBTFUL, text)
    return Finding(subject, Verdict.GOOD, say("It is not an administrator's."))


def _devices(house: House, seen: ProbeResult) -> list[Finding]:
    subject = say("Devices")
    faults = [*_missing(house, seen), *_unsendable(house, seen), *_unavailable(house, seen)]
    if faults:
        return [Finding(subject, verdict, text) for verdict, text in faults]
    text = say_plural(
        "Home Assistant has every entity of {count} device.",
        "Home Assistant has every entity of {count} devices.",
        len(house.devices),
    )
    return [Finding(subject, Verdict.GOOD, text)]


def _missing(house: House, seen: ProbeResult) -> Iterator[tuple[Verdict, Message]]:
    present = seen.states.keys() | seen.unsendable
    missing = [
        (device, entity)
        for device in house.devices.values()
        for entity in device.bound.values()
        if entity not in present
    ]
    for device, entity in missing[:_MOST_NAMED]:
        text = say(
            "Home Assistant has no {entity}, which is for {device}. Mend or remove it in the"
            " house file.",
            entity=entity,
            device=device.called,
        )
        yield Verdict.BAD, sentences(text, did_you_mean(entity, seen.states))
    if more := len(missing[_MOST_NAMED:]):
        yield Verdict.BAD, say_plural("{count} more is missing.", "{count} more are missing.", more)


def _unsendable(house: House, seen: ProbeResult) -> Iterator[tuple[Verdict, Message]]:
    bound = {entity for device in house.devices.values() for entity in device.bound.values()}
    for entity in sorted(bound & seen.unsendable)[:_MOST_NAMED]:
        text = say(
            "{entity} has a value that Home Assistant cannot send, which its log names.",
            entity=identifier(entity),
        )
        if entity in seen.states:
            yield Verdict.DOUBTFUL, sentences(text, say("Dobby reads the rest."))
        else:
            result = say("It is NOT KNOWN until its integration is mended.")
            yield Verdict.BAD, sentences(text, result)


def _unavailable(house: House, seen: ProbeResult) -> Iterator[tuple[Verdict, Message]]:
    names = [
        device.called
        for device in house.devices.values()
        if seen.states.get(device.entity) == "unavailable" and not device.often_offline
    ]
    if names:
        text = say(
            "Unavailable: {devices}. Check the power and the integration, or mark it"
            " often_offline.",
            devices=all_of(names[:_MOST_NAMED]),
        )
        yield Verdict.DOUBTFUL, text


def _clock(seen: ProbeResult) -> Finding:
    subject = say("Clock")
    if seen.ahead is None:
        text = say("Home Assistant gave no time to compare with.")
        return Finding(subject, Verdict.DOUBTFUL, text)
    if abs(seen.ahead) < _CLOCKS_APART:
        return Finding(subject, Verdict.GOOD, say("It agrees with Home Assistant's."))
    apart = rough_duration(abs(seen.ahead))
    if seen.ahead > 0:
        text = say("This machine is {duration} behind Home Assistant.", duration=apart)
    else:
        text = say("This machine is {duration} ahead of Home Assistant.", duration=apart)
    hint = say("Turn on network time on both, as with `timedatectl set-ntp true`.")
    if is_add_on():
        hint = say("They share one machine, so check again, and restart it if this lasts.")
    return Finding(subject, Verdict.BAD, sentences(text, hint))


async def _model(house: House, why_no_ai: Message | None) -> list[Finding]:
    subject = say_in("the AI's language model", "Model")
    if why_no_ai or not house.model:
        verdict = Verdict.BAD if unknown_preset(house) else Verdict.GOOD
        return [Finding(subject, verdict, why_no_ai or NOTHING)]
    trial = await try_model(house.model)
    verdict = Verdict.BAD if trial.failed else Verdict.GOOD if trial.passed else Verdict.DOUBTFUL
    return [Finding(subject, verdict, trial.text)]


async def _outside(server: Server) -> list[Finding]:
    subject = verbatim(server.name)
    try:
        offered = await offered_by(server)
    except Failure as failure:
        why = say("{clause}.", clause=failure.message)
        if server.url:
            hint = say("Check its url.")
        elif is_add_on():
            hint = say("The add-on has few programs, so run it elsewhere and give its url.")
        else:
            hint = say("Run its command by hand to see why.")
        return [Finding(subject, Verdict.BAD, sentences(why, hint))]
    faults = [
        sentences(say("It has no tool called {name}.", name=tool), did_you_mean(tool, offered))
        for tool in server.levels
        if tool not in offered
    ]
    if faults:
        return [Finding(subject, Verdict.BAD, fault) for fault in faults]
    return [Finding(subject, Verdict.GOOD, say("It answers, and has every tool that is listed."))]
