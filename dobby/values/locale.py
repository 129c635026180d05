"""The house's units and time zone: the one place where UTC becomes the house's clock."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo

from dobby.values.units import Scale


@dataclass(frozen=True, slots=True)
class Moment:
    """One instant on both clocks: `at` for the record and `steady` for deadlines."""

    at: datetime
    steady: float


@dataclass(frozen=True, slots=True)
class Locale:
    scale: Scale | None = None  # Unknown only until Home Assistant has first been reached.
    zone: tzinfo = UTC

    def date(self, at: datetime) -> date:
        return at.astimezone(self.zone).date()

    def time(self, at: datetime) -> str:
        return f"{at.astimezone(self.zone):%H:%M}"

    def day(self, at: datetime) -> str:
        local = at.astimezone(self.zone)
        return f"{local:%A} {local.day} {local:%B %Y}"

    def when(self, at: datetime) -> str:
        local = at.astimezone(self.zone)
        return f"{local:%a} {local.day} {local:%b, %H:%M}"

    def exact(self, at: datetime) -> str:
        local = at.astimezone(self.zone)
        return f"{local:%H:%M:%S}.{local.microsecond // 1000:03} {local:%Z}"
