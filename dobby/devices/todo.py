"""A to-do or shopping list. Each open item is a field of its own, so two adds never collide."""

import re
from collections import Counter
from collections.abc import Callable, Collection

from dobby.devices.actions import Words
from dobby.devices.declaration import (
    Action,
    Arguments,
    Choice,
    DeviceType,
    Settings,
    Situation,
    Step,
    Typed,
    having,
)
from dobby.devices.fields import Field
from dobby.values.decisions import Call, Expectation, Instruction, Refusal
from dobby.values.reports import Report, State, Value, as_number
from dobby.values.text import folded, scrub
from dobby.values.units import Scale
from dobby.wording import Message, all_of, say, say_in, say_plural, sentences

_CREATE, _DELETE, _UPDATE = 1, 2, 4
_MOST_NAMED = 5
_ARTICLE = re.compile(r"(?i)^(the|an?|some|any|that|those|my|our) +")


def _key(item: str, copy: int = 1) -> str:
    """An item's key in a state. A list may hold one item twice."""
    return f"item:{folded(item)[:200]}" + (f"#{copy}" if copy > 1 else "")


def _loosely(item: str) -> str:
    """A form that is the same for "the apples" and "Apple"."""
    return re.sub(r"(ies|y|es|e|s)$", "", folded(_ARTICLE.sub("", item)))


def _listed_as(state: State, asked: str) -> list[str]:
    """The open items that these words mean: that very one, or else any in another form."""
    if _key(asked) in state:
        return [str(state[_key(asked)])]
    listed = (str(item) for key, item in state.items() if key.startswith("item:"))
    wanted = _loosely(asked)
    return list(dict.fromkeys(item for item in listed if _loosely(item) == wanted))


def _mentioning(state: State, asked: str) -> list[str]:
    """As `_listed_as`, or failing that, those with its words in them: "strawberry jam"."""
    words = {_loosely(it) for it in _ARTICLE.sub("", asked).split()}
    listed = (str(item) for key, item in state.items() if key.startswith("item:"))
    return _listed_as(state, asked) or [
        it for it in listed if words <= set(map(_loosely, it.split()))
    ]


COUNT = Field(
    "count",
    say_in("reading", "count"),
    says=lambda value: say("{count} to do", count=value),
    asks=("how many (things|items) are on <device>",),
)
ITEM = Field(
    "item",
    say_in("reading", "item"),
    verbatim=True,
    finds=_mentioning,
    asks=(
        "(what [else|items|things] (is|are) [left|still]|what do (i|we) have|is there anything)"
        " (on|in) <device>",
        "(read [out]|show) [me] <name> [out]",
        "((is|are) there|is|are|do (i|we) have) <sought:text> [already|still] on <name>"
        " [already|yet]",
        "what do (i|we) need (to (buy|get)|from the (shop|shops|store))",
    ),
)


def items(report: Report) -> list[str]:
    """The link puts a list's open items here, since its state holds only their number."""
    return [scrub(item["summary"]) for item in report.attributes.get("open_items", ())]


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    # A list that has not loaded is unknown, and Home Assistant then sends no items, as if empty.
    if "open_items" not in report.attributes or (report.state == "unknown" and not items(report)):
        return {COUNT.name: as_number(report.state)}
    state: dict[str, Value | None] = {COUNT.name: len(items(report))}
    copies: Counter[str] = Counter()
    for item in items(report):
        copies[_key(item)] += 1
        state[_key(item, copies[_key(item)])] = item
    return state


class Item(Arguments):
    """One item of a list, in the words that were used for it."""

    item: Words


def add(situation: Situation[Settings], asked: Item) -> Instruction:
    name, key = situation.name, _key(asked.item)
    on_its_way = [values[key] for values in situation.pending if key in values]
    item = str(situation.state.get(key) or next(filter(None, on_its_way), asked.item))
    listed = Expectation({key: item}, means=say("“{item}” is on {device}", item=item, device=name))
    if on_its_way and on_its_way[-1] is not None:
        says = say(
            "“{item}” is being added to {device} already, so I sent nothing.",
            item=item,
            device=name,
        )
        return Instruction(says, None, listed)
    if key in situation.state and not on_its_way:
        says = say("“{item}” is already on {device}, so I sent nothing.", item=item, device=name)
        return Instruction(says, None, listed)
    says = say("Adding “{item}” to {device}.", item=item, device=name)
    return Instruction(says, Call("add_item", {"item": item}), listed)


def _quoted(texts: list[str]) -> Message:
    return all_of(say("“{text}”", text=text) for text in texts[:_MOST_NAMED])


def _not_listed(situation: Situation[Settings], item: str) -> Refusal:
    why = say("{device} has no “{item}” to do.", device=situation.name, item=item)
    if near := _mentioning(situation.state, item):
        return Refusal(sentences(why, say("It has {items}.", items=_quoted(near))))
    return Refusal(sentences(why, say("Ask me what is on it.")))


def _is_off(item: str, device: Message, copies_left: int) -> Message:
    if not copies_left:
        return say("“{item}” is off {device}", item=item, device=device)
    return say_plural(
        "one “{item}” is off {device}, with {count} left",
        "one “{item}” is off {device}, with {count} left",
        copies_left,
        item=item,
        device=device,
    )


def _take_off(
    says: Callable[[str, Message], Message], service: str, **data: str
) -> Callable[[Situation[Settings], Item], Instruction | Refusal]:
    def decide(situation: Situation[Settings], asked: Item) -> Instruction | Refusal:
        name, meant = situation.name, _listed_as(situation.state, asked.item)
        if not meant:
            return _not_listed(situation, asked.item)
        if len(meant) > 1:
            return Refusal(
                say(
                    "{device} has {items}. Say which, as it is written there.",
                    device=name,
                    items=_quoted(meant),
                )
            )
        (item,) = meant
        listed = situation.report.attributes.get("open_items", ())
        copies = [it for it in listed if _key(scrub(it["summary"])) == _key(item)]
        # Whichever copy goes, it is the last one's field that stops being reported.
        keys = [_key(item, copy) for copy in range(len(copies), 0, -1)]
        going = {key for values in situation.pending for key in values if values[key] is None}
        at = next((at for at, key in enumerate(keys) if key not in going), None)
        left = 0 if at is None else len(copies) - 1 - at
        gone = Expectation({keys[-1 if at is None else at]: None}, means=_is_off(item, name, left))
        if at is None:
            return Instruction(
                say(
                    "“{item}” is being taken off {device} already, so I sent nothing.",
                    item=item,
                    device=name,
                ),
                None,
                gone,
            )
        # By its id, since a finished item of the same name would be found first.
        target = copies[at].get("uid") or copies[at]["summary"]
        return Instruction(says(item, name), Call(service, {"item": target, **data}), gone)

    return decide


def restore(state: State, fields: Collection[str]) -> list[Step]:
    return [
        ("add", {"item": state[key]})
        if key in state
        else ("remove", {"item": key.partition(":")[2]})
        for key in fields
        if key.startswith(f"{ITEM.name}:")
    ]


TYPES = [
    DeviceType(
        name="todo",
        label=say_in("type of device", "todo"),
        plural=say_in("type of device", "lists"),
        routine=True,
        icon="M9 6h11M9 12h11M9 18h11M4.5 6v.1M4.5 12v.1M4.5 18v.1",
        also=("todo_list", "to_do", "to_do_list", "list"),
        domains=("todo",),
        takes_the_rest=True,
        nouns=("list", "todo", "to", "do"),
        verb="has",
        topics=r"\b(chores?|tasks?|errands?|to buy|(i|we) (need|have) to)\b",
        fields=(COUNT, ITEM),
        read=read,
        actions=(
            Action(
                name="add",
                ability=say_in("ability", "add an item"),
                decide=add,
                arguments=Item,
                itemises="item",
                offered=having(_CREATE),
                controls=(Typed(say_in("button", "Add"), "item"),),
                phrases=(
                    "add <item:text> (to|on|onto) <device>",
                    "(put|write|stick|pop|throw|get) <item:text> (on|onto|in|added to) <name>",
                    "add <item:alone>|<name> : [add] <item:alone>",
                    "(we are|i am|we ran|we have run) (out of|low on) <item:text>"
                    " [so] (add|put) (it|them|that|some) (to|on) <device>",
                ),
                example="add bread to {}",
                in_words=lambda device, asked: say_in(
                    "request", "add “{item}” to {device}", item=asked.item, device=device
                ),
            ),
            Action(
                name="complete",
                ability=say_in("ability", "tick an item off"),
                decide=_take_off(
                    lambda item, device: say(
                        "Ticking “{item}” off {device}.", item=item, device=device
                    ),
                    "update_item",
                    status="completed",
                ),
                arguments=Item,
                itemises="item",
                offered=having(_UPDATE),
                controls=(Choice(say_in("button", "Tick off"), "item", items),),
                phrases=(
                    "(tick|check|cross) (off <item:text> (on|from)|<item:text> off [of|on"
                    "|from]) <device>",
                    "(mark <item:text> as (done|complete|completed|bought)|complete <item:text>)"
                    " (on"
                    "|in) <device>",
                    "(tick|check|cross) off <item:alone>|(tick|cross) <item:alone> off",
                    "mark <item:alone> as (done|complete|completed|bought)",
                ),
                example="tick {option} off {}",
                in_words=lambda device, asked: say_in(
                    "request", "tick “{item}” off {device}", item=asked.item, device=device
                ),
            ),
            Action(
                name="remove",
                destructive=True,
                ability=say_in("ability", "remove an item"),
                decide=_take_off(
                    lambda item, device: say(
                        "Removing “{item}” from {device}.", item=item, device=device
                    ),
                    "remove_item",
                ),
                arguments=Item,
                itemises="item",
                offered=having(_DELETE),
                controls=(Choice(say_in("button", "Remove"), "item", items),),
                phrases=("(remove|delete|take|drop|scratch) <item:text> (from|off [of]) <device>",),
                example="remove {option} from {}",
                in_words=lambda device, asked: say_in(
                    "request", "remove “{item}” from {device}", item=asked.item, device=device
                ),
                minor=True,
            ),
        ),
        restore=restore,
    )
]
