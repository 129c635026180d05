"""Who may read a line."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema


@dataclass(frozen=True)
class Audience:
    """Everyone, or only the people named. A line's author may always read it.

    It is stored as `people` alone. `a & b` admits those whom both admit.
    """

    people: tuple[str, ...] | None

    @classmethod
    def only(cls, people: Iterable[str]) -> Self:
        return cls(tuple(sorted(set(people))))

    @classmethod
    def of(cls, people: Iterable[str] | None) -> Self:
        """As `only`, where None stands for everyone."""
        return cls(None) if people is None else cls.only(people)

    def includes(self, person: str) -> bool:
        return self.people is None or person in self.people

    def __and__(self, other: "Audience") -> "Audience":
        if self.people is None:
            return other
        return Audience.only(filter(other.includes, self.people))

    @classmethod
    def __get_pydantic_core_schema__(
        cls, _source: type, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(
            cls.of,
            handler.generate_schema(tuple[str, ...] | None),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda audience: audience.people
            ),
        )


EVERYONE = Audience(None)
AUTHOR_ONLY = Audience(())
