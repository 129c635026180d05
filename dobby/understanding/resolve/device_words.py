"""The words that belong to one device: its names, its kind and its place."""

from itertools import takewhile

from dobby.devices.registry import TYPES
from dobby.house.device import Device
from dobby.understanding.english import kinds, synonyms
from dobby.understanding.english.time_words import is_of_time
from dobby.understanding.english.words import Words, bare, stem, stemmed, words_of
from dobby.understanding.parsers.grammar import VOCABULARY
from dobby.understanding.resolve.place_words import PlaceWords

TIMES = frozenset({
    "today", "yesterday", "tomorrow", "tonight", "this", "last", "morning", "afternoon", "evening",
    "day", "week", "month", "year", "now",
})  # fmt: skip
NOUNS = frozenset(
    {"window", *(stem(noun) for kind in TYPES.values() for noun in kind.nouns)},
)
# A maker may be called Level or Music Assistant. "Hue" is the grammar's too, but people do say it.
_NO_MAKES = VOCABULARY - {"hue"}
_OTHER_OPENINGS = frozenset({
    "front", "back", "rear", "side", "cellar", "basement", "garage", "shed", "gate", "patio",
    "cabinet", "cupboard", "closet", "safe", "bike", "window",
})  # fmt: skip


def _without_a_model(name: str) -> Words:
    """The words before a model number, as in "Roborock S7 MaxV"."""
    return stemmed(" ".join(takewhile(lambda it: not any(map(str.isdigit, it)), name.split())))


class DeviceWords:
    """The words that belong to one device."""

    def __init__(
        self,
        key: str,
        device: Device,
        room: str | None,
        device_class: str | None,
        places: PlaceWords,
    ) -> None:
        self.device, self.room, self._places = device, room, places.called[room]
        given = (device.name, *device.aliases)
        self.spelled = {bare(words_of(name)) for name in given} - {()}
        self.names = {tuple(map(stem, name)) for name in self.spelled}
        self.given = frozenset(self.names)
        self.names |= synonyms.others(self.names, places.taken)
        self.place = {word for name in self._places for word in name}
        self.named = {word for name in self.names for word in name}
        # With no room of its own, "Robin night light" is in Robin's. Robin's phone need not be.
        owners = self.named & places.own_rooms.keys() if device.kind.actions else set()
        self.owners_rooms = {places.own_rooms[it] for it in owners}
        of_its_key = set(filter(str.isalpha, stemmed(key))) - TIMES
        self.sure, self.nouns, self.foreign = kinds.nouns_of(device, device_class, self.named)
        self.generic = self.sure & {stem(device.kind.nouns[0]), "door", "window"}
        lasts = ([word for word in name if not word.isdigit()][-1:] for name in self.names)
        self.lasts = {word for last in lasts for word in last}
        self.heads = (self.lasts - self.foreign) | self.nouns
        self.heads -= set(device.kind.qualifiers)
        self.own = {*self.named, *of_its_key, *self.place, *self.sure}
        # Common parts are left out: "the power" must not pick a plug for having a meter.
        roles = {part.role for part in device.kind.parts if not part.field.secondary}
        self.loose = self.nouns | (roles & device.entities.keys())
        self.distinctive = {
            word
            for word in self.named - places.words - NOUNS - TIMES
            if len(word) > 2 and not word.isdigit()
        }
        if self.nouns.isdisjoint(self.named):  # A "Roborock Downstairs" is a Roborock.
            plain = map(_without_a_model, given)
            cores = ([word for word in name if word not in places.words] for name in plain)
            self.heads |= self.distinctive & {core[-1] for core in cores if core}
        if grounds := synonyms.watered(device.type, self.own):
            self.heads.add("watering")
            self.own.add("watering")
            self.loose |= grounds
            if synonyms.SPRINKLER_MAKES & self.own:
                self.loose |= {"sprinkler"}
                self.heads |= {"sprinkler"}
        if device.kind.stands_for_room and kinds.is_outdoors(self.place):
            self.own |= {"outside", "outdoor", "exterior"}
        if kinds.is_a_decoration(device, self.named):
            self.loose |= {"light"}
        self.own |= kinds.words_for_a_car(self.named)
        if kinds.is_a_main_light(device, self.named - self.place):
            self.own |= kinds.MAIN_LIGHTS
            self.loose |= kinds.MAIN_LIGHTS
        elif device.type == "light" and not kinds.OVERHEAD.isdisjoint(self.named - self.place):
            self.loose |= kinds.MAIN_LIGHTS - {"main"}
        elif device.type == "light" and self.place and self.named - self.place == {"light"}:
            self.loose |= {"main", "ceiling", "overhead"}  # It is called after its room alone.
        if kinds.sets_a_chargers_current(device, self.named):
            self.own |= {"car", "ev", "charger", "charging", "current"}
            self.heads |= {"charger"}
        self.loose |= kinds.sorts_of_a_fan(device, self.named, self.place)
        if kinds.may_be_a_roller(device, self.sure):
            self.loose |= {"roller"}
        measures = kinds.measures_of(device, self.named)
        self.loose |= measures
        self.heads |= measures & self.named
        makes = {stem(it) for it in device.makes if it not in _NO_MAKES and not is_of_time(it)}
        self.makes = (makes - places.words - NOUNS) | kinds.makes_of(device)
        self.own |= self.makes

    def also_call(self, name: Words) -> None:
        self.names.add(name)
        self.named.update(name)
        self.own.update(name)

    def is_another_kind_than(self, words: Words) -> bool:
        """The words "bay window" may be a blind's name, but "the window" is no blind."""
        if words[-2:] == ("big", "lamp") and "lamp" not in self.own:
            return True  # "The big light" is on the ceiling, and "the big lamp" is not.
        said = [word for word in words if word not in self.place]
        if not said or said[-1] not in self.foreign or words in self.names:
            return False
        return said[-1] not in self.lasts or len(said) == 1

    def begins_with(self, word: str) -> bool:
        return any(name[0] == word for name in (*self.names, *self._places))


def name_devices_after_their_makes(devices: list[DeviceWords]) -> None:
    """A speaker is "the Sonos". A fan is not "the Shelly", if a light has that make too."""
    controls = [it for it in devices if it.device.kind.in_everything]
    shared = {make for it in controls if not kinds.goes_by_its_make(it.device) for make in it.makes}
    for it in devices:
        if kinds.goes_by_its_make(it.device):
            it.heads |= it.makes - shared


def name_settings_after_their_devices(devices: list[DeviceWords]) -> None:
    """If Dusty is a vacuum, "Dusty suction level" is also "the vacuum's suction"."""
    settings = [it for it in devices if it.device.type in ("select", "number")]
    owners = [it for it in devices if it.device.kind.actions and it not in settings]
    for setting in settings:
        for owner in owners:
            is_its = any(
                setting.named > set(it) and not setting.place >= set(it) for it in owner.given
            )
            if is_its and owner.room == setting.room:
                setting.loose |= owner.nouns | owner.named


def name_locks_after_their_doors(devices: list[DeviceWords]) -> None:
    """A room's one lock, if it is named for nothing that opens, is on that room's one door.

    Failing a contact, the house's one lock is on the front door if it is in the hall.
    """
    locks = [it for it in devices if it.device.type == "lock" and it.device.in_all]
    contacts = [it for it in devices if it.device.type == "contact" and "door" in it.sure]
    for lock in locks:
        is_alone = lock.room and sum(it.room == lock.room for it in locks) == 1
        is_named = any("door" in name[1:] for name in lock.names)
        if not is_alone or is_named or not _OTHER_OPENINGS.isdisjoint(lock.named - lock.place):
            continue
        doors = [it for it in contacts if it.room == lock.room]
        if len(doors) == 1:
            for name in [it for it in doors[0].names if "door" in it[1:]]:
                lock.also_call(name[: name.index("door", 1) + 1])
        elif not doors and len(locks) == 1 and not kinds.HALLS.isdisjoint(lock.place):
            lock.also_call(("front", "door"))
