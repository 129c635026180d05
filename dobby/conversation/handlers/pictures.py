"""Asking for a picture. The reply holds only the devices' ids, and a page fetches each still."""

from dataclasses import dataclass

from dobby.conversation.exchange import Exchange
from dobby.house.pictures import why_no_picture
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.understanding.intents import ShowPicture
from dobby.wording import all_of, say, say_plural, sentences

_MOST_SHOWN = 4


@dataclass(frozen=True, kw_only=True)
class PictureHandler:
    """Answers with the pictures that the speaker may see."""

    readings: Readings

    async def show(self, exchange: Exchange, intent: ShowPicture) -> Line:
        exchange.close_question()
        if exchange.is_spoken or exchange.asker.agent:
            return await exchange.tell(say("Pictures are shown only on Dobby's own pages."))
        house = self.readings.house
        devices = {key: house.devices[key] for key in intent.devices if key in house.devices}
        refusals = {
            key: why
            for key, device in devices.items()
            if (why := why_no_picture(house, exchange.asker.people, device))
        }
        allowed = [key for key in devices if key not in refusals]
        shown, left_out = allowed[:_MOST_SHOWN], len(allowed[_MOST_SHOWN:])
        names = all_of(devices[key].called for key in shown)
        text = sentences(
            say("Fetching a picture from {devices}.", devices=names) if shown else None,
            say_plural(
                "There is {count} more. Ask for it by name.",
                "There are {count} more. Ask for one by name.",
                left_out,
            )
            if left_out
            else None,
            *refusals.values(),
        )
        return await exchange.tell(text, tuple(devices), private=True, pictures=shown)
