"""What, if anything, is keeping the house from running."""

from dobby.channels.web.services import Services
from dobby.house import rights
from dobby.house.ai_limits import unknown_preset
from dobby.values.loops import in_words
from dobby.values.requests import Asker
from dobby.values.text import capital


def troubles(services: Services) -> dict[str, str]:
    found = {}
    if services.record.trouble:
        found["record"] = (
            "The record (the PostgreSQL database) is out of reach, so commands are refused."
        )
    if why := services.readings.home_assistant:
        found["home_assistant"] = f"{capital(why.why())}."
    for name in services.loops.failing:
        found[name] = f"{in_words(name)} has failed, and is being restarted."
    return found


def banner(services: Services, asker: Asker) -> str:
    sentences = list(troubles(services).values())
    if services.house_file.trouble and rights.is_an_owner(asker.person, services.readings.house):
        sentences.append(
            "The house file has a mistake, so its latest changes do not apply. See Admin."
        )
    if rights.is_an_owner(asker.person, services.readings.house):
        sentences += filter(None, [unknown_preset(services.readings.house)])
    return " ".join(sentences)
