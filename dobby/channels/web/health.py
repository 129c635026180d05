"""What, if anything, is keeping the house from running."""

from dobby.channels.web.context import Context
from dobby.house.leash import unknown_preset
from dobby.values.loops import in_words
from dobby.values.requests import Asker
from dobby.values.text import capital


def troubles(context: Context) -> dict[str, str]:
    found = {}
    if context.record.trouble:
        found["record"] = (
            "The record (the PostgreSQL database) is out of reach, so commands are refused."
        )
    if why := context.readings.home_assistant:
        found["home_assistant"] = f"{capital(why.why())}."
    for name in context.loops.failing:
        found[name] = f"{in_words(name)} has failed, and is being restarted."
    return found


def banner(context: Context, asker: Asker) -> str:
    sentences = list(troubles(context).values())
    if context.steward.trouble and asker.person in context.readings.house.owners:
        sentences.append(
            "The house file has a mistake, so its latest changes do not apply. See Admin."
        )
    if asker.person in context.readings.house.owners:
        sentences += filter(None, [unknown_preset(context.readings.house)])
    return " ".join(sentences)
