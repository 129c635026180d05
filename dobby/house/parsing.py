"""Reading a house file, with errors that give the line, the key and the likely mend."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from dobby.house import sections, voice_and_tools
from dobby.house.document import Document, Mistake, Place
from dobby.house.model import House
from dobby.house.paths import why_unusable
from dobby.house.references import loose_ends
from dobby.house.scalars import did_you_mean
from dobby.values.failures import Failure
from dobby.values.text import scrub
from dobby.values.validation_errors import complaint

LARGEST = 2_000_000
_MOST_SHOWN = 20
_SECTIONS: dict[str | int, type[BaseModel]] = {
    "home_assistant": sections.HomeAssistant,
    "web": sections.Web,
    "model": sections.Model,
    "people": sections.Person,
    "floors": sections.Floor,
    "rooms": sections.Room,
    "groups": sections.Group,
    "scenes": sections.Scene,
    "heartbeat": sections.Heartbeat,
    "backups": sections.Backups,
    "voice": voice_and_tools.Voice,
    "outside": voice_and_tools.Server,
}
_SECRETS = {"token": "DOBBY_HA_TOKEN", "key": "DOBBY_MODEL_KEY", "api_key": "DOBBY_MODEL_KEY"}
_EXAMPLES: dict[str | int, str] = {
    "home_assistant": "home_assistant: {url: http://homeassistant.local:8123}",
    "people": "people: {sam: {role: owner}}",
    "devices": "lamp: {type: light, entity: light.lamp}",
    "model": "model: {base_url: http://localhost:11434/v1, name: qwen3:8b}",
    "rooms": "rooms: {kitchen: {floor: downstairs}}",
    "floors": "floors: {first floor: {aliases: [upstairs]}}",
    "groups": "groups: {lamps: [reading_lamp, floor_lamp]}",
    "scenes": "good night: [{device: front_door, action: secure}]",
    "web": "web: {listen: 0.0.0.0}",
    "voice": "voice: {role: child, allow: [192.168.1.20]}",
    "outside": "repo: {purpose: code, command: mcp-server-git, people: [sam], read: [git_log]}",
}


class BadHouse(Failure):
    def __init__(self, source: str, mistakes: list[Mistake]) -> None:
        self.mistakes = sorted(mistakes, key=lambda mistake: mistake.line)
        told = [_tell(source, mistake) for mistake in self.mistakes[:_MOST_SHOWN]]
        if len(mistakes) > _MOST_SHOWN:
            told.append(f"There are {len(mistakes) - _MOST_SHOWN} more.")
        super().__init__("\n".join(told))


def load_house(path: Path) -> House:
    return parse_house(read_house_file(path), str(path))


def read_house_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST + 1)
    except OSError as error:
        raise Failure(
            f"The house file {path} cannot be read: {error.strerror}."
            " Name one with --house, or write one with `dobby init`."
        ) from None
    if len(raw) > LARGEST:
        raise Failure(
            f"The house file {path} is over {LARGEST // 1_000_000} MB, which is the limit."
        )
    return raw


def parse_house(raw: bytes, source: str = "house.yaml") -> House:
    try:
        document = Document(raw)
    except Mistake as mistake:
        raise BadHouse(source, [mistake]) from None
    if document.data is None:
        raise BadHouse(source, [Mistake(1, (), "the file is empty")])
    try:
        house = House.model_validate(document.data)
    except ValidationError as error:
        problems = _without_echoes(error.errors(include_url=False))
        raise BadHouse(source, [_explain(problem, document) for problem in problems]) from None
    found = (*loose_ends(house), *_unusable_paths(house))
    if mistakes := [Mistake(document.line_of(at), at, why) for at, why in found]:
        raise BadHouse(source, mistakes)
    return house


def _unusable_paths(house: House) -> Iterator[tuple[Place, str]]:
    paths = {
        ("backups", "folder"): house.backups.folder,
        ("home_assistant", "ca_file"): house.home_assistant.ca_file,
    }
    for place, named in paths.items():
        if named and (why := why_unusable(named)):
            yield place, why


def _without_echoes(problems: list[ErrorDetails]) -> list[ErrorDetails]:
    """A misspelt key is one mistake, not an unknown key and a missing one."""
    strays = [problem["loc"] for problem in problems if problem["type"] == "extra_forbidden"]

    def is_misspelt(place: Place) -> bool:
        beside = [str(stray[-1]) for stray in strays if stray[:-1] == place[:-1]]
        return bool(get_close_matches(str(place[-1]), beside))

    return [it for it in problems if it["type"] != "missing" or not is_misspelt(it["loc"])]


def _explain(problem: ErrorDetails, document: Document) -> Mistake:
    place = tuple(step for step in problem["loc"] if step != "[key]")
    example = f", as in {_EXAMPLES[place[0]]}" if place and place[0] in _EXAMPLES else ""
    match problem["type"]:
        case "extra_forbidden":
            why = _unknown_key(place, document)
        case "missing":
            why = f"this key is missing. Add it{example}"
        case "model_type" | "dict_type":
            why = f"this should hold keys with values{example}"
        case "tuple_type":
            why = f"this should be a list{example}"
        case "string_type":
            why = "this should be one piece of text. Put it in quotes"
        case _:
            why = complaint(problem)
    return Mistake(document.line_of(place), place, why)


def _unknown_key(place: Place, document: Document) -> str:
    key = str(place[-1])
    if key in _SECRETS and place[0] == "outside":
        return "the house file holds no secret. Name a variable that does under env or bearer"
    if key in _SECRETS:
        return f"the house file holds no secret. Put it in {_SECRETS[key]}"
    model = House if len(place) == 1 else _SECTIONS.get(place[0], sections.Device)
    if place[0] == "devices" and len(place) > 2:
        model = sections.device_model(document.data["devices"][place[1]]) or model
    if place[0] == "people" and len(place) > 3:
        model = sections.OwnLimits
    if ":" in key:
        return "this is not a key. Put a space after the colon"
    return f"there is no such key here. {did_you_mean(key, model.model_fields)}"


def _tell(source: str, mistake: Mistake) -> str:
    key = ".".join(scrub(step, 64) for step in mistake.place if isinstance(step, str))
    why = mistake.why.strip()
    why += "" if why.endswith((".", "?")) else "."
    return f"{source}, line {mistake.line}: {f'{key}: ' if key else ''}{why}"
