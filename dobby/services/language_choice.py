"""Choosing one's own language. The choice is kept in the house file, where an owner's would be."""

from dobby.house import rights
from dobby.house.house_file import HouseFile
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.wording import say


async def choose_language(house_file: HouseFile, asker: Asker, code: str | None) -> Refusal | None:
    """With no code, they follow the house. At a shared screen, the choice is the screen's."""
    if not rights.may_agree(asker):
        why = say("Only a person can choose their language, and no agent or read-only token.")
        return Refusal(why, "role")
    if house_file.house.people[asker.person].language != code:
        await house_file.edit({"people": {asker.person: {"language": code}}})
    return None
