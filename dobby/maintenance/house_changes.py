"""What the running house does when its file changes."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from dobby.ai.switch import AiSwitch
from dobby.conversation.dialogue import Dialogues
from dobby.house.ai_limits import unknown_preset
from dobby.house.house_file import HouseFile, awaiting_restart
from dobby.house.model import House
from dobby.maintenance.identities import IdentityTracker
from dobby.maintenance.leftovers import Leftovers
from dobby.readings.latest import Readings
from dobby.record.connections import RecordDown
from dobby.services.owner_notices import OwnerNotices
from dobby.wording import all_of, say, sentences


@dataclass(frozen=True, kw_only=True)
class HouseChanges:
    """Applies a new house to each part that holds something of the old one, in a safe order."""

    house_file: HouseFile
    started_with: House
    identities: IdentityTracker
    leftovers: Leftovers
    forget_devices: Callable[[Iterable[str]], None]
    restart_devices: Callable[[House], Awaitable[None]]
    sign_out_the_departed: Callable[[], Awaitable[None]]
    ai_switch: AiSwitch
    dialogues: Dialogues
    notices: OwnerNotices
    readings: Readings

    async def apply(self, house: House) -> None:
        old = self.readings.house
        change = await self.identities.follow(house)
        await self.leftovers.detach(change)
        self.forget_devices(change.reused.devices)
        await self.restart_devices(house)
        self.ai_switch.apply_settings()
        if not _is_a_choice_of_language(old, house):
            self.dialogues.forget_all()  # An open question may be about a device that has gone.
        if (mistake := unknown_preset(house)) and mistake != unknown_preset(old):
            self.notices.tell(mistake)
        if old.people.keys() - house.people.keys():
            with suppress(RecordDown):  # They are shut out already, and the next start ends them.
                await self.sign_out_the_departed()
        waiting = awaiting_restart(self.started_with, house)
        if keys := [key for key in awaiting_restart(old, house) if key in waiting]:
            self.notices.tell(
                say("The change to {settings} applies after a restart.", settings=all_of(keys))
            )

    def tell_of_the_file(self, _: None = None) -> None:
        """Tell the owners that the file cannot be used, or that it can again."""
        if trouble := self.house_file.trouble:
            unusable = say("The house runs as it was, since its file cannot be used.")
            self.notices.tell(sentences(unusable, trouble.message))
        else:
            self.notices.tell(say("The house file is in order again."))


def _is_a_choice_of_language(old: House, new: House) -> bool:
    """Whether somebody's language is all that changed, which must not end another's question."""
    if old.people == new.people:
        return False
    before, after = (
        {key: it.model_copy(update={"language": None}) for key, it in house.people.items()}
        for house in (old, new)
    )
    others = House.model_fields.keys() - {"people"}
    return before == after and all(getattr(old, it) == getattr(new, it) for it in others)
