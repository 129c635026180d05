"""Who may do what. Every rule that depends on a role or on a kind of token is here.

What each person may see is in `visibility`. The checkpoint applies both to every command.
"""

from collections.abc import Iterable

from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.sections import Role
from dobby.house.visibility import sees
from dobby.house.voice_and_tools import TIMERS, VOICE
from dobby.values.requests import Asker


def is_an_owner(person: str | None, house: House) -> bool:
    """An owner sees how the house is run: its faults, its costs, and why Dobby did a thing."""
    return person in house.owners


def are_adults(people: Iterable[str], house: House) -> bool:
    """Whether all are owners or adults. At a shared screen, that is it and whoever is named."""
    return all(person in house.askers and house.askers[person].grown for person in people)


def reads_only_their_own(person: str, house: House) -> bool:
    """A guest reads their own lines, schedules and proposals, and nobody else's."""
    return person not in house.askers or house.askers[person].role is Role.GUEST


def may_change_things(asker: Asker) -> bool:
    """A read-only token may not, and nor may a voice, beyond what `voice.may` lists."""
    return not asker.read_only


def a_voice_may_command(device: Device, action: str, house: House) -> bool:
    """Whether `voice.may` covers it, within the voice's role and rooms."""
    if house.voice is None or device.type not in house.voice.may:
        return False
    declared = device.kind.action(action)
    is_kept_back = device.hands_only or device.destructive or (declared and declared.destructive)
    return not is_kept_back and sees(house, VOICE, device) and may_command([VOICE], device, house)


def may_use_timers(asker: Asker, house: House) -> bool:
    """Whether they may set, change and stop kitchen timers."""
    if asker.person == VOICE:
        return house.voice is not None and TIMERS in house.voice.may
    return may_change_things(asker)


def may_agree(asker: Asker) -> bool:
    """Proceed, trust and the answer to a breach all take a person, and never an agent."""
    return may_change_things(asker) and not asker.agent


def may_command(people: Iterable[str], device: Device, house: House) -> bool:
    """Whether their roles allow it. A device may be for adults, as some types always are."""
    return not (device.for_adults or device.kind.for_adults) or are_adults(people, house)


def may_change_item(asker: Asker, author: Asker, house: House) -> bool:
    """A schedule or a watch may be changed by whoever made it, and by any adult."""
    return set(author.people) <= set(asker.people) or are_adults(asker.people, house)


def may_remind(asker: Asker, person: str, house: House) -> bool:
    """A guest may remind only themselves."""
    is_a_guest = any(reads_only_their_own(it, house) for it in asker.people)
    return person in asker.people or not is_a_guest


def sees_reminder(asker: Asker, author: Asker, person: str) -> bool:
    """Its author and its person do, and no owner.

    Anybody can claim a name at a shared screen, so that shows none that they set for themselves.
    """
    is_own = person == author.people[-1]
    is_named = not is_own and asker.named == person
    return is_named or asker.person in (*author.people, person)


def may_change_timer(asker: Asker, author: Asker, house: House) -> bool:
    """As for a schedule, but one that was set aloud or at a shared screen is everybody's.

    A voice could be anybody's, so it changes no other.
    """
    setter = house.people.get(author.person)
    is_communal = author.person == VOICE or bool(setter and setter.shared and not author.named)
    if asker.person == VOICE:
        return is_communal
    return is_communal or may_change_item(asker, author, house)


def may_stop(asker: Asker, started_by: str | None, house: House) -> bool:
    """A plan, a review or a model's turn may be stopped by whoever began it, and by any adult."""
    is_theirs = asker.person == started_by
    return may_change_things(asker) and (is_theirs or are_adults(asker.people, house))


def may_decide_for_the_family(asker: Asker, house: House) -> bool:
    """Whether they may save a scene, and change what the AI remembers."""
    return may_agree(asker) and are_adults(asker.people, house)


def may_break_quiet_hours(asker: Asker, house: House) -> bool:
    """Whether they may insist on an announcement while the house sleeps."""
    return may_agree(asker) and are_adults(asker.people, house)


def may_change_house_file(asker: Asker, house: House) -> bool:
    """Whether they may edit it, and agree to a proposal that would."""
    return may_agree(asker) and is_an_owner(asker.person, house)
