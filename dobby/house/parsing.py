"""Reading a house file, with errors that give the line, the key and the likely mend."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, cast, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from dobby.host.secrets import is_add_on
from dobby.house.device import Device, device_model
from dobby.house.document import Document, Mistake, Place
from dobby.house.model import House
from dobby.house.paths import why_unusable
from dobby.house.references import Problem, bad_references
from dobby.house.scalars import ValueErrorWithHint, did_you_mean
from dobby.values.failures import Failure
from dobby.values.text import scrub
from dobby.values.validation_errors import complaint
from dobby.wording import NOTHING, Message, identifier, lines, say, say_plural, sentences

LARGEST = 2_000_000
_MOST_SHOWN = 20
_SECRETS = {"token": "DOBBY_HA_TOKEN", "key": "DOBBY_MODEL_KEY", "api_key": "DOBBY_MODEL_KEY"}
_EXAMPLES: dict[str | int, str] = {
    "home_assistant": "home_assistant: {url: http://homeassistant.local:8123}",
    "people": "people: {sam: {role: owner}}",
    "devices": "lamp: {type: light, entity: light.lamp}",
    "model": "model: {base_url: http://localhost:11434/v1, name: qwen3:8b}",
    "encoder": "encoder: {enabled: false}",
    "rooms": "rooms: {kitchen: {floor: downstairs}}",
    "floors": "floors: {first floor: {aliases: [upstairs]}}",
    "groups": "groups: {lamps: [reading_lamp, floor_lamp]}",
    "scenes": "good night: [{device: front_door, action: secure}]",
    "web": "web: {listen: 0.0.0.0}",
    "voice": "voice: {role: child, allow: [192.168.1.20]}",
    "outside": "repo: {purpose: code, command: mcp-server-git, people: [sam], read: [git_log]}",
}


class BadHouse(Failure):
    """A house file that cannot be used, with each of its mistakes."""

    def __init__(self, source: str, mistakes: list[Mistake]) -> None:
        self.mistakes = sorted(mistakes, key=lambda mistake: mistake.line)
        shown = [_located(source, mistake) for mistake in self.mistakes[:_MOST_SHOWN]]
        if (more := len(mistakes) - _MOST_SHOWN) > 0:
            shown.append(say_plural("There is {count} more.", "There are {count} more.", more))
        super().__init__(lines(*shown))


def load_house(path: Path) -> House:
    return parse_house(read_house_file(path), str(path))


def read_house_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST + 1)
    except OSError as error:
        raise Failure(
            say(
                "The house file {path} cannot be read: {error}."
                " Name one with --house. For a new house, `dobby run` with no --house sets it up in"
                " a browser, and `dobby init` asks in the terminal.",
                path=str(path),
                error=str(error.strerror),
            )
        ) from None
    if len(raw) > LARGEST:
        raise Failure(
            say(
                "The house file {path} is over {size} MB, which is the limit.",
                path=str(path),
                size=LARGEST // 1_000_000,
            )
        )
    return raw


def parse_house(raw: bytes, source: str = "house.yaml") -> House:
    try:
        document = Document(raw)
    except Mistake as mistake:
        raise BadHouse(source, [mistake]) from None
    if document.data is None:
        raise BadHouse(source, [Mistake(1, (), say("the file is empty"))])
    try:
        house = House.model_validate(document.data)
    except ValidationError as error:
        problems = _without_duplicates(error.errors(include_url=False))
        raise BadHouse(source, [_explain(problem, document) for problem in problems]) from None
    found = (*bad_references(house), *_unusable_paths(house))
    if mistakes := [Mistake(document.line_of(at), at, why, hint) for at, why, hint in found]:
        raise BadHouse(source, mistakes)
    house.note_left_out(*(it.sentence for it in document.stray_words))
    return house


def _unusable_paths(house: House) -> Iterator[Problem]:
    paths = {
        ("backups", "folder"): house.backups.folder,
        ("encoder", "folder"): house.encoder.folder,
        ("home_assistant", "ca_file"): house.home_assistant.ca_file,
    }
    for place, named in paths.items():
        if named and (why := why_unusable(named)):
            yield Problem(place, why)


def _without_duplicates(problems: list[ErrorDetails]) -> list[ErrorDetails]:
    """A misspelt key is one mistake, not an unknown key and a missing one."""
    strays = [problem["loc"] for problem in problems if problem["type"] == "extra_forbidden"]

    def is_misspelt(place: Place) -> bool:
        beside = [str(stray[-1]) for stray in strays if stray[:-1] == place[:-1]]
        return bool(get_close_matches(str(place[-1]), beside))

    return [it for it in problems if it["type"] != "missing" or not is_misspelt(it["loc"])]


def _explain(problem: ErrorDetails, document: Document) -> Mistake:
    place = tuple(step for step in problem["loc"] if step != "[key]")
    line = document.line_of(place)
    if problem["type"] == "extra_forbidden":
        return Mistake(line, place, *_unknown_key(problem["loc"], document))
    error = problem.get("ctx", {}).get("error")
    return Mistake(
        line,
        place,
        _why(problem, _EXAMPLES.get(place[0]) if place else None),
        error.hint if isinstance(error, ValueErrorWithHint) else NOTHING,
        is_missing=problem["type"] == "missing",
    )


def _why(problem: ErrorDetails, example: str | None) -> Message:
    match problem["type"]:
        case "missing" if example:
            return say("this key is missing. Add it, as in {example}", example=example)
        case "missing":
            return say("this key is missing. Add it")
        case "model_type" | "dict_type" if example:
            return say("this should hold keys with values, as in {example}", example=example)
        case "model_type" | "dict_type":
            return say("this should hold keys with values")
        case "tuple_type" if example:
            return say("this should be a list, as in {example}", example=example)
        case "tuple_type":
            return say("this should be a list")
        case "string_type":
            return say("this should be one piece of text. Put it in quotes")
    return complaint(problem)


def _unknown_key(place: Place, document: Document) -> tuple[Message, Message]:
    """What is wrong with the key, and a hint."""
    key = str(place[-1])
    if key in _SECRETS:
        hint = say("Put it in {variable}.", variable=_SECRETS[key])
        if is_add_on():
            hint = say("Secrets go in the add-on's Configuration tab.")
        if place[0] == "outside":
            hint = say("Name a variable that does under env or bearer.")
        return say("the house file holds no secret"), hint
    if ":" in key:
        return say("this is not a key"), say("Put a space after the colon.")
    model = _section_at(place[:-1])
    if model is Device:
        model = device_model(document.data["devices"][place[1]]) or model
    return say("there is no such key here"), did_you_mean(key, model.model_fields)


def _section_at(place: Place) -> type[BaseModel]:
    """The section that reads this place, found by following the annotations down from `House`."""
    kind: Any = House
    for step in place:
        is_by_id = get_origin(kind) is dict
        kind = get_args(kind)[1] if is_by_id else kind.model_fields[step].annotation
        while get_origin(kind) in (Annotated, UnionType):
            kind = get_args(kind)[0]
    return cast("type[BaseModel]", kind)


def _located(source: str, mistake: Mistake) -> Message:
    file, line, why = identifier(source), mistake.line, mistake.why
    if key := ".".join(scrub(step, 64) for step in mistake.place if isinstance(step, str)):
        located = say("{file}, line {line}: {key}: {why}.", file=file, line=line, key=key, why=why)
    else:
        located = say("{file}, line {line}: {why}.", file=file, line=line, why=why)
    return sentences(located, mistake.hint)
