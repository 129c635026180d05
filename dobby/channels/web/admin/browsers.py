"""A sign-in's browser, as a household would tell one from another."""

from dobby.wording import NOTHING, Message, say, verbatim

# The first that is found wins, since each browser also claims to be those before it.
_MAKES = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "SamsungBrowser": "Samsung Internet",
    "Chrom": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_MACHINES = {
    "iPhone": say("an iPhone"),
    "iPad": say("an iPad"),
    "Android": verbatim("Android"),
    "Windows": verbatim("Windows"),
    "Macintosh": say("a Mac or an iPad"),
    "CrOS": say("a Chromebook"),
    "Linux": verbatim("Linux"),
}


def browser(user_agent: str) -> Message:
    """Such as "Safari on an iPhone". It is empty if neither part is recognised."""
    make = next((name for mark, name in _MAKES.items() if mark in user_agent), "")
    machine = next((name for mark, name in _MACHINES.items() if mark in user_agent), NOTHING)
    if not machine:
        return verbatim(make)
    if not make:
        return say("A browser on {machine}", machine=machine)
    return say("{browser} on {machine}", browser=make, machine=machine)
