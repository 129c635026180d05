"""What depends on an entry of the house file, for an owner who may be about to remove it."""

from typing import NamedTuple
from urllib.parse import urlencode

from dobby.channels.web.admin.entry_form import EntryForm
from dobby.channels.web.admin.forms import SECTIONS
from dobby.channels.web.services import Services
from dobby.house.document import Place
from dobby.house.model import House
from dobby.maintenance.house_editor import name_at, references_to
from dobby.schedules.schedule import Schedule
from dobby.wording import Message, capitalised, say


class Dependent(NamedTuple):
    """An entry, a schedule or a watch, as a row that links to its page."""

    name: Message
    about: Message
    path: str


def needed_by(form: EntryForm) -> list[Dependent]:
    """Return the entries that refer to the form's. It cannot be removed while there are any."""
    if not (form.key and form.is_written):
        return []
    places = references_to(form.house, form.part, form.key)
    return list(dict.fromkeys(_entry_at(place, form.house) for place in places))


def stopped_without(form: EntryForm, services: Services, person: str) -> list[Dependent]:
    """Return the schedules and watches that need the form's entry."""
    rows = []
    for item in services.house_editor.stopped_without(form.part, form.key or "", person):
        if isinstance(item, Schedule):
            about, path = services.schedules.description(item), f"/schedules/{item.id}"
        else:
            about, path = services.watches.description(item), f"/watches/{item.id}"
        rows.append(Dependent(capitalised(item.name), capitalised(about), path))
    return rows


def _entry_at(place: Place, house: House) -> Dependent:
    part, key, name = str(place[0]), str(place[1]), name_at(place, house)
    section = SECTIONS.get(part)
    if section and not section.entries:
        return Dependent(section.title, say("It is named there"), f"/admin/edit/{part}")
    if not (section and section.entries and section.wording):
        return Dependent(name, say("Changed only in the house file itself"), "/admin/ai#reach")
    about, inputs = section.wording.noun, section.inputs(house, section.entries(house)[key])
    if holder := next((it for it in inputs if it.holds(place[2:])), None):
        about = say("{kind}, under “{field}”", kind=about, field=holder.label)
    return Dependent(name, about, f"/admin/edit/{part}?{urlencode({'id': key})}")
