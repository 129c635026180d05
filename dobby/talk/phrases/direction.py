"""A check on "down to 75" when it stands at 68: the word and the number cannot both be meant."""

from dobby.devices.declaration import Dial
from dobby.readings.latest import View
from dobby.talk.phrases.meanings import Confirm, Order
from dobby.talk.phrases.names import Names
from dobby.talk.phrases.words import Words
from dobby.values.reports import as_number
from dobby.values.text import capital

_WAYS = {
    **dict.fromkeys(("up", "raise", "increase"), 1),
    **dict.fromkeys(("down", "lower", "decrease", "reduce", "drop"), -1),
}


def checked(order: Order, words: Words, view: View, names: Names) -> Order | Confirm:
    for it in order.commands:
        if question := it.tool.action.doubt(words, it.arguments):
            return Confirm(question, order)
    ways = {_WAYS[word] for word in words if word in _WAYS and not names.knows(word)}
    if len(ways) != 1 or len(order.commands) != 1 or "unit" in order.commands[0].arguments:
        return order
    (way,), (command,) = ways, order.commands
    for dial in command.tool.action.controls:
        if not isinstance(dial, Dial):
            continue
        now = as_number(view[command.device].state.get(dial.follows.name))
        wanted = as_number(command.arguments.get(dial.argument))
        if now is not None and wanted is not None and (wanted - now) * way < 0:
            name = capital(view.house.devices[command.device].called)
            was, would = (dial.follows.show(it, None, view.locale) for it in (now, wanted))
            other = "down" if way > 0 else "up"
            return Confirm(
                f"{name} is {dial.follows.says.format(was)}, so {would} is {other}. Go ahead?",
                order,
            )
    return order
