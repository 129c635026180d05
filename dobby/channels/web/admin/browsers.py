"""A sign-in's browser, as a household would tell one from another."""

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
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "a Mac or an iPad",
    "CrOS": "a Chromebook",
    "Linux": "Linux",
}


def browser(user_agent: str) -> str:
    make, machine = (
        next((name for mark, name in names.items() if mark in user_agent), "")
        for names in (_MAKES, _MACHINES)
    )
    return f"{make or 'A browser'} on {machine}" if machine else make
