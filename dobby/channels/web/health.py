"""What, if anything, is keeping the house from running."""

from dobby.channels.web.services import Services
from dobby.house import rights
from dobby.house.ai_limits import unknown_preset
from dobby.values.loops import in_words
from dobby.values.requests import Asker
from dobby.wording import Message, capitalised, full_stop, say, sentences


def troubles(services: Services) -> dict[str, Message]:
    """Return a sentence for each part that is down, by the part's name."""
    found = {}
    if services.record.trouble:
        found["record"] = say(
            "The record (the PostgreSQL database) is out of reach, so commands are refused."
        )
    if unknown := services.readings.home_assistant:
        found["home_assistant"] = capitalised(full_stop(unknown.why()))
    for name in services.loops.failing:
        found[name] = say("{loop} has failed, and is being restarted.", loop=in_words(name))
    return found


def banner(services: Services, asker: Asker) -> Message:
    """Return what stands at the top of every page. An owner also reads of the house file."""
    house, found = services.readings.house, list(troubles(services).values())
    if not rights.is_an_owner(asker.person, house):
        return sentences(*found)
    if services.house_file.trouble:
        found.append(
            say("The house file has a mistake, so its latest changes do not apply. See Admin.")
        )
    return sentences(*found, unknown_preset(house))
