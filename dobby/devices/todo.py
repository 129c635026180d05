"""A to-do or shopping list. Each open item is a field of its own, so two adds never collide."""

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
from dobby.values.plans import Call, Expectation, Plan, Refusal
from dobby.values.reports import Report, State, Value, as_number
from dobby.values.text import capital, folded, scrub
from dobby.values.units import Scale

COUNT = Field("count", says="{} to do", asks=("how many (things|items) are on <device>",))
ITEM = Field(
    "item",
    verbatim=True,
    asks=(
        "(what [else|items|things] (is|are) [left|still]|what do (i|we) have|is there anything)"
        " (on|in) <device>",
        "(read [out]|show) [me] <name> [out]",
        "(is|are|do (i|we) have) <_:text> [already|still] on <name> [already|yet]",
        "what do (i|we) need (to (buy|get)|from the (shop|shops|store))",
    ),
)
_CREATE, _DELETE, _UPDATE = 1, 2, 4


def _key(item: str) -> str:
    return f"{ITEM.name}:{folded(item)[:200]}"


def items(report: Report) -> list[str]:
    """The link puts a list's open items here, since its state holds only their number."""
    return [scrub(item["summary"]) for item in report.attributes.get("open_items", ())]


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    # A list that has not loaded is unknown, and Home Assistant then sends no items, as if empty.
    if "open_items" not in report.attributes or (report.state == "unknown" and not items(report)):
        return {COUNT.name: as_number(report.state)}
    return {COUNT.name: len(items(report)), **{_key(item): item for item in items(report)}}


class Item(Arguments):
    item: Words


def add(situation: Situation[Settings], asked: Item) -> Plan:
    name, key = situation.name, _key(asked.item)
    item = str(situation.state.get(key, asked.item))
    listed = Expectation({key: item}, means=f"“{item}” is on {name}")
    if key in situation.state:
        return Plan(f"“{item}” is already on {name}, so I sent nothing.", None, listed)
    return Plan(f"Adding “{item}” to {name}.", Call("add_item", {"item": item}), listed)


def _take_off(
    says: str, service: str, **data: str
) -> Callable[[Situation[Settings], Item], Plan | Refusal]:
    def decide(situation: Situation[Settings], asked: Item) -> Plan | Refusal:
        name, key = situation.name, _key(asked.item)
        listed = situation.report.attributes.get("open_items", ())
        # By its id, since a finished item of the same name would be found first.
        found = next((item for item in listed if _key(scrub(item["summary"])) == key), None)
        if found is None:
            return Refusal(f"{capital(name)} has no “{asked.item}” to do. Ask me what is on it.")
        item = situation.state[key]
        return Plan(
            says.format(item=item, name=name),
            Call(service, {"item": found.get("uid") or found["summary"], **data}),
            Expectation({key: None}, means=f"“{item}” is off {name}"),
        )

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
                does="Add an item",
                decide=add,
                arguments=Item,
                itemises="item",
                offered=having(_CREATE),
                controls=(Typed("Add", "item"),),
                phrases=(
                    "add <item:text> (to|on|onto) <device>",
                    "(put|write|stick|pop|throw|get) <item:text> (on|onto|in|added to) <name>",
                    "add <item:alone>|<name> : [add] <item:alone>",
                    "(we are|i am|we ran|we have run) (out of|low on) <item:text>"
                    " [so] (add|put) (it|them|that|some) (to|on) <device>",
                ),
                example="add bread to {}",
                wording="add “{1}” to {0}",
            ),
            Action(
                name="complete",
                does="Tick an item off",
                decide=_take_off("Ticking “{item}” off {name}.", "update_item", status="completed"),
                arguments=Item,
                itemises="item",
                offered=having(_UPDATE),
                controls=(Choice("Tick off", "item", items),),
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
                wording="tick “{1}” off {0}",
            ),
            Action(
                name="remove",
                destructive=True,
                does="Remove an item",
                decide=_take_off("Removing “{item}” from {name}.", "remove_item"),
                arguments=Item,
                itemises="item",
                offered=having(_DELETE),
                controls=(Choice("Remove", "item", items),),
                phrases=("(remove|delete|take|drop|scratch) <item:text> (from|off [of]) <device>",),
                example="remove {option} from {}",
                wording="remove “{1}” from {0}",
                minor=True,
            ),
        ),
        restore=restore,
    )
]
