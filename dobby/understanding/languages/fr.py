"""French."""

from dobby.understanding.languages.phrasing import FORGET, POSITIONS, TEACH, Phrasing

_THE = "[le|la|l|mon|ma|notre|ce]"
_A = "[moi|nous] [un|une|le|la|mon] [nouveau|nouvelle|autre|deuxième|petit]"
_ABOUT = "[environ|à peu près|exactement]"
_SHARP = "[pile|précises?]"
_EVERY = "(tous les|toutes les|chaque)"
_PARTS = {
    "matins?|matinée|mat": "morning",
    "après midis?|aprèm": "afternoon",
    "soirs?|soirée": "evening",
    "nuits?": "night",
}
_HOURS = "(heures?|h)"
_PAST = {
    "et demie?": 30,
    "et quart": 15,
    "3 quarts": 45,
    "moins [le] quart": -15,
    "moins <less>": 0,
    "[<minute>]": 0,
}
_TIMER = "(minuteur|minuterie|timer|chrono|compte à rebours)"
_TIMERS = "(minuteurs|minuteries|timers)"
_ALARM = "(réveil|alarme)"
_SET = (
    "[me|nous] (mets?|mettre|mettez|lancer?|lances|démarrer?|réglez?|régler|programmer?|créer?"
    "|fais|faire|ajouter?|il me faut|j ai besoin d)"
)
_FOR = "(pour|de|du|des|nommée?|appelée?)"
_CANCEL = "(annuler?|supprimer?|effacer?|enlever?|retirer?|oublier?)"
_STOP = "(arrêter?|stopper?|stop|couper?|éteins|éteindre)"
_A_TIMER = f"{_THE} {_TIMER} [<name>]"
_AN_ALARM = "([le|mon] réveil|mon alarme) [<name>]"
_REMINDER = f"{_THE} rappel [<text>]"
_SCHEDULE = f"{_THE} (programmation|planification|programme) [<text>]"
_SHOW = "(montrer?|afficher?|lister?|donner?|quels sont|quelles sont) [moi]"
_LEFT = (
    "([il] [me] reste combien [de (temps|minutes)]|combien de (temps"
    "|minutes) [il] [me] reste [t il])"
)
_WHEN = "(quand|lorsque|lorsqu|dès que|dès qu)"
_HOME = "[à la maison|chez moi]"
_YES = (
    "(oui+|ouais|ouep|d accord|d acc|bien sûr|volontiers|exactement|exact|absolument|tout à fait"
    "|c est [bien] ça|je veux bien|avec plaisir|carrément|ça marche|vas y|allez [y]|fais le|go"
    "|voilà)"
)
_NO = "(non+|nan|surtout pas|pas du tout|pas la peine|pas besoin)"
_PHRASE = "(la|l|ma|mon|notre) (phrase|expression|formule)"
_PHRASES = "(phrases|expressions|formules)"
_IF_I_SAY = (
    f"({_WHEN}|si|[à] chaque fois (que|qu)) (je|j|on|nous|quelqu un) [te|t]"
    " (dis|dit|dirai|disons|écris|écrit|tape)"
)
_NTH = ("premier|première", "deuxième|seconde?", "troisième", "quatrième", "cinquième")
_REMIND = "(rappell?e|rappell?er|rappelez|rappel)"

PHRASING = Phrasing(
    one="un|une",
    joiner="et",
    through="au|à",
    small_words="le|la|l|les|de|d|du|des|pour|un|une|dans|au|aux|à|celle|celui|celles|ceux|mon|ma"
    "|mes|sur",
    compound_ends="",
    after_a_weekday="",
    in_no_name="dans|allumer|éteindre|fermer|ouvrir|tous|toutes|est|en|ici",
    opener="[est ce que] (tu (peux|pourrais|veux bien)|vous (pouvez|pourriez))|(peux|pourrais|veux)"
    " tu|(pouvez|pourriez) vous|je (veux|voudrais|souhaite) [que|qu] [tu]|j aimerais [bien] [que"
    "|qu]"
    " [tu]|merci (de|d)|il faut|pense à|n oublie pas (de|d)|et|alors|bon",
    please="s il (te|vous) plaît|stp|svp",
    will_you="tu (me|m|nous|mets|allumes|éteins|lances)",
    filler="automatiquement|juste|donc|maintenant",
    closer="merci [beaucoup|bien]|dobby",
    negation="ne|n|pas|jamais|rien|aucune?",
    vague_time="quand|lorsque|lorsqu|si|dès que|avant|après|tard|prochaine?|chaque|semaines?|mois"
    "|heures?|minutes?|jours|sauf",
    measure="%|°|pour 100|pourcents?|degrés?|kelvins?|k",
    by_so_much="augmenter?|baisser?|diminuer?",
    units={
        "secondes?|sec|s": 1,
        "minutes?|min|mins|mn": 60,
        "quarts? d heure": 900,
        "heures?|h": 3600,
        "jours?": 86400,
        "semaines?": 604800,
    },
    amounts={"[une] (demie?|1/2)": 0.5, "une (petite|bonne)|un petit": 1, "une dizaine de": 10},
    fractions={"et demie?": 0.5, "et quart": 0.25},
    lengths={"une quinzaine de minutes": 900, "une vingtaine de minutes": 1200},
    clocks={
        "<hour> : <minute>": 0,
        **{
            f"{hour} {past} {_SHARP}": start + minutes
            for hour, start in ((f"<hour> {_HOURS}", 0), ("midi", 720), ("minuit", 0))
            for past, minutes in _PAST.items()
        },
    },
    timetable_clock=f"<hour> ({_HOURS}|:) [<minute>] {_SHARP}",
    unmistakable_clock="<hour> :",
    suns={
        "[le] coucher (du|de) soleil": "sunset",
        "[le] lever (du|de) soleil": "sunrise",
        "[le] crépuscule|la tombée (de la nuit|du jour)|la nuit tombée": "dusk",
        "l (aube|aurore)|[le] lever du jour": "dawn",
    },
    times={
        "<marked> <clock>": "at {clock}",
        "(après|d ici) <late> <clock>": "at {clock}",
        f"(dans|d ici|après|au bout (de|d)) {_ABOUT} <length>": "in {length}",
        f"(à|vers|dès|à partir (de|d)|sur les coups de) {_ABOUT} <clock>": "at {clock}",
        "(à|au|dès|vers) <sun>": "at {sun}",
        "<length> avant <sun>": "{length} before {sun}",
        "<length> après <sun>": "{length} after {sun}",
        f"{_WHEN} le soleil se (couche|couchera)": "at sunset",
        f"{_WHEN} le soleil se (lève|lèvera)": "at sunrise",
        f"{_WHEN} (il (fait|fera) (nuit|noir|sombre)|la nuit tombe)": "at dusk",
        f"{_WHEN} il (fait|fera) jour": "at dawn",
        "aujourd hui": "today",
        "demain": "tomorrow",
        "après demain": "the day after tomorrow",
        "ce midi": "today around midday",
        **{f"(ce|cet|cette) ({it})": f"this {part}" for it, part in _PARTS.items()},
        **{f"{_EVERY} ({it})": f"every {part}" for it, part in _PARTS.items()},
        **{
            f"(le|la|l|du|de l|de la|au|en|dans la|dans l) ({it})": f"in the {part}"
            for it, part in _PARTS.items()
        },
        "matin": "in the morning",
        "après midi|aprèm": "in the afternoon",
        "soir": "in the evening",
        f"{_EVERY} jours? [de la semaine]|quotidiennement": "every day",
        f"en semaine|(les|{_EVERY}) jours? (de semaine|ouvrés?|ouvrables?)|la semaine": "weekdays",
        f"(le|les|en|{_EVERY}) (week ends?|weekends?)": "weekends",
        f"({_EVERY}|le|les|du) <weekdays>": "every {weekdays}",
        "[ce] <weekday>": "on {weekday}",
        "<weekdays>": "every {weekdays}",
        "<weekday> prochain": "next {weekday}",
        "sauf [le|les] <weekdays>": "except {weekdays}",
        "sauf (le|les) (week ends?|weekends?)": "except weekends",
        "[le] <weekday> <date>|le <date>": "on {date}",
        f"{_EVERY} <length>": "every {length}",
        "un jour sur 2": "every 2 days",
        "un <weekday> sur 2": "every other {weekday}",
        f"{_EVERY} heures?": "every hour",
    },
    command_times={
        "[pour] <late> <clock>": "at {clock}",
        "pour demain": "tomorrow",
        f"[pendant|pour|durant] [encore] {_ABOUT} <length>": "for {length}",
        "(de|d) <clock> (à|jusqu à) <end>|entre <clock> et <end>": "at {clock} until {end}",
        "jusqu à <clock>": "until {clock}",
        "du <sun>": "at {sun}",
        "jusqu (à|au) <sun>": "until {sun}",
        "jusqu (à|au)": "until",
        "(et|puis) (éteins (le|la|les)|l éteindre) à <clock>": "then off {clock}",
        "(et|puis) éteins (le|la|les) (dans|après|au bout (de|d)) <length>": "then off in {length}",
    },
    alarm_times={
        "[pour|de|sur] <clock>": "at {clock}",
        "[pour|de|d|sur|à] <length>": "for {length}",
        "(pour|de|à) demain": "tomorrow",
        "(pour|d) aujourd hui": "today",
        "(pour|de) <weekday>": "on {weekday}",
    },
    reminder_times={
        f"{_WHEN} (je (rentre|rentrerai|serai rentrée?)|j (arrive|arriverai)) {_HOME}"
        f"|en (rentrant|arrivant) {_HOME}|à mon retour|{_WHEN} je (suis|serai) à la maison": (
            "when i get home"
        ),
        f"{_WHEN} (il|elle) (rentre|rentrera|arrive) {_HOME}": "when they get home",
        f"{_WHEN} <who> (rentre|rentrera|arrive) {_HOME}": "when {who} gets home",
        f"{_WHEN} je (pars|partirai|sors|quitte la maison)|en partant": "when i leave",
        "le <number> [er] de chaque mois|tous les <number> du mois": (
            "every month on the {number} th"
        ),
        "tous les ans|chaque année": "every year",
        "toutes les semaines|chaque semaine": "every week",
        "pour demain": "tomorrow",
        "pour <weekday>": "on {weekday}",
        "pour <clock>|<late> <clock>": "at {clock}",
        "ce (week end|weekend)": "on saturday",
    },
    sayings={
        f"[ok|okay|bon] {_YES} [{_YES}] [{_YES}]": "yes",
        "[je] (confirmer?|valider?)|continuer": "proceed",
        "entendu|très bien|parfait": "ok",
        f"{_NO} [{_NO}] [{_NO}]": "no",
        f"[{_NO}] (laisser? tomber|laisse|annuler?|oublie [ça]|rien|tant pis|peu importe"
        "|finalement non)": "never mind",
        "[oups|mince|zut|oh] ((annuler?|défais|défaire) (ça|cela"
        "|la dernière (action|commande|modification)"
        "|ce que tu (viens de faire|as fait))|défais|défaire|(reviens|revenir|retour) en arrière"
        "|remets [le|la|les|ça] comme avant)": "undo",
        "aide [moi]|à l aide|(que|qu est ce que tu) (sais|peux) [tu] faire|tu (sais"
        "|peux) faire quoi"
        "|(que puis je|qu est ce que je peux) [te] (dire|demander|faire)|comment ça marche": "help",
        "[super|parfait|génial] merci [beaucoup|bien]": "thanks",
        "(bonjour|salut|coucou) [dobby]": "hello",
        "stop|arrêter?|arrêtez|stoppe": "stop",
        "silence|tais toi|chut|ça suffit|assez|je suis (réveillée?|debout)": "be quiet",
        "[c est] [déjà] (fait|fini|terminé|réglé)|je l ai [déjà] fait|j ai (fini|terminé)": "done",
        "[rappelle [le] moi] plus tard|répéter?|reporter?|pas maintenant|tout à l heure": "snooze",
        "(reporter?|répéter?|repousser?|snooze) [de|d|dans] <length>"
        "|rappelle [le] moi (à nouveau|encore) dans <length>": "snooze for {length}",
        "encore <length>|<length> de plus|(ajouter?|rajouter?) <length>": "{length} more",
        "[non] (plutôt|je voulais dire)|non": "i meant {when}",
        "(éteins|éteindre) tout|tout éteindre": "turn everything off {when}",
        # Timers.
        f"({_CANCEL}|{_STOP}) [tous|toutes] (les|mes) {_TIMERS}": "cancel all timers",
        f"{_CANCEL} {_A_TIMER}": "cancel the {which} timer",
        f"(mets?|mettre) ({_A_TIMER} en pause|en pause {_A_TIMER})"
        f"|(pause|suspends|suspendre) {_A_TIMER}": "pause the {which} timer",
        f"{_STOP} {_A_TIMER}": "stop the {which} timer",
        f"(reprends|reprendre|relancer?|continuer?) {_A_TIMER}": "resume the {which} timer",
        f"(redémarrer?|recommencer?|réinitialiser?) {_A_TIMER}": "restart the {which} timer",
        f"(ajouter?|rajouter?) <length> (au|à|sur) {_A_TIMER}"
        f"|(prolonger?|rallonger?) {_A_TIMER} (de|d) <length>": "add {length} to the {which} timer",
        f"(enlever?|retirer?) <length> (au|du|à|de) {_A_TIMER}"
        f"|(raccourcis|réduis) {_A_TIMER} (de|d) <length>": "take {length} off the {which} timer",
        f"({_LEFT} (sur|au|à|pour|avant)|où en est) ({_A_TIMER}|<name>)": (
            "how long is left on the {which} timer"
        ),
        f"{_LEFT}|temps restant|encore combien de temps": "how long is left",
        f"[{_SHOW}] (les|mes) {_TIMERS} [en cours]|quels {_TIMERS} sont (en cours|actifs)"
        f"|(y a t il|il y a) un {_TIMER} [en cours]": "list my timers",
        f"[{_SET}] {_A} {_TIMER} [de|d|pour|sur|à] <length>": "set a timer for {length}",
        f"[{_SET}] {_A} {_TIMER} ([de|d|pour|sur|à] <length> {_FOR} <name>"
        f"|[{_FOR}] <name> [de|d|pour|sur|à] <length>)": "set a timer for {length} called {name}",
        f"[{_SET}] {_A} {_TIMER}": "set a timer {for_when}",
        f"[{_SET}] {_A} {_TIMER} [{_FOR}] <name>": "set a timer {for_when} called {name}",
        "(préviens moi|me prévenir|avertis moi|sonne) dans <length>|compte <length>": (
            "set a timer for {length}"
        ),
        f"(combien|quand|c est quand|où|est ce que"
        f"|il reste) [<any>] {_TIMER} [<any>]": "how long is left on the timer",
        # Alarms. "L'alarme" may be the one that guards the house.
        f"({_CANCEL}|désactiver?) [tous|toutes] (les réveils|mes (réveils|alarmes))"
        f"|{_CANCEL} toutes les alarmes": "cancel all my alarms",
        f"({_STOP}|désactiver?) {_AN_ALARM}": "stop the {which} alarm clock",
        f"{_STOP} l alarme": "stop the alarm",
        f"({_CANCEL}|désactiver?) {_AN_ALARM}": "cancel my {which} alarm {when}",
        f"{_CANCEL} l alarme": "cancel the alarm {when}",
        "pas de réveil|ne me réveille pas": "skip my alarm {when}",
        f"(décaler?|déplacer?|changer?|avancer?|repousser?) {_AN_ALARM}": (
            "change my {which} alarm to {when}"
        ),
        f"[{_SHOW}] (les réveils|mes (réveils|alarmes))|(ai je|[est ce que] j ai) (un|une) {_ALARM}"
        f"|(à quelle heure|quand) (sonne|est [réglée?]) {_AN_ALARM}"
        f"|{_AN_ALARM} (sonne|est) à quelle heure": "what alarms do i have {when}",
        "(réveiller?|réveillez|réveil) (moi|nous)|[tu] (me|nous) (réveiller|réveilles)"
        "|être réveillée?|je dois me lever": "wake me {when}",
        f"[{_SET}] {_A} {_ALARM}": "set my alarm {when}",
        f"{_SET} l alarme": "set the alarm {for_when}",
        f"[{_SET}] {_A} {_ALARM} (pour|nommée?|appelée?) <name>": (
            "set an alarm {when} called {name}"
        ),
        # Reminders and schedules that exist.
        f"[{_SHOW}] [tous] (les|mes) rappels|(ai je|[est ce que] j ai) des rappels"
        "|quels rappels (ai je|j ai)|j ai quoi comme rappels?|liste des rappels": (
            "list my reminders {when}"
        ),
        f"{_CANCEL} [tous] (les|mes) rappels": "cancel all my reminders",
        f"{_CANCEL} {_REMINDER}|ne me rappelle plus <text>": "cancel the {which} reminder {when}",
        f"(décaler?|déplacer?|reporter?) {_REMINDER}": "move the {which} reminder to {when}",
        "(qu est ce qui est|qu y a t il de) (prévu|programmé|planifié)"
        f"|[{_SHOW}] (les|mes) (programmations|planifications)": "what is scheduled {when}",
        f"{_CANCEL} {_SCHEDULE}": "cancel the {which} schedule",
        f"(suspends|suspendre) {_SCHEDULE}|mets {_SCHEDULE} en pause": "pause the {which} schedule",
        f"(reprends|reprendre|réactiver?) {_SCHEDULE}": "resume the {which} schedule",
        # The phrasebook.
        f"[{_SHOW}] (mes|nos|les) {_PHRASES}|quelles {_PHRASES} (connais tu|tu connais)": (
            "list my phrases"
        ),
    },
    answers={
        "si|c est bon": "yes",
        "pas maintenant": "no",
        "s il (te|vous) plaît|stp|svp": "please",
        "[tous|toutes] les 2": "both",
        "tous|toutes|tout|partout|[tous|toutes] les <number>": "all",
        "[non] (aucune? [des 2]|ni (l un|l une) ni l autre|[ce] [n|c] [est] pas ça)": "neither",
        "[non] l autre": "the other one",
        "[non] (le dernier|la dernière)": "the last one",
        "[le] numéro un": POSITIONS[0],
        **{
            f"[non] [le|la] ({nth})|[le|la] numéro {number}": english
            for number, (nth, english) in enumerate(zip(_NTH, POSITIONS, strict=True), 1)
        },
    },
    i_mean="[je (veux dire|parle)] [seulement]",
    reminders={
        f"({_REMIND} (nous|à tout le monde)|nous rappeler|fais nous penser) [<text>]": "us",
        f"({_REMIND} moi|[tu] me (rappeler|rappelles|rappelleras|faire penser)|fais moi penser)"
        " [<text>]": "me",
        f"{_REMIND} aux enfants [<text>]": "the kids",
        f"({_REMIND} à|fais penser à) <who> [<text>]": "{who}",
        f"[{_SET}] [moi] [un] [nouveau] rappel [<text>]|(préviens moi|me prévenir) (de|d) <text>": (
            "me"
        ),
    },
    before_a_text="de|d|que|qu|à|pour",
    before_a_deadline="avant|après|depuis|jusqu [à]",
    after_a_text="hein",
    phrases={
        f"{_IF_I_SAY} <lesson>|<means> {_IF_I_SAY} <phrase>"
        "|<quoted> (veut dire|signifie) <means>": TEACH,
        f"{_CANCEL} {_PHRASE} <phrase> [s il te plaît|stp]"
        "|oublier? ce que (veut dire|signifie) <phrase>": FORGET,
    },
    bare_forget="oublier? <phrase> [s il te plaît|stp]",
    from_now_on="désormais|dorénavant|à partir de maintenant|à l avenir|retiens [que]",
    before_a_meaning="alors|(ça|cela) (veut dire|signifie)|je veux dire|tu dois|il faut",
    commands={
        f"[{_SET}] {_A} {_TIMER} pour <text>": "{text}",
        "quel temps (fera t il|va t il faire|il fera|il va faire)|[quelle (est|sera) la] météo"
        " [pour|de]": "quel temps fait-il",
        "(programmer?|lancer?|démarrer?|mets) <text>": "allume {text}",
        "(laisser?|garder?) <text> allumée?s?|(fais|faire) (tourner|marcher|fonctionner) <text>"
        "|laisser? (tourner|allumée?) <text>|[tu] (allumes|rallumer?) <text>|mets en route <text>"
        "|<text> (s allume|s allument|doit s allumer)": "allume {text}",
        "(laisser?|garder?) <text> (éteinte?s?)|[tu] (éteins|éteignes|couper?) <text>"
        "|<text> (s éteigne|s éteignent|doit s éteindre)": "éteins {text}",
        "(refermer?|[tu] fermes) <text>|<text> se (ferme|ferment)": "ferme {text}",
        "laisser? <text> ouverte?s?|[tu] ouvres <text>|<text> s (ouvre|ouvrent)": "ouvre {text}",
    },
    switch_on="allume {text}",
)
