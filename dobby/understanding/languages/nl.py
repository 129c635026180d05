"""Dutch."""

from dobby.understanding.languages.phrasing import FORGET, POSITIONS, TEACH, Phrasing

_THE = "[de|het|mijn|m n|onze|die]"
_A = "[voor (me|mij)] [nog] [een|de|mijn|m n|n] [nieuwe|tweede]"
_ABOUT = "[ongeveer|precies|zo n|een stuk of|circa]"
_EVERY = "(elke?|iedere?|altijd op)"
_PARTS = {"ochtend|morgen": "morning", "middag": "afternoon", "avond": "evening", "nacht": "night"}
_TIMER = "(timer|timertje|(kook|eier|keuken) wekker)"
_ALARM = "(wekker|wekkertje)"
_SET = "(zet|stel|start|maak|doe) [je]"
_TO_SET = "[zetten|instellen|starten|maken|aanzetten|in|aan]"
_FOR = "(voor|genaamd|met de naam)"
_CANCEL = "(annuleer|verwijder|wis|schrap|vergeet|cancel|beëindig)"
_TO_CANCEL = "(annuleren|verwijderen|wissen|schrappen|weg|weghalen)"
_A_TIMER = f"{_THE} [<name>] {_TIMER} [({_FOR}|van) <name>]"
_AN_ALARM = f"{_THE} [<name>] {_ALARM}"
_REMINDER = f"{_THE} [<name>] (herinnering|reminder) [<text>]"
_SCHEDULE = f"{_THE} (schema|planning|tijdschema) [<text>]"
_HOW_LONG = "(hoe lang|hoelang|hoeveel (tijd|minuten))"
_IT = "[dat|het|dit]"
_ME = "(me|mij)"
_WHEN = "(als|wanneer|zodra)"
_YES = (
    "(ja+|jawel|jazeker|jep|zeker|[dat] klopt|precies|natuurlijk|tuurlijk|prima|akkoord"
    "|[dat] is (goed|prima)|inderdaad|juist|doe [dat|het]|doen|ga je gang|dat (bedoel"
    "|bedoelde) ik)"
)
_NO = "(nee+|neen|liever niet|doe niet|niet doen|zeker niet|absoluut niet)"
_PHRASE = "[de|het|mijn|onze] (zin|zinnetje|uitdrukking)"
_PHRASES = "(zinnen|zinnetjes|uitdrukkingen)"
_IF_I = f"[altijd|telkens|(elke|iedere) keer] {_WHEN} (ik|we|wij|iemand) [tegen je]"
_SAY = "(zeg|zeggen|zegt|typ|typen|typt|schrijf)"
_NTH = ("eerste", "tweede", "derde", "vierde", "vijfde")


def _reminding(whom: str) -> str:
    return (
        f"(herinner [je]|herriner) {whom} [<text>]|help {whom} [eraan] (herinneren|onthouden)"
        f" [<text>]|{whom} [eraan|er aan] [helpen] herinneren <text>"
        f"|[help] {whom} [<text>] [helpen] herinneren"
    )


PHRASING = Phrasing(
    one="een",
    joiner="en",
    through="tot en met|t / m|tm|tot",
    small_words="de|het|een|die|dat|aan|voor|van|over|om|te|mijn|in|op|met",
    compound_ends="timer|wekker|herinnering|enhalf|enhalve|eneenhalf|eneenhalve",
    after_a_weekday="ochtend|morgen|middag|avond|nacht",
    in_no_name="the|my|in|\\w*zetten|\\w*doen|aan|uit|alle|om|hoe|wat|is",
    opener="(kun|kan|wil|zou|kunt|wilt) (je|jij|u)|ik (wil|zou) [graag] [dat]|zorg [ervoor] dat|en",
    please="alsjeblieft|alstublieft|aub|a u b|svp|graag",
    will_you="(zet|doe|wek|maak|herinner) je",
    filler="even|effe|eens|maar|automatisch|weer|dan|nu|willen|kunnen",
    closer="dank (je|u) [wel]|dankjewel|dankuwel|bedankt|dobby|hoor",
    negation="niet|nooit|geen|niets|niks",
    vague_time="als|wanneer|zodra|voordat|nadat|later|straks|volgende?|elke?|iedere?|week|weken"
    "|maand|uur|minuten|minuut|dagen|behalve",
    measure="%|°|procent|graden|graad|kelvin|k",
    by_so_much="feller|lichter|donkerder|harder|zachter|warmer|kouder|hoger|lager|verhoog|verlaag",
    units={
        "seconden?|secondes|sec": 1,
        "minuten|minuut|minuutjes?|min": 60,
        "kwartier|kwartiertje|kwartieren": 900,
        "uur|uren|uurtjes?|u": 3600,
        "dag|dagen": 86400,
        "week|weken": 604800,
    },
    amounts={"anderhalf|anderhalve": 1.5, "[een] (half|halve)": 0.5},
    fractions={"en een (half|halve)|enhalf|enhalve|eneenhalf|eneenhalve": 0.5},
    lengths={"[een] (halfuur|halfuurtje)": 1800, "driekwartier": 2700, "kwartier|kwartiertje": 900},
    clocks={
        "<hour> : <minute> [uur|u]": 0,
        "<hour> (uur|u) [<minute>]": 0,
        "<minute> [minuten] (over|na) half <hour>": -30,
        "<less> [minuten] voor half <hour>": -30,
        "<minute> (over|na) <hour> [uur]": 0,
        "<less> voor <hour> [uur]": 0,
        "half <hour>": -30,
        "kwart (over|na) <hour> [uur]": 15,
        "kwart voor <hour> [uur]": -15,
        "middernacht": 0,
    },
    timetable_clock="<hour> : <minute> [uur|u]|<hour> u [<minute>]",
    unmistakable_clock="<hour> :",
    suns={
        "zonsondergang": "sunset",
        "zonsopgang|zonsopkomst": "sunrise",
        "[de] (schemering|schemer)|het vallen van de avond": "dusk",
        "[de] dageraad": "dawn",
    },
    times={
        "<marked> <clock>": "at {clock}",
        "na <late> <clock>": "at {clock}",
        f"(over|na|binnen|in) {_ABOUT} <length>": "in {length}",
        f"(om|rond|tegen|vanaf|omstreeks) {_ABOUT} <clock>": "at {clock}",
        "middernacht": "at midnight",
        "(bij|met|om|rond|vanaf|tegen|in) <sun>": "at {sun}",
        "<length> voor <sun>": "{length} before {sun}",
        "<length> na <sun>": "{length} after {sun}",
        f"{_WHEN} de zon (ondergaat|onder gaat|onder is)": "at sunset",
        f"{_WHEN} de zon (opkomt|opgaat|op komt)": "at sunrise",
        f"{_WHEN} het [buiten] donker (wordt|is)": "at dusk",
        f"{_WHEN} het [buiten] licht wordt": "at dawn",
        "vandaag": "today",
        "morgen": "tomorrow",
        "overmorgen": "the day after tomorrow",
        "vanochtend|vanmorgen": "this morning",
        "vanmiddag|deze (middag|namiddag)": "this afternoon",
        "vanavond|deze avond": "this evening",
        "vannacht|deze nacht": "tonight",
        "morgenochtend|morgenvroeg|morgen (ochtend|vroeg)": "tomorrow in the morning",
        "morgenmiddag|morgen middag": "tomorrow in the afternoon",
        "morgenavond|morgen avond": "tomorrow in the evening",
        "morgennacht|morgen nacht": "tomorrow at night",
        **{f"{_EVERY} ({it})": f"every {part}" for it, part in _PARTS.items()},
        **{
            f"{before} ({it})": f"{day} in the {part}"
            for it, part in _PARTS.items()
            for before, day in (
                ("[op|aanstaande|komende] <weekday>", "on {weekday}"),
                (f"{_EVERY} <weekdays>", "every {weekdays}"),
            )
        },
        "[s] (ochtends|morgens)|smorgens|sochtends|in de (ochtend|morgen|voormiddag)": (
            "in the morning"
        ),
        "[s] middags|smiddags|in de (middag|namiddag)": "in the afternoon",
        "tussen de middag": "around midday",
        "[s] avonds|savonds|in de avond": "in the evening",
        "[s] nachts|snachts|in de nacht": "at night",
        f"dagelijks|{_EVERY} dag|alle dagen|altijd": "every day",
        f"doordeweeks|door de week|[op] (werkdagen|weekdagen|doordeweekse dagen)"
        f"|{_EVERY} (werkdag|weekdag|doordeweekse dag)": "weekdays",
        "in het weekend": "at the weekend",
        f"{_EVERY} weekend|in de (weekenden|weekends)": "weekends",
        f"{_EVERY} <weekdays>|(elke week|wekelijks) op <weekdays>": "every {weekdays}",
        "[op|aanstaande|komende|deze] <weekday>": "on {weekday}",
        "[van|op] <weekdays>": "every {weekdays}",
        "[van] ma [t / m|tm|tot en met] (vr|vrij)": "weekdays",
        "volgende <weekday>": "next {weekday}",
        "volgende week [op] <weekday>": "{weekday} next week",
        "behalve [op] <weekdays>": "except {weekdays}",
        "behalve in het weekend": "except weekends",
        "op <date>": "on {date}",
        "(elke|iedere|om de) <length>": "every {length}",
        "om de [andere] dag": "every 2 days",
        "(elk|ieder) uur": "every hour",
    },
    command_times={
        f"[nog] [voor|gedurende] [de komende] {_ABOUT} <length> [lang]": "for {length}",
        "van <clock> tot <end>|tussen <clock> en <end>": "at {clock} until {end}",
        "van <number> tot <end>|tussen <number> en <end>": "at {number}:00 until {end}",
        "om <number>": "at {number}:00",
        "tot <clock>": "until {clock}",
        "van <sun>": "at {sun}",
        "tot <sun>": "until {sun}",
        "tot": "until",
        "en [zet|doe] [hem|het|ze] om <clock> uit": "then off {clock}",
        "en [zet|doe] [hem|het|ze] (na|over) <length> uit": "then off in {length}",
    },
    alarm_times={
        "[voor|op|van|naar] <clock>": "at {clock}",
        "[voor|op|van] <length>": "for {length}",
        "om <number>": "at {number}:00",
        "(voor|van) morgen": "tomorrow",
        "(voor|van) (morgenochtend|morgenvroeg)": "tomorrow in the morning",
        "(voor|van) vandaag": "today",
        "voor <weekday>": "on {weekday}",
    },
    reminder_times={
        f"{_WHEN} ik (thuiskom|thuis (kom|ben))": "when i get home",
        f"{_WHEN} (hij|zij|ze) (thuiskomt|thuis (komt|is))": "when they get home",
        f"{_WHEN} <who> (thuiskomt|thuis (komt|is))": "when {who} gets home",
        f"{_WHEN} ik (wegga|vertrek|van huis ga|het huis verlaat)": "when i leave",
        "(elke maand|maandelijks) op de <number> [e|ste|de]": "every month on the {number} th",
        "elk jaar|jaarlijks": "every year",
        "elke week|wekelijks": "every week",
        "voor morgen": "tomorrow",
        "voor <weekday>": "on {weekday}",
        "voor <clock>": "at {clock}",
    },
    sayings={
        f"[oke?|goed] {_YES} [{_YES}] [{_YES}]": "yes",
        "bevestig|bevestigen|doorgaan|ga door|uitvoeren": "proceed",
        "oké|goed|top": "ok",
        f"{_NO} [{_NO}] [{_NO}]": "no",
        f"[{_NO}] (laat maar [zitten]|laat zitten|annuleer|annuleren|vergeet (het|dat)|toch niet"
        "|hoeft niet [meer]|niks|niets)": "never mind",
        f"[oeps|oei|oh] ([maak] {_IT} [laatste] ongedaan [maken]|{_IT} terugdraaien"
        f"|(draai|zet) {_IT} [maar] [weer] terug|(doe|zet) {_IT} [maar] [weer] zoals het was"
        "|[maak] de laatste (actie|opdracht|wijziging) ongedaan [maken])": "undo",
        f"hulp|help {_ME}|wat (kun|kan) (je|jij) [allemaal] [doen]"
        "|wat kan ik [je] [allemaal] (zeggen|vragen|doen)|hoe werk je": "help",
        "[top|super|mooi] (dank (je|u) [wel]|dankjewel|dankuwel|bedankt)": "thanks",
        "(hallo|hoi) [dobby]": "hello",
        "stop|stoppen|hou op|ophouden": "stop",
        "stil|stilte|uit|genoeg|ik ben [al] wakker": "be quiet",
        f"[is] [al] (gedaan|klaar|gebeurd|afgerond|geregeld)"
        f"|[ik] heb [ik] {_IT} [al] gedaan": "done",
        f"snooze|snoozen|sluimer|sluimeren|uitstellen|stel uit|straks|nu niet"
        f"|[herinner {_ME}] later [opnieuw|nog]": "snooze",
        "(snooze|sluimer|snoozen|sluimeren) [voor] [nog] <length>"
        "|[nog] <length> (snoozen|sluimeren|uitstellen)|stel <length> uit"
        f"|(herinner|wek) {_ME} over <length> (opnieuw|nog [een keer])": "snooze for {length}",
        "nog <length> [erbij]|<length> (erbij|extra|langer)": "{length} more",
        "[nee] (liever|toch|ik bedoel)|nee": "i meant {when}",
        "[zet|doe] alles (uit|uitzetten|uitdoen)": "turn everything off {when}",
        # Timers.
        f"({_CANCEL}|stop) alle timers|alle timers ({_TO_CANCEL}|stoppen|uit)"
        "|zet alle timers uit": "cancel all timers",
        f"{_CANCEL} {_A_TIMER}|{_A_TIMER} {_TO_CANCEL}": "cancel the {which} timer",
        f"stop {_A_TIMER}|(zet|doe) {_A_TIMER} (uit|af|stop)"
        f"|{_A_TIMER} (uit|stoppen|stop|uitzetten)": "stop the {which} timer",
        f"pauzeer {_A_TIMER}|[zet] {_A_TIMER} (pauzeren|[op] pauze)": "pause the {which} timer",
        f"(hervat|ga (verder|door) met) {_A_TIMER}|[laat] {_A_TIMER} (hervatten|verder [lopen])": (
            "resume the {which} timer"
        ),
        f"herstart {_A_TIMER}|start {_A_TIMER} opnieuw": "restart the {which} timer",
        f"verleng {_A_TIMER} met <length>|{_A_TIMER} (met <length> verlengen|<length> langer)"
        f"|[voeg|doe|zet|tel] [nog] <length> [extra] (toe aan|bij|aan) {_A_TIMER}"
        " [toe|op|toevoegen]": "add {length} to the {which} timer",
        f"verkort {_A_TIMER} met <length>|[haal|trek] <length> [af] van {_A_TIMER} [af|afhalen]": (
            "take {length} off the {which} timer"
        ),
        f"{_HOW_LONG} [nog] [loopt|duurt|heeft|moet|(staat|staan|is|zit) er [nog] [over]] [op|voor]"
        f" {_A_TIMER} [nog] [over]|wanneer (gaat|is) {_A_TIMER} [af|klaar]"
        f"|{_HOW_LONG} (moet|moeten) <name> nog": "how long is left on the {which} timer",
        f"{_HOW_LONG} [is er|heb ik|duurt het] nog [over]": "how long is left",
        "welke timers (lopen|zijn|staan|heb ik) [er] [nog] [aan|actief]|mijn timers"
        "|(toon|laat) (alle|mijn|de) timers [zien]|loopt er [nog] een timer": "list my timers",
        f"[{_SET}] {_A} {_TIMER} [op|voor|van] <number> {_TO_SET}": "set a timer for {number}",
        f"[{_SET}] {_A} {_TIMER} [in] [op|voor|van] <length> {_TO_SET}": "set a timer for {length}",
        f"[{_SET}] {_A} ((<stem> {_TIMER}|{_TIMER} {_FOR} <name>) [in] [op|voor|van] <length>"
        f"|{_TIMER} [in] [op|voor|van] <length> {_FOR} <name>) {_TO_SET}": (
            "set a timer for {length} called {name}"
        ),
        f"[{_SET}] {_A} {_TIMER} {_TO_SET}": "set a timer {for_when}",
        f"[{_SET}] {_A} (<stem> {_TIMER}|{_TIMER} {_FOR} <name>) {_TO_SET}|{_TIMER} <name>"
        f"|[{_SET}] een <name> {_TIMER} {_TO_SET}": "set a timer {for_when} called {name}",
        f"(waarschuw {_ME}|laat (het {_ME}|{_ME})|geef {_ME}) over <length> [weten|een seintje]": (
            "set a timer for {length}"
        ),
        f"(hoe|hoelang|hoeveel|wanneer|is|loopt"
        f"|wat) [<any>] {_TIMER} [<any>]": "how long is left on the timer",
        # Alarms.
        f"{_CANCEL} (alle|al mijn) wekkers|[zet] alle wekkers ({_TO_CANCEL}|uit)": (
            "cancel all my alarms"
        ),
        f"stop {_AN_ALARM}|(zet|doe|schakel) {_AN_ALARM} (uit|af)"
        f"|{_AN_ALARM} (uit|stoppen|uitzetten)": "stop the {which} alarm clock",
        f"{_CANCEL} {_AN_ALARM}|{_AN_ALARM} {_TO_CANCEL}|zet {_AN_ALARM} uit": (
            "cancel my {which} alarm {when}"
        ),
        f"geen {_ALARM}|wek {_ME} niet|maak {_ME} niet wakker|sla {_AN_ALARM} over": (
            "skip my alarm {when}"
        ),
        f"(verzet|verplaats|verander|wijzig) {_AN_ALARM}|{_AN_ALARM} verzetten": (
            "change my {which} alarm to {when}"
        ),
        "welke wekkers (zijn|staan|heb ik) [er] [aan|gezet|ingesteld]|mijn wekkers"
        f"|(toon|laat) (alle|mijn|de) wekkers [zien]|staat (er een|de|mijn) {_ALARM} [aan]"
        f"|(hoe laat|wanneer) (gaat|staat) {_THE} {_ALARM} [af]": "what alarms do i have {when}",
        f"wek [je] ({_ME}|ons)|maak [je] ({_ME}|ons) wakker|({_ME}|ons) (wekken|wakker maken)"
        "|(gewekt|wakker) worden|ik moet (op|opstaan)": "wake me {when}",
        f"[{_SET}] {_A} {_ALARM} {_TO_SET}|[{_SET}] [een] alarm [in|zetten|instellen]": (
            "set my alarm {when}"
        ),
        f"[{_SET}] {_A} (<stem> {_ALARM}|{_ALARM} {_FOR} <name>) {_TO_SET}": (
            "set an alarm {when} called {name}"
        ),
        # Reminders and schedules that exist.
        "[toon|laat|wat zijn] [al|alle] [mijn|de] herinneringen [zien]"
        "|welke herinneringen (heb ik|zijn er|staan er) [nog]|heb ik [nog] herinneringen": (
            "list my reminders {when}"
        ),
        f"{_CANCEL} (alle|al mijn) herinneringen|alle herinneringen {_TO_CANCEL}": (
            "cancel all my reminders"
        ),
        f"{_CANCEL} {_REMINDER}|{_REMINDER} {_TO_CANCEL}|herinner {_ME} niet meer <text>": (
            "cancel the {which} reminder {when}"
        ),
        f"(verzet|verplaats) {_REMINDER}": "move the {which} reminder to {when}",
        "wat (is|staat) er [allemaal] (gepland|ingepland)|welke schema s (zijn er|heb ik)"
        "|[toon|laat] [alle|mijn|de] schema s [zien]": "what is scheduled {when}",
        f"{_CANCEL} {_SCHEDULE}|{_SCHEDULE} {_TO_CANCEL}": "cancel the {which} schedule",
        f"pauzeer {_SCHEDULE}": "pause the {which} schedule",
        f"hervat {_SCHEDULE}": "resume the {which} schedule",
        # The phrasebook.
        f"[toon|noem|wat zijn] (mijn|onze|de|alle) {_PHRASES}|laat (mijn|onze|de) {_PHRASES} zien"
        f"|welke {_PHRASES} (ken je|zijn er|heb ik)": "list my phrases",
    },
    answers={
        "graag|alsjeblieft": "yes",
        "nu niet|niet nu": "no",
        "allebei|beiden?|alle 2|alletwee": "both",
        "allemaal|alle [<number>]|alles|overal": "all",
        "[nee] geen [van (beiden?|allen|2)|enkele]|fout|[nee] dat (bedoel|bedoelde) ik niet": (
            "neither"
        ),
        "[nee] [de|het|die] andere": "the other one",
        "[nee] [de|het|die] laatste": "the last one",
        "nummer een": POSITIONS[0],
        **{
            f"[nee] [de|het|die] {nth}|nummer {number}": english
            for number, (nth, english) in enumerate(zip(_NTH, POSITIONS, strict=True), 1)
        },
    },
    i_mean="[ik (bedoel|bedoelde)] [alleen]",
    reminders={
        _reminding("(ons [allemaal]|iedereen)"): "us",
        _reminding(_ME): "me",
        _reminding("de kinderen"): "the kids",
        _reminding("<who>"): "{who}",
        f"[{_SET}|stuur {_ME}] [een] [nieuwe] (herinnering|reminder) [in] [<text>]"
        f"|laat {_ME} niet vergeten <text>": "me",
    },
    that="dat",
    before_a_text="[eraan|er aan|er] (om|aan|voor|over)|eraan|er aan",
    before_a_deadline="na|tot|sinds",
    before_a_lone_verb="te",
    after_a_text="eraan|instellen|aan",
    phrases={
        f"{_IF_I} {_SAY} <lesson>|{_IF_I} <phrase> {_SAY} [<means>]"
        f"|<means> {_IF_I} <phrase> {_SAY}|<quoted> (betekent|staat voor) <means>": TEACH,
        f"{_CANCEL} {_PHRASE} <phrase> [maar] [alsjeblieft]"
        f"|{_PHRASE} <phrase> (vergeten|{_TO_CANCEL})"
        "|vergeet wat <phrase> betekent": FORGET,
    },
    bare_forget="vergeet <phrase> [maar] [alsjeblieft]",
    from_now_on="voortaan|vanaf nu|onthoud",
    before_a_meaning="dan|moet je|bedoel ik|wil ik dat je|betekent dat",
    commands={
        # "Weer" is gone by now, since it also means "again".
        "(wat|hoe) wordt het|wat voor wordt het": "wat voor weer is het",
        "[laat|moet|moeten|mag|hou|houd] <text> [moet|moeten|mag] (aan|aangaan|aan gaan|aangaat"
        "|aanstaan|aan staan|branden|draaien|lopen|aan laten|laten (draaien|branden))": (
            "zet {text} aan"
        ),
        "[laat|moet|moeten|mag] <text> [moet|moeten|mag] (uit|uitgaan|uit gaan|uitgaat)": (
            "zet {text} uit"
        ),
        "(zet|doe) je <text> aan": "zet {text} aan",
        "(zet|doe) je <text> uit": "zet {text} uit",
        "[laat|doe|moet|moeten] <text> [moet|moeten] (dicht|omlaag|naar beneden|zakken"
        "|dichtdoen)": ("sluit {text}"),
        "[laat|doe|moet|moeten] <text> [moet|moeten] (open|omhoog|opendoen)": "open {text}",
    },
    switch_on="zet {text} aan",
)
