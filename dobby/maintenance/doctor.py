"""Each thing that the house depends on, tried afresh, with the way to mend it."""

import asyncio
import re
import shutil
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from dobby.ai.trial import try_model
from dobby.control.probe import ProbeResult
from dobby.host.folders import DataFolder
from dobby.house.ai_limits import unknown_preset
from dobby.house.file_warnings import doubts
from dobby.house.model import House
from dobby.house.scalars import did_you_mean
from dobby.house.voice_and_tools import Server
from dobby.maintenance import nightly
from dobby.maintenance.alert_checks import check_heartbeat, check_phones
from dobby.maintenance.findings import Finding, Verdict
from dobby.maintenance.loop_checks import check_loops
from dobby.outside.clients import offered_by
from dobby.record.connections import RecordDown
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.loops import Loops
from dobby.values.text import capital, counted, listing
from dobby.wording import rough_duration

OLDEST_HOME_ASSISTANT = (2024, 10)  # docs/running.md says why.
_CLOCKS_APART, _STALE_BACKUP = 10, 2 * 86400  # Seconds.
_LOW_DISK, _FULL_DISK = 1e9, 1e8
_MOST_NAMED = 10
_BACKUPS = ("nightly-", "before-upgrade-", "dobby-")


@dataclass(frozen=True)
class Doctor:
    visit: Callable[[House], Awaitable[ProbeResult]]
    describe_record: Callable[[], Awaitable[tuple[str, int, bool]]]
    file: Path
    data: DataFolder | None
    clock: Clock
    loops: Loops | None = None  # Only a running daemon has any.

    async def examine(self, house: House, why_no_ai: str | None) -> list[Finding]:
        found = await asyncio.gather(
            self._home_assistant(house),
            self._record(),
            asyncio.to_thread(list, self._disk(house)),
            _model(house, why_no_ai),
            *map(_outside, house.outside.values()),
        )
        own = [Finding("House file", Verdict.DOUBTFUL, it) for it in doubts(house)]
        own = own or [Finding("House file", Verdict.GOOD, "It is in order, and no names clash.")]
        loops = check_loops(self.loops) if self.loops else []
        return [*own, *(it for each in found for it in each), *loops]

    async def _home_assistant(self, house: House) -> list[Finding]:
        try:
            seen = await self.visit(house)
        except Failure as failure:
            return [Finding("Home Assistant", Verdict.BAD, str(failure))]
        token = Finding("Token", Verdict.GOOD, "It is not an administrator's.")
        if seen.is_admin:
            mend = "It is an administrator's. Make one as a user who is not, which is enough."
            token = Finding("Token", Verdict.DOUBTFUL, mend)
        return [
            _version(seen.version),
            token,
            *_entities(house, seen),
            *check_phones(seen),
            *check_heartbeat(house, seen),
            _clock(seen),
        ]

    async def _record(self) -> list[Finding]:
        try:
            version, size, is_durable = await self.describe_record()
        except Failure as failure:
            mend = " If that lasts because its files are damaged, restore a backup."
            said = f"{failure}{mend * isinstance(failure, RecordDown)}"
            return [Finding("Record", Verdict.BAD, said)]
        if not is_durable:
            mend = "PostgreSQL has fsync off, so a power cut could ruin the record. Turn it on."
            return [Finding("Record", Verdict.BAD, mend)]
        return [
            Finding("Record", Verdict.GOOD, f"PostgreSQL {version} holds {size / 1e6:,.0f} MB.")
        ]

    def _disk(self, house: House) -> Iterator[Finding]:
        if not (self.data and self.data.path.is_dir()):
            return
        free = shutil.disk_usage(self.data.path).free
        said = f"{free / 1e9:,.1f} GB is free in {self.data.path}."
        if free < _LOW_DISK:
            verdict = Verdict.BAD if free < _FULL_DISK else Verdict.DOUBTFUL
            yield Finding("Disk", verdict, f"{said} Make room: with none, commands are refused.")
        else:
            yield Finding("Disk", Verdict.GOOD, said)
        folder = nightly.folder_for(house, self.file, self.data)
        ours = (it for it in folder.glob("*.zip") if it.name.startswith(_BACKUPS))
        ages = [self.clock.now().timestamp() - it.stat().st_mtime for it in ours]
        if house.backups.folder and not folder.is_dir():
            yield Finding("Backups", Verdict.BAD, f"There is no {folder}. Make it, or mount it.")
        elif ages and min(ages) < _STALE_BACKUP:
            yield Finding("Backups", Verdict.GOOD, f"There is a recent one in {folder}.")
        else:
            there = " with that folder" * bool(house.backups.folder)
            mend = f"{folder} has none from the last two days. Run `dobby backup`{there}."
            yield Finding("Backups", Verdict.DOUBTFUL, mend)


def _version(version: str) -> Finding:
    answers = f"Version {version} answers."
    needs = f"Dobby needs {'.'.join(map(str, OLDEST_HOME_ASSISTANT))} or later"
    if not (release := re.match(r"(\d{1,4})\.(\d{1,3})", version)):
        return Finding("Home Assistant", Verdict.DOUBTFUL, f"{answers} {needs}.")
    if (int(release[1]), int(release[2])) < OLDEST_HOME_ASSISTANT:
        return Finding("Home Assistant", Verdict.BAD, f"{answers} {needs}: upgrade it.")
    return Finding("Home Assistant", Verdict.GOOD, answers)


def _entities(house: House, seen: ProbeResult) -> list[Finding]:
    bound = [(it, entity) for it in house.devices.values() for entity in it.bound.values()]
    present = seen.states.keys() | seen.unsendable
    missing = [(it, entity) for it, entity in bound if entity not in present]
    away = [
        it.called
        for it in house.devices.values()
        if seen.states.get(it.entity) == "unavailable" and not it.often_offline
    ]
    found = [
        Finding(
            "Devices",
            Verdict.BAD,
            f"Home Assistant has no {entity}, which is for {it.called}. Mend or remove it in the"
            f" house file. {did_you_mean(entity, seen.states)}".strip(),
        )
        for it, entity in missing[:_MOST_NAMED]
    ]
    if more := missing[_MOST_NAMED:]:
        found.append(Finding("Devices", Verdict.BAD, f"{len(more)} more are missing."))
    for entity in sorted({entity for _, entity in bound} & seen.unsendable)[:_MOST_NAMED]:
        said = f"{entity} has a value that Home Assistant cannot send, which its log names."
        if entity in seen.states:
            found.append(Finding("Devices", Verdict.DOUBTFUL, f"{said} Dobby reads the rest."))
        else:
            mend = "It is NOT KNOWN until its integration is mended."
            found.append(Finding("Devices", Verdict.BAD, f"{said} {mend}"))
    if away:
        mend = "Check the power and the integration, or mark it often_offline."
        said = f"Unavailable: {listing(away[:_MOST_NAMED])}. {mend}"
        found.append(Finding("Devices", Verdict.DOUBTFUL, said))
    whole = f"Home Assistant has every entity of {counted(len(house.devices), 'device')}."
    return found or [Finding("Devices", Verdict.GOOD, whole)]


def _clock(seen: ProbeResult) -> Finding:
    if seen.ahead is None:
        return Finding("Clock", Verdict.DOUBTFUL, "Home Assistant gave no time to compare with.")
    if abs(seen.ahead) < _CLOCKS_APART:
        return Finding("Clock", Verdict.GOOD, "It agrees with Home Assistant's.")
    way = "behind" if seen.ahead > 0 else "ahead of"
    return Finding(
        "Clock",
        Verdict.BAD,
        f"This machine is {rough_duration(abs(seen.ahead))} {way} Home Assistant. Turn on network"
        " time on both, as with `timedatectl set-ntp true`.",
    )


async def _model(house: House, why_no_ai: str | None) -> list[Finding]:
    if why_no_ai or not house.model:
        return [
            Finding(
                "Model", Verdict.BAD if unknown_preset(house) else Verdict.GOOD, why_no_ai or ""
            )
        ]
    trial = await try_model(house.model)
    verdict = Verdict.BAD if trial.failed else Verdict.GOOD if trial.passed else Verdict.DOUBTFUL
    return [Finding("Model", verdict, trial.text)]


async def _outside(server: Server) -> list[Finding]:
    try:
        offered = await offered_by(server)
    except Failure as failure:
        mend = "Check its url." if server.url else "Run its command by hand to see why."
        return [Finding(server.name, Verdict.BAD, f"{capital(str(failure))}. {mend}")]
    return [
        Finding(
            server.name, Verdict.BAD, f"It has no tool called {it}. {did_you_mean(it, offered)}"
        )
        for it in server.levels
        if it not in offered
    ] or [Finding(server.name, Verdict.GOOD, "It answers, and has every tool that is listed.")]
