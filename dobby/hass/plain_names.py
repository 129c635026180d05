"""What a family would call each entity. Set-up and following share it, so that they agree."""

from collections.abc import Mapping

from dobby.hass.inventory import Inventory


def plain_names(inventory: Inventory, devices: Mapping[str, str]) -> dict[str, str]:
    """A name for each entity that Home Assistant has. `devices` gives each one's type."""
    return {it: inventory.by_entity[it].name for it in devices if it in inventory.by_entity}


def other_names(inventory: Inventory, devices: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """Each entity's aliases: those made in Home Assistant, and its full name there."""
    return {it: inventory.by_entity[it].aliases for it in devices if it in inventory.by_entity}
