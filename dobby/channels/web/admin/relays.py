"""The device form's guard against a relay that might open a door."""

from collections.abc import Mapping

from dobby.channels.web.admin.entry_form import EntryForm
from dobby.devices.registry import TYPES
from dobby.house.adoption import relay_warning
from dobby.proposals.bindings import Bindings
from dobby.values.failures import Failure
from dobby.wording import say, sentences

# Home Assistant can show a switch as any of these.
_RELAY_DOMAINS = ("switch", "light", "fan", "cover", "valve")


async def check_relay(entry_form: EntryForm, fields: Mapping[str, str], bindings: Bindings) -> None:
    """Put an error on the form if saving it would let words reach such a relay unwarned.

    A relay is always added as hands-only. An owner can lift that later, once they are warned.
    """
    entity, kind = entry_form.values["entity"].lower(), TYPES.get(entry_form.values["type"])
    is_new = entity != entry_form.shown["entity"]
    is_lifted = entry_form.shown["hands_only"] and fields.get("warned") != entity
    may_be_a_relay = entity.partition(".")[0] in _RELAY_DOMAINS and not (kind and kind.secures)
    if entry_form.values["hands_only"] or not (may_be_a_relay and (is_new or is_lifted)):
        return
    try:
        beside = (await bindings.look()).relays.get(entity)
    except Failure:
        entry_form.errors["hands_only"] = say(
            "Dobby cannot check just now whether this could open a door."
            " Tick this, or save again when Home Assistant is back."
        )
        return
    if beside and is_new:
        entry_form.errors["hands_only"] = sentences(
            relay_warning(beside), say("Tick this to add it.")
        )
    elif beside:
        entry_form.errors["hands_only"] = sentences(
            relay_warning(beside), say("Save again to let words command it.")
        )
        entry_form.warned = entity
