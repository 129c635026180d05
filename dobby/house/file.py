"""Reading a house file, with errors that give the line, the key and the likely mend."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from dobby.house.document import Document, Mistake, Place
from dobby.house.model import Device, HomeAssistant, House, Model, Person, Web, device_model
from dobby.house.scalars import did_you_mean
from dobby.values.failures import Failure
from dobby.values.text import scrub

LARGEST = 2_000_000
_MOST_SHOWN = 20
_SECTIONS: dict[str | int, type[BaseModel]] = {
    "home_assistant": HomeAssistant,
    "web": Web,
    "model": Model,
    "people": Person,
}
_SECRETS = {"token": "DOBBY_HA_TOKEN", "key": "DOBBY_MODEL_KEY", "api_key": "DOBBY_MODEL_KEY"}
_EXAMPLES: dict[str | int, str] = {
    "home_assistant": "home_assistant: {url: http://homeassistant.local:8123}",
    "people": "people: {sam: {role: owner}}",
    "devices": "lamp: {type: light, entity: light.lamp}",
    "model": "model: {base_url: http://localhost:11434/v1, name: qwen3:8b}",
    "web": "web: {listen: 0.0.0.0}",
}


class BadHouse(Failure):
    def __init__(self, source: str, mistakes: list[Mistake]) -> None:
        self.mistakes = sorted(mistakes, key=lambda mistake: mistake.line)
        told = [_tell(source, mistake) for mistake in self.mistakes[:_MOST_SHOWN]]
        if len(mistakes) > _MOST_SHOWN:
            told.append(f"There are {len(mistakes) - _MOST_SHOWN} more.")
        super().__init__("\n".join(told))


def load_house(path: Path) -> House:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST + 1)
    except OSError as error:
        raise Failure(
            f"The house file {path} cannot be read: {error.strerror}. Name one with --house."
        ) from None
    if len(raw) > LARGEST:
        raise Failure(
            f"The house file {path} is over {LARGEST // 1_000_000} MB, which is the limit."
        )
    return parse_house(raw, str(path))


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
        problems = error.errors(include_url=False)
        raise BadHouse(source, [_explain(problem, document) for problem in problems]) from None
    if mistakes := list(_shared_entities(house, document)):
        raise BadHouse(source, mistakes)
    return house


def _shared_entities(house: House, document: Document) -> Iterator[Mistake]:
    """Two devices on one entity would let the one with looser limits get round the other's."""
    owners: dict[str, str] = {}
    for key, device in house.devices.items():
        if (owner := owners.setdefault(device.entity, key)) != key:
            place = ("devices", key, "entity")
            why = f"{device.entity} already belongs to {owner}. For a second name, use aliases"
            yield Mistake(document.line_of(place), place, why)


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
        case "string_type":
            why = "this should be one piece of text. Put it in quotes"
        case "bool_parsing" | "bool_type":
            why = "write yes or no"
        case "float_parsing" | "float_type" | "finite_number":
            why = "write a plain number, such as 72 or 21.5"
        case _:
            why = problem["msg"].removeprefix("Value error, ")
    return Mistake(document.line_of(place), place, why)


def _unknown_key(place: Place, document: Document) -> str:
    key = str(place[-1])
    if key in _SECRETS:
        return f"the house file holds no secret. Put it in {_SECRETS[key]}"
    model = House if len(place) == 1 else _SECTIONS.get(place[0], Device)
    if place[0] == "devices" and len(place) > 2:
        model = device_model(document.data["devices"][place[1]]) or Device
    if ":" in key:
        return "this is not a key. Put a space after the colon"
    return f"there is no such key here. {did_you_mean(key, model.model_fields)}"


def _tell(source: str, mistake: Mistake) -> str:
    key = ".".join(scrub(step, 64) for step in mistake.place if isinstance(step, str))
    why = mistake.why.strip()
    why += "" if why.endswith((".", "?")) else "."
    return f"{source}, line {mistake.line}: {f'{key}: ' if key else ''}{why}"
