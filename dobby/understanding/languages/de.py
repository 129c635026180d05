"""German."""

from dobby.understanding.languages.phrasing import FORGET, POSITIONS, TEACH, Phrasing

_THE = "[der|die|das|den|dem|meine?|meinen|meinem|unsere?|unseren]"
_A = "[mir|uns] [noch] (ein|eine|einen|nen|ne|den|die|meinen) [neuen?|weiteren?|zweiten]"
_ABOUT = "[etwa|ca|circa|ungefähr|genau|so|punkt|gut]"
_EVERY = "(jeden|jede|jedes|an jedem|immer [am|an])"
_PARTS = {
    "morgen|früh|vormittag": "morning",
    "nachmittag": "afternoon",
    "abend": "evening",
    "nacht": "night",
}
_TIMER = "(timer|countdown|eieruhr|kurzzeit wecker|küchenuhr)"
_ALARM = "(wecker|weckruf|weckzeit)"
_SET = (
    "(stelle?|setze?|starte?|mache?|erstelle?|richte?|programmiere?|aktiviere?|stellst du"
    "|[ich] brauche?)"
)
_TO_SET = "[stellen|setzen|starten|machen|erstellen|einstellen|einrichten|ein|an|haben]"
_FOR = "(für|fürs|zum|namens|mit [dem] namen)"
_CANCEL = "(lösche?|entferne?|streiche?|storniere?|beende?|vergiss|breche?|brich|cancel)"
_TO_CANCEL = "(löschen|entfernen|streichen|abbrechen|beenden|stornieren|weg)"
_A_TIMER = f"{_THE} [<name>] {_TIMER} [{_FOR} <name>]"
_AN_ALARM = f"{_THE} [<name>] {_ALARM}"
_REMINDER = f"{_THE} [<name>] erinnerung [<text>]"
_SCHEDULE = f"{_THE} (zeitplan|zeitschaltung) [<text>]"
_HOW_LONG = "(wie lange?|wie viel zeit|wieviel zeit|wie viele minuten)"
_IT = "[das|es|ihn|sie]"
_REMIND = "(erinnere?|erinnre|erinnerst du|errinnere?|erinnern sie)"
_HOME = "(nach hause|nachhause|heim|zu hause|zuhause|daheim|zurück)"
_WHEN = "(wenn|sobald)"
_YES = (
    "(ja+|jawohl|jo+|joa|jep|jup|jap|klar|na klar|gerne?|sehr gerne?|genau [das|so]|richtig"
    "|stimmt|natürlich|sicher|auf jeden fall|passt|in ordnung|einverstanden|unbedingt"
    "|von mir aus|meinetwegen|mach [das|es]|tu (das|es)|los|leg los|nur zu|das (meine|meinte) ich)"
)
_NO = "(nein|nee*|nö+|lieber nicht|besser nicht|auf keinen fall|bloß nicht|das nicht)"
_PHRASE = "[den|die|das|meinen?|unseren?] (ausdruck|phrase|satz|wendung|formulierung)"
_PHRASES = "(ausdrücke|phrasen|sätze|wendungen|formulierungen|wortschatz)"
_IF_I = "[immer|jedes mal] (wenn|sobald|falls) (ich|wir|jemand|man) [[zu] dir]"
_SAY = "(sage?|sagen|sagt|schreibe?|schreiben|schreibt|tippe|eingebe)"
_NTH = ("erste", "zweite", "dritte", "vierte", "fünfte")


def _reminding(whom: str) -> str:
    return f"{_REMIND} {whom} [<text>]|{whom} [daran|dran] erinnern <text>|{whom} [<text>] erinnern"


PHRASING = Phrasing(
    one="ein|eine|einen|einer|einem|ner|ne|nem|n",
    joiner="und",
    through="bis",
    small_words="der|die|das|den|dem|des|ein|eine|einen|an|ans|am|für|fürs|zum|zur|von|vom|mit"
    "|wegen|meine?|meinen|im|in",
    compound_ends="timer|wecker|erinnerung|einhalb",
    after_a_weekday="morgens?|früh|vormittags?|mittags?|nachmittags?|abends?|nachts?",
    in_no_name="the|my|in|im|\\w+schalten|\\w+machen|an|aus|alle|ab|um|wie|was|ist",
    opener="(kannst|könntest|würdest|magst|willst) du|(können|könnten|würden) sie"
    "|ich (möchte|will|hätte gerne?|würde gerne?) [gerne?] [dass]|sorge? dafür dass|ach|und|also",
    please="bitte|bitteschön",
    will_you="(weckst|stellst|machst|erinnerst|schaltest) du",
    filler="mal|doch|einfach|kurz|eben|schnell|automatisch|wieder|dann|jetzt",
    closer="danke [dir|schön|sehr]|dankeschön|vielen dank|dobby",
    negation="nicht|nie|niemals|nichts|keine?|keinen|keinem|keiner",
    vague_time="wenn|sobald|falls|bevor|nachdem|später|gleich|nachher|nächste\\w?|jede\\w?|woche\\w?"
    "|monat\\w?|uhr|minuten?|stunden?|tagen|außer",
    measure="%|°|prozent|grad|kelvin|k|stufen?",
    by_so_much="heller|dunkler|lauter|leiser|wärmer|kälter|kühler|höher|erhöh\\w*|senk\\w*"
    "|verringer\\w*|reduzier\\w*|dimm\\w*",
    units={
        "sekunden?|sek|sec": 1,
        "minuten?|min|mins|minütchen": 60,
        "viertelstunden?|viertel stunden?": 900,
        "stunden?|std|h|stündchen": 3600,
        "tage?|tagen": 86400,
        "wochen?": 604800,
    },
    amounts={"anderthalb|ein einhalb": 1.5, "einer? halben?|ner? halben?|halben?": 0.5},
    fractions={"einhalb|und einer? halben?": 0.5},
    lengths={"[einer?|ner?] (dreiviertelstunde|dreiviertel stunde)": 2700, "viertelstunde": 900},
    clocks={
        "<hour> : <minute> [uhr|h]": 0,
        "<hour> uhr [<minute>]": 0,
        "<minute> [minuten] nach halb <hour>": -30,
        "<less> [minuten] vor halb <hour>": -30,
        "<minute> [minuten] nach <figure> [uhr]": 0,
        "<less> [minuten] vor <figure> [uhr]": 0,
        "halb <figure> [uhr]": -30,
        "viertel nach <figure> [uhr]": 15,
        "(viertel vor|dreiviertel|3 viertel) <figure> [uhr]": -15,
        "viertel <figure>": -45,
        "mitternacht": 0,
        "<figure> [h]": 0,
    },
    timetable_clock="<hour> (: <minute> [uhr|h]|uhr [<minute>])",
    unmistakable_clock="<hour> (uhr|:)",
    suns={
        "[dem] sonnenuntergang": "sunset",
        "[dem] sonnenaufgang": "sunrise",
        "einbruch der (dunkelheit|nacht)|[der] (dämmerung|abenddämmerung|dunkelheit)": "dusk",
        "tagesanbruch|[der] morgendämmerung|morgengrauen": "dawn",
    },
    times={
        "<marked> <clock>": "at {clock}",
        "nach <late> <number> h": "at {number}:00",
        f"(in|nach) {_ABOUT} <length>": "in {length}",
        f"[so] (um|gegen|ab|punkt) {_ABOUT} <clock>|zu <clock>": "at {clock}",
        "(bei|zum|zur|mit|ab|gegen|beim|in|im) <sun>": "at {sun}",
        "<length> vor <sun>": "{length} before {sun}",
        "<length> nach <sun>": "{length} after {sun}",
        f"{_WHEN} die sonne untergeht": "at sunset",
        f"{_WHEN} die sonne aufgeht": "at sunrise",
        f"{_WHEN} es [draußen] dunkel (wird|ist)": "at dusk",
        f"{_WHEN} es [draußen] hell (wird|ist)": "at dawn",
        "heute": "today",
        "morgen": "tomorrow",
        "übermorgen": "the day after tomorrow",
        **{f"heute ({it})": f"this {part}" for it, part in _PARTS.items()},
        **{f"{_EVERY} ({it})": f"every {part}" for it, part in _PARTS.items()},
        **{
            f"{before} ({it})": f"{day} in the {part}"
            for it, part in _PARTS.items()
            for before, day in (
                ("morgen", "tomorrow"),
                ("übermorgen", "the day after tomorrow"),
                ("[am|diesen|kommenden] <weekday>", "on {weekday}"),
                (f"{_EVERY} <weekdays>", "every {weekdays}"),
            )
        },
        "morgenfrüh": "tomorrow in the morning",
        "[immer] (morgens|vormittags)|früh|frühmorgens|am (morgen|vormittag)|in der frühe?": (
            "in the morning"
        ),
        "[am] mittags?|zu mittag": "around midday",
        "nachmittags|am nachmittag": "in the afternoon",
        "abends|am abend": "in the evening",
        "nachts|in der nacht": "at night",
        "immer morgens": "every morning",
        "immer abends|allabendlich": "every evening",
        f"täglich|{_EVERY} tag|immer": "every day",
        f"[immer] (werktags|wochentags|unter der woche|an (werktagen|wochentagen|arbeitstagen))"
        f"|{_EVERY} (werktag|wochentag|arbeitstag)": "weekdays",
        "am wochenende": "at the weekend",
        f"{_EVERY} wochenende|an [den] wochenenden|wochenends": "weekends",
        f"{_EVERY} <weekdays>|jede woche [am] <weekdays>": "every {weekdays}",
        "[am|diesen|kommenden] <weekday>": "on {weekday}",
        "[von] <weekdays>": "every {weekdays}",
        "[am] (nächsten|nächster) <weekday>": "next {weekday}",
        "nächste woche [am] <weekday>|[am] <weekday> nächste woche": "{weekday} next week",
        "[von] mo [bis] fr": "weekdays",
        "[am] sonnabend": "on saturday",
        "außer [am|an] <weekdays>": "except {weekdays}",
        "außer am wochenende": "except weekends",
        "am <date>": "on {date}",
        "alle <length>": "every {length}",
        "jeden zweiten tag": "every 2 days",
        "jeden zweiten <weekday>": "every other {weekday}",
        "stündlich|jede stunde": "every hour",
    },
    command_times={
        f"[noch] [für] [noch|die nächsten?] {_ABOUT} <length> [lang]": "for {length}",
        "von <clock> bis <end>|zwischen <clock> und <end>": "at {clock} until {end}",
        "für morgen": "tomorrow",
        "für morgen früh": "tomorrow in the morning",
        "bis [um] <clock>": "until {clock}",
        "von <sun>": "at {sun}",
        "bis [zum|zur] <sun>": "until {sun}",
        "bis [zum]": "until",
        "und [schalte?|mache?] [es|sie|ihn] um <clock> (aus|ausschalten|ausmachen)": (
            "then off {clock}"
        ),
        "und [schalte?|mache?] [es|sie|ihn] (nach|in) <length> (aus"
        "|ausschalten)": "then off in {length}",
    },
    alarm_times={
        "[für|auf] <clock>": "at {clock}",
        "[für|auf|über|von|mit] <length>": "for {length}",
        "für morgen": "tomorrow",
        "für morgen früh": "tomorrow in the morning",
        "für heute": "today",
        "für <weekday>": "on {weekday}",
    },
    reminder_times={
        f"{_WHEN} ich ({_HOME} (komme|bin|ankomme)|heimkomme|ankomme|zurückkomme)": (
            "when i get home"
        ),
        f"{_WHEN} (er|sie) ({_HOME} (kommt|ist)|heimkommt)": "when they get home",
        f"{_WHEN} <who> ({_HOME} (kommt|ist)|heimkommt)": "when {who} gets home",
        f"{_WHEN} ich (das haus verlasse|losgehe|weggehe|gehe|losfahre)": "when i leave",
        "(jeden monat|monatlich) am <number>|am <number> (jedes|jeden) monats?": (
            "every month on the {number} th"
        ),
        "jedes jahr|jährlich": "every year",
        "jede woche|wöchentlich": "every week",
        "für morgen": "tomorrow",
        "für <weekday>": "on {weekday}",
        "für <clock>": "at {clock}",
    },
    sayings={
        f"[ok|okay|gut] {_YES} [{_YES}] [{_YES}]": "yes",
        "bestätigen?|fortfahren|ausführen": "proceed",
        "alles klar|gut|okay gut": "ok",
        f"{_NO} [{_NO}] [{_NO}]": "no",
        f"[{_NO}] (abbrechen|abbruch|vergiss (es|das)|egal|schon gut|lass (es|das|gut) [sein]"
        "|lass mal|doch nicht|hat sich erledigt|nichts|nix)": "never mind",
        f"[ups|huch|hoppla|oh] ([mache?] {_IT} [letzte] rückgängig [machen]|nimm {_IT} zurück"
        f"|{_IT} zurücknehmen|[mache?|stelle?] {_IT} [wieder] [so] wie (vorher|zuvor|es war)"
        "|[mache?] [den|die] letzten? (befehl|aktion|änderung) rückgängig [machen])": "undo",
        "hilfe|hilf mir|was kannst du [alles|so] [tun|machen]|was kann ich [dich] [alles]"
        " (sagen|fragen|tun)|wie funktionierst du|wobei kannst du [mir] helfen": "help",
        "[super|prima|perfekt|toll] (danke [dir|schön|sehr]|dankeschön|vielen dank)": "thanks",
        "hallo [dobby]|moin|servus|guten tag": "hello",
        "stopp?|halt|aufhören|höre? auf": "stop",
        "ruhe|aus|sei (still|ruhig)|genug|es reicht|[ich] bin [schon] wach": "be quiet",
        f"[ist] [schon] (erledigt|fertig|gemacht|geschafft)|[ich] habe? [ich] {_IT} [schon]"
        " (gemacht|erledigt)": "done",
        "schlummern?|snoozen?|zurückstellen|[erinnere? mich] später [noch|nochmal]"
        "|nicht jetzt": "snooze",
        "(schlummern?|snoozen?) [für] [noch] <length>"
        "|[noch|um|für] <length> (schlummern|snoozen|zurückstellen)"
        f"|({_REMIND}|wecke?) mich (in <length> (noch|nochmal|erneut)|nochmal in <length>)": (
            "snooze for {length}"
        ),
        "noch [weitere] <length>|<length> (mehr|länger)": "{length} more",
        "[nein|nee] (lieber|besser|erst|ich meinte)|nein|nee": "i meant {when}",
        "[mache?|schalte?] alles (aus|ausmachen|ausschalten)": "turn everything off {when}",
        # Timers.
        f"{_CANCEL} alle [meine] {_TIMER} [ab]|alle {_TIMER} ({_TO_CANCEL}|stoppen|aus)"
        f"|stoppe? alle {_TIMER}": "cancel all timers",
        f"{_CANCEL} {_A_TIMER} [ab]|{_A_TIMER} {_TO_CANCEL}": "cancel the {which} timer",
        f"(stoppe?|stop) {_A_TIMER}|(mache?|schalte?|stelle?) {_A_TIMER} (aus|ab)"
        f"|{_A_TIMER} (aus|stoppen|stopp?|ausmachen|ausschalten)": "stop the {which} timer",
        f"(pausiere?|unterbrich) {_A_TIMER}|halte? {_A_TIMER} an"
        f"|{_A_TIMER} (pausieren|anhalten|pause|unterbrechen)": "pause the {which} timer",
        f"setze? {_A_TIMER} fort|[lass] {_A_TIMER} (fortsetzen|weiter|weiterlaufen [lassen])": (
            "resume the {which} timer"
        ),
        f"starte? {_A_TIMER} neu|{_A_TIMER} (neu starten|neustarten)": "restart the {which} timer",
        f"verlängere? {_A_TIMER} um <length>|{_A_TIMER} (um <length> verlängern|plus <length>)"
        f"|[füge?|gib|packe?] [noch] <length> [mehr] (zum|auf|für|zu|beim) {_A_TIMER}"
        f" [hinzu|dazu|hinzufügen|drauf]|(füge?|gib) {_A_TIMER} [noch] <length> [hinzu|mehr]": (
            "add {length} to the {which} timer"
        ),
        f"[mache?|stelle?|lass] {_A_TIMER} <length> (länger|mehr) [laufen]": (
            "add {length} to the {which} timer"
        ),
        f"verkürze? {_A_TIMER} um <length>|{_A_TIMER} (um <length> verkürzen|minus <length>)"
        f"|[ziehe?|nimm] <length> (vom|von) {_A_TIMER} (ab|weg|abziehen)": (
            "take {length} off the {which} timer"
        ),
        f"{_HOW_LONG} [noch] (läuft|dauert|hat|braucht|geht|(ist|bleibt|sind) [noch] (auf|beim|am))"
        f" {_A_TIMER} [noch] [übrig]|wann (klingelt|ist|endet) {_A_TIMER} [fertig|abgelaufen|um]"
        f"|was macht {_A_TIMER}|{_HOW_LONG} (brauchen|haben) <name> noch": (
            "how long is left on the {which} timer"
        ),
        f"{_HOW_LONG} [ist|bleibt|habe ich|dauert es] noch [übrig]|restzeit": "how long is left",
        f"welche {_TIMER} (laufen|gibt es|habe ich|sind (aktiv|gestellt)) [gerade|noch]"
        f"|(zeige?|liste?) [mir] (alle|meine|die) {_TIMER} [an|auf]|meine {_TIMER}"
        f"|läuft [noch|gerade] ein {_TIMER}": "list my timers",
        f"[{_SET}] [{_A}] {_TIMER} [auf|für] <number> {_TO_SET}": "set a timer for {number}",
        f"[{_SET}] [mir|uns|{_A}] {_TIMER} {_TO_SET}": "set a timer {for_when}",
        f"[{_SET}] [mir|uns|{_A}] (<stem> {_TIMER}|{_TIMER} {_FOR} <name>) {_TO_SET}"
        f"|[{_SET}] {_A} <name> {_TIMER} {_TO_SET}|{_TIMER} <name>"
        f"|{_SET} [mir] {_FOR} <name> {_A} {_TIMER} {_TO_SET}": (
            "set a timer {for_when} called {name}"
        ),
        "(sage?|gib) mir in <length> bescheid|mir in <length> bescheid (sagen|geben)"
        "|(klingel|klingle|piep) in <length>": "set a timer for {length}",
        f"(wie|wann|ist|läuft|was) [<any>] {_TIMER} [<any>]": "how long is left on the timer",
        # Alarms.
        f"{_CANCEL} alle [meine] {_ALARM}|alle {_ALARM} ({_TO_CANCEL}|aus)": "cancel all my alarms",
        f"(stoppe?|stop|deaktiviere?) {_AN_ALARM}|(mache?|schalte?|stelle?) {_AN_ALARM} (aus|ab)"
        f"|{_AN_ALARM} (aus|stoppen|stopp?|ausmachen|ausschalten|abstellen|deaktivieren)": (
            "stop the {which} alarm clock"
        ),
        f"{_CANCEL} {_AN_ALARM} [ab]|{_AN_ALARM} {_TO_CANCEL}|(mache?|schalte?) {_AN_ALARM} aus": (
            "cancel my {which} alarm {when}"
        ),
        f"keinen? {_ALARM}|wecke? mich nicht|überspringe? {_AN_ALARM}": "skip my alarm {when}",
        f"(verschiebe?|ändere?) {_AN_ALARM}|{_AN_ALARM} (verschieben|ändern|umstellen)": (
            "change my {which} alarm to {when}"
        ),
        f"welche {_ALARM} (gibt es|habe ich [gestellt]|sind (aktiv|gestellt|an))|meine {_ALARM}"
        f"|(zeige?|liste?) [mir] (alle|meine|die) {_ALARM} [an|auf]|wann weckst du mich"
        f"|(wann|um wie viel uhr) (klingelt|geht) {_THE} {_ALARM}"
        f"|(ist (ein|der|mein)|habe ich einen) {_ALARM} [gestellt|an]"
        f"|(auf|für) wann (ist|steht) {_THE} {_ALARM} [gestellt]": "what alarms do i have {when}",
        "(wecke?|weckst du) (mich|uns) [auf]|(mich|uns) (wecken|aufwecken)|geweckt werden"
        "|ich muss aufstehen": "wake me {when}",
        f"[{_SET}] [mir|uns|{_A}] {_ALARM} {_TO_SET}"
        f"|[{_SET}] [mir] [einen] alarm [stellen]": "set my alarm {when}",
        f"[{_SET}] [mir|uns|{_A}] (<stem> {_ALARM}|{_ALARM} {_FOR} <name>) {_TO_SET}": (
            "set an alarm {when} called {name}"
        ),
        # Reminders and schedules that exist.
        "[(zeige?|liste?|nenne?) [mir]] [alle] [meine|die] erinnerungen [an|auf|anzeigen]"
        "|(welche|was für) erinnerungen (habe? ich|gibt es|stehen an|sind aktiv) [noch]"
        "|(was sind meine|habe? ich [noch]) erinnerungen|woran (sollst|wirst) du mich erinnern": (
            "list my reminders {when}"
        ),
        f"{_CANCEL} alle [meine] erinnerungen|alle [meine] erinnerungen {_TO_CANCEL}": (
            "cancel all my reminders"
        ),
        f"{_CANCEL} {_REMINDER} [ab]|{_REMINDER} {_TO_CANCEL}|{_REMIND} mich nicht mehr <text>": (
            "cancel the {which} reminder {when}"
        ),
        f"verschiebe? {_REMINDER}|{_REMINDER} verschieben": "move the {which} reminder to {when}",
        "was (ist|steht) [alles] (geplant|an)|welche zeitpläne (gibt es|habe? ich|haben wir)"
        "|[zeige? [mir]] [alle|meine|die] zeitpläne [an|anzeigen]": "what is scheduled {when}",
        f"{_CANCEL} {_SCHEDULE}|{_SCHEDULE} {_TO_CANCEL}": "cancel the {which} schedule",
        f"pausiere? {_SCHEDULE}|{_SCHEDULE} pausieren": "pause the {which} schedule",
        f"setze? {_SCHEDULE} fort|{_SCHEDULE} fortsetzen": "resume the {which} schedule",
        # The phrasebook.
        f"[(zeige?|liste?|nenne?) [mir]] [alle] [meinen?|unseren?|die|den] {_PHRASES} [an|auf]"
        f"|welche {_PHRASES} (kennst du|gibt es|habe? ich)": "list my phrases",
    },
    answers={
        "doch": "yes",
        "nicht jetzt": "no",
        "bitte": "please",
        "[alle] beiden?|beides|alle 2": "both",
        "alle [zusammen|davon|<number>]|alles|überall": "all",
        "[nein] (keine?|keins|keiner|keines) [davon|von beiden]|weder noch|falsch"
        "|[nein] das (meinte|meine) ich nicht": "neither",
        "[nein] [der|die|das|den] anderen?": "the other one",
        "[nein] [der|die|das|den] (letzten?|letzteres)": "the last one",
        **{
            f"[nein] [der|die|das|den] {nth}\\w?|nummer {number}": english
            for number, (nth, english) in enumerate(zip(_NTH, POSITIONS, strict=True), 1)
        },
    },
    i_mean="[ich (meine|meinte)] [nur]",
    reminders={
        _reminding("(uns [alle]|alle)"): "us",
        _reminding("mich"): "me",
        _reminding("die kinder"): "the kids",
        _reminding("<who>"): "{who}",
        f"[{_SET}] [mir] [eine] [neue] erinnerung [ein] [<text>]|(an|ans) <text> erinnert werden"
        f"|lass mich nicht vergessen <text>|{_REMIND} <text>|(an|ans) <text> erinnern"
        "|(sage?|gib) mir [bescheid] dass <text>": "me",
    },
    that="dass",
    before_a_text="[daran|dran] (an|ans|wegen|zum|für)|daran|dran",
    before_a_deadline="vor|nach|bis|seit",
    after_a_text="daran|dran|erstellen|einrichten|stellen|setzen",
    phrases={
        f"{_IF_I} {_SAY} <lesson>|{_IF_I} <phrase> {_SAY} [<means>]"
        f"|<means> {_IF_I} <phrase> {_SAY}|<quoted> (bedeutet|heißt|steht für) <means>": TEACH,
        f"{_CANCEL} {_PHRASE} <phrase> [wieder] [bitte]|{_PHRASE} <phrase> (vergessen|{_TO_CANCEL})"
        "|vergiss was <phrase> (bedeutet|heißt)": FORGET,
    },
    bare_forget="vergiss [bitte] <phrase> [wieder] [bitte]",
    from_now_on="ab (jetzt|sofort|heute)|von (jetzt|nun) an|in zukunft|künftig|merke? dir",
    before_a_meaning="dann|sollst du|(meine|will|möchte) ich [dass du]|(heißt|bedeutet) das",
    commands={
        "wie (wird|ist) das wetter|was sagt der wetterbericht": "wie ist das wetter",
        "programmiere? <text>|<text> programmieren": "schalte {text} ein",
        "[soll|sollen|lass|lasse] <text> [soll|sollen] (an|angehen|angeht|anbleiben|an sein|laufen"
        "|brennen|läuft|anlassen|eingeschaltet [werden|wird]|laufen lassen|an lassen)": (
            "schalte {text} ein"
        ),
        "[soll|sollen|lass|lasse] <text> [soll|sollen] (aus|ausgehen|ausgeht|aus sein"
        "|ausgeschaltet [werden|wird])": "schalte {text} aus",
        "(mache?|machst du|schaltest du) <text> (an|ein)": "schalte {text} ein",
        "(mache?|machst du|schaltest du) <text> aus": "schalte {text} aus",
        "[soll|sollen|lass|fahre?|mache?] <text> [soll|sollen] (zu|runter|zugehen|runterfahren"
        "|geschlossen werden)": "schließe {text}",
        "[soll|sollen|lass|fahre?|mache?] <text> [soll|sollen] (auf|hoch|offen|aufgehen|hochfahren"
        "|geöffnet werden)": "öffne {text}",
    },
    switch_on="schalte {text} ein",
)
