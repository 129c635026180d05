"""What, if anything, is keeping the house from running."""

from dobby.channels.web.context import Context
from dobby.values.text import capital


def troubles(context: Context) -> dict[str, str]:
    found = {}
    if context.record.trouble:
        found["record"] = (
            "The record (the PostgreSQL database) is out of reach, so commands are refused."
        )
    if why := context.readings.home_assistant:
        found["home_assistant"] = f"{capital(why.why())}."
    return found
