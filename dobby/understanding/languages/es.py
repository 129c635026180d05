"""Spanish."""

from dobby.understanding.languages.phrasing import FORGET, POSITIONS, TEACH, Phrasing

_THE = "[el|la|mi|nuestro|ese|esa]"
_A = "[un|una|el|mi|otro|otra] [nuevo|nueva]"
_ABOUT = "[unos|unas|aproximadamente|como|exactamente]"
_EVERY = "(todos los|todas las|cada)"
_PARTS = {"mañanas?": "morning", "tardes?": "afternoon", "noches?": "night"}
_TIMER = "(temporizador|timer|cronómetro|cuenta (atrás|regresiva)|contador)"
_TIMERS = "(temporizadores|timers)"
_ALARM = "(despertador|alarma)"
_SET = (
    "(pon|ponme|ponnos|poner|ponerme|[me] (pones|poner)|iniciar?|crear?|programar?|prográmame"
    "|configurar?|empieza|establece|añade|agrega|necesito|haz|hazme)"
)
_FOR = "(para|de|del|llamado|llamada|que se llame)"
_CANCEL = "(cancelar?|borrar?|eliminar?|quitar?|anular?|olvida|quítame)"
_STOP = "(parar?|detén|detener|apagar?|silenciar?)"
_A_TIMER = f"{_THE} {_TIMER} [<name>]"
_AN_ALARM = "([el|mi] despertador|mi alarma) [<name>]"
_REMINDER = f"{_THE} (recordatorio|aviso) [<text>]"
_SCHEDULE = f"{_THE} (programación|horario) [<text>]"
_SHOW = "(muestra|muéstrame|mostrar|enséñame|lista|dime|ver|cuáles son)"
_LEFT = "(cuánto [tiempo]|cuántos minutos) [le|les|me] (queda|quedan|falta|faltan)"
_WHEN = "(cuando|en cuanto)"
_YES = (
    "(sí+|sip|claro [que sí]|vale|de acuerdo|por supuesto|correcto|exacto|eso [es|mismo]|dale"
    "|venga|está bien|desde luego|hazlo|adelante|así es)"
)
_NO = "(no+|nop|mejor no|para nada|qué va|no lo hagas|no hace falta|no quiero)"
_PHRASE = "(la|mi|nuestra) (frase|expresión)"
_PHRASES = "(frases|expresiones)"
_IF_I_SAY = (
    f"({_WHEN}|si|(cada vez|siempre) que) [yo|alguien] [te]"
    " (diga|digo|digamos|decimos|dice|escriba|escribo)"
)
_NTH = ("primer\\w?", "segund\\w", "tercer\\w?", "cuart\\w", "quint\\w")

PHRASING = Phrasing(
    one="un|una",
    joiner="y",
    through="al?",
    small_words="el|la|los|las|lo|de|del|para|un|una|en|al?|mis?|sobre|que",
    compound_ends="",
    after_a_weekday="",
    in_no_name="en|encender|apagar|cerrar|abrir|todos|todas|está",
    opener="(puedes|podrías|puede|podría|podés|quieres)|(quiero|quisiera|me gustaría) [que]"
    "|necesito que|acuérdate de|no (olvides|te olvides de)|haz que|oye|y|pues|bueno",
    please="por favor|porfa|porfavor|porfi",
    will_you="me (pones|despiertas|recuerdas|avisas|puedes|podrías)|enciendes|apagas",
    filler="automáticamente|ahora|otra vez|de nuevo",
    closer="[muchas] gracias|dobby",
    negation="no|nunca|jamás|nada|ningún|ninguna|ni",
    vague_time="cuando|si|antes|después|luego|próxim\\w|viene|cada|semanas?|mes|meses|horas?"
    "|minutos?|días|rato|excepto",
    measure="%|°|por (100|ciento)|grados?|kelvin|k|luces|lámparas|persianas",
    by_so_much="sube|baja|aumenta|reduce",
    units={
        "segundos?|seg|s": 1,
        "minutos?|minutitos?|min|mins": 60,
        "cuartos? de hora": 900,
        "horas?|horitas?|h": 3600,
        "días?": 86400,
        "semanas?": 604800,
    },
    amounts={"[una] (media|medio)": 0.5, "un par de": 2},
    fractions={"y (media|medio)": 0.5, "y cuarto": 0.25},
    lengths={"hora y media": 5400, "hora y cuarto": 4500, "minuto y medio": 90},
    clocks={
        "[las?] <hour> : <minute> [h|horas|hrs]": 0,
        "las? <hour> y media": 30,
        "las? <hour> y cuarto": 15,
        "las? <hour> menos cuarto|[un] cuarto para las? <hour>": -15,
        "las? <hour> menos <less>|[las] <less> para las? <hour>": 0,
        "las? <hour> [y|con] <minute>": 0,
        "las? <hour> [h|horas|hrs] [en punto]": 0,
        "[la] (medianoche|media noche)": 0,
    },
    timetable_clock="[las?] <hour> [: <minute>] (h|horas|hrs)",
    unmistakable_clock="<hour> :",
    suns={
        "[el] (atardecer|ocaso)|la puesta (del|de) sol|ponerse el sol": "sunset",
        "[el] amanecer|la salida del sol|salir el sol": "sunrise",
        "[el] (anochecer|oscurecer)|caer la noche": "dusk",
        "[el] alba": "dawn",
    },
    times={
        "<marked> <clock>": "at {clock}",
        f"(en|dentro de|después de|tras|pasados|al cabo de) {_ABOUT} <length>": "in {length}",
        "(a|sobre|hacia|a eso de|a partir de|como a) <clock>": "at {clock}",
        "(a|sobre|hacia) <clock> (am|a m)": "at {clock} in the morning",
        "(a|sobre|hacia) <clock> (pm|p m)": "at {clock} in the afternoon",
        "(a|sobre|hacia|para) <twelve> <clock> de la mañana": "at {clock} in the afternoon",
        "(al?|con|en) <sun>": "at {sun}",
        "<length> antes (del?) <sun>": "{length} before {sun}",
        "<length> después (del?) <sun>": "{length} after {sun}",
        f"{_WHEN} (se ponga el sol|atardezca)": "at sunset",
        f"{_WHEN} (salga el sol|amanezca)": "at sunrise",
        f"{_WHEN} (anochezca|oscurezca|se haga de noche)": "at dusk",
        "hoy": "today",
        "mañana": "tomorrow",
        "pasado mañana": "the day after tomorrow",
        "esta madrugada": "tonight",
        "(al?|del) (mediodía|medio día)": "around midday",
        "(de|por|en) [la] madrugada|temprano": "in the morning",
        **{f"esta ({it})": f"this {part}" for it, part in _PARTS.items()},
        **{f"({_EVERY}|por las) ({it})": f"every {part}" for it, part in _PARTS.items()},
        **{f"(por|de|en|a) la ({it})": f"in the {part}" for it, part in _PARTS.items()},
        f"{_EVERY} días?|a diario|diariamente": "every day",
        f"entre semana|[los|en|{_EVERY}] días? (laborables?|hábiles|de (semana"
        f"|diario))": "weekdays",
        "el (fin de semana|finde)": "at the weekend",
        f"(los|en|{_EVERY}) (fines de semana|fin de semana|findes?)": "weekends",
        f"({_EVERY}|los) <weekdays>": "every {weekdays}",
        "[el|este] <weekday>": "on {weekday}",
        "[de] <weekdays>": "every {weekdays}",
        "el (próximo <weekday>|<weekday> (que viene|próximo))": "next {weekday}",
        "(menos|excepto|salvo) [el|los] <weekdays>": "except {weekdays}",
        "(menos|excepto|salvo) (el fin|los fines) de semana": "except weekends",
        "el [día|<weekday>] <date>": "on {date}",
        "cada <length>": "every {length}",
        "un día sí y otro no|día por medio": "every 2 days",
        "cada hora": "every hour",
    },
    command_times={
        f"[durante|por] {_ABOUT} <length> [más]": "for {length}",
        "para <clock>": "at {clock}",
        "para mañana": "tomorrow",
        "para dentro de <length>": "in {length}",
        "(de|desde) <clock> (a|hasta) <end>|entre <clock> y <end>": "at {clock} until {end}",
        "de <number> a <other>": "at {number}:00 until {other}:00",
        "desde <clock>": "at {clock}",
        "hasta <clock>": "until {clock}",
        "desde <sun>": "at {sun}",
        "hasta <sun>": "until {sun}",
        "hasta que (amanezca|salga el sol)": "until sunrise",
        "hasta": "until",
        "y (apágal\\w+|apagarl\\w+) a <clock>": "then off {clock}",
        "y (apágal\\w+|apagarl\\w+) (en|a los|después de) <length>": "then off in {length}",
    },
    alarm_times={
        "[para|de] <clock>": "at {clock}",
        "[para] <clock> (am|a m)": "at {clock} in the morning",
        "[para] <clock> (pm|p m)": "at {clock} in the afternoon",
        "<number> de la mañana": "at {number}:00 in the morning",
        "<number> de la (tarde|noche)": "at {number}:00 in the evening",
        "[de|para|por|a] <length>": "for {length}",
        "para dentro de <length>": "in {length}",
        "(para|de|a) mañana": "tomorrow",
        "(para|de) hoy": "today",
        "(para el|del) <weekday>": "on {weekday}",
    },
    reminder_times={
        f"({_WHEN} (llegue|vuelva|regrese)|al (llegar|volver)) [a casa|a la casa]"
        f"|{_WHEN} esté en casa": "when they get home",
        f"{_WHEN} (<who> (llegue|vuelva)|llegue <who>) a casa": "when {who} gets home",
        f"{_WHEN} (salga|me vaya) [de casa]|al salir de casa": "when they leave",
        "el [día] <number> de cada mes": "every month on the {number} th",
        "todos los años|cada año": "every year",
        "todas las semanas|cada semana": "every week",
        "para mañana": "tomorrow",
        "para el <weekday>": "on {weekday}",
        "para <clock>": "at {clock}",
    },
    sayings={
        f"[ok|okay|bueno] {_YES} [{_YES}] [{_YES}]": "yes",
        "confirmo|confirmar?|continuar|procede": "proceed",
        "perfecto|muy bien|entendido": "ok",
        f"{_NO} [{_NO}] [{_NO}]": "no",
        f"[{_NO}] (cancelar?|cancélalo|olvídalo|déjalo [así|estar]|da igual|no importa|nada)": (
            "never mind"
        ),
        "[uy|ups|ay|vaya] ((deshaz|deshacer|revierte|revertir) [eso|lo (último|anterior)"
        "|el último cambio|la última (acción|orden)]|deshazlo|(vuelve|volver) atrás"
        "|(déjalos?|déjalas?|ponlos?|ponlas?) como (estaban?|antes))": "undo",
        "ayuda|ayúdame|qué (puedes|sabes) hacer|qué [te] puedo (decir|pedir|preguntar|decirte"
        "|pedirte|hacer)|cómo funcionas|en qué [me] puedes (ayudar|ayudarme)": "help",
        "[genial|perfecto|vale] [muchas|mil] gracias": "thanks",
        "(hola|buenas) [dobby]": "hello",
        "[ya] (parar?|páralo|detente|detener|alto) [ya]": "stop",
        "silencio|cállate|calla|[ya] basta [ya]|ya estoy despiert\\w": "be quiet",
        "[ya] [está] (hecho|listo|terminado)|ya está|[ya] lo (he hecho|hice)": "done",
        "posponer|pospón|posponlo|aplazar?|aplázalo|[recuérdamelo] (más tarde|luego)|ahora no": (
            "snooze"
        ),
        "(posponer|pospón|posponlo|aplazar?|aplázalo) [por] <length> [más]"
        "|recuérdamelo (en|dentro de) <length>": "snooze for {length}",
        "[dame] <length> más|otros <length>|(añade|agrega|suma) <length> [más]": "{length} more",
        "[no] (mejor|quería decir)|no": "i meant {when}",
        "(apagar?|apágalo) todo": "turn everything off {when}",
        # Timers.
        f"({_CANCEL}|{_STOP}) [todos] (los|mis) {_TIMERS}": "cancel all timers",
        f"{_CANCEL} {_A_TIMER}": "cancel the {which} timer",
        f"{_STOP} {_A_TIMER}": "stop the {which} timer",
        f"(pausar?|pon en pausa) {_A_TIMER}|pon {_A_TIMER} en pausa": "pause the {which} timer",
        f"(reanudar?|continuar?|sigue con) {_A_TIMER}": "resume the {which} timer",
        f"reiniciar? {_A_TIMER}": "restart the {which} timer",
        f"(añade|añádele|añadir|agregar?|agrégale|suma|súmale|ponle) <length> [más] al? {_A_TIMER}"
        f"|(alarga|amplía|extiende) {_A_TIMER} <length> [más]": "add {length} to the {which} timer",
        f"<length> más (al?|para|en) {_A_TIMER}": "add {length} to the {which} timer",
        f"(quitar?|quítale|restar?|réstale) <length> (al?|del?) {_A_TIMER}": (
            "take {length} off the {which} timer"
        ),
        f"({_LEFT} (al?|del?|en|para)|cómo va) ({_A_TIMER}|<name>)": (
            "how long is left on the {which} timer"
        ),
        f"{_LEFT}|tiempo restante": "how long is left",
        f"[{_SHOW}] (los|mis) {_TIMERS} [activos]|qué {_TIMERS} (hay|tengo) [activos|puestos]"
        f"|(hay|tengo) algún {_TIMER} [activo|puesto|en marcha]": "list my timers",
        f"[{_SET}|activa] {_A} {_TIMER}": "set a timer {for_when}",
        f"[{_SET}|activa] {_A} {_TIMER} [{_FOR}] <name>": "set a timer {for_when} called {name}",
        "(avísame|avisarme|me avisas) (en|dentro de) <length>|cuenta <length>": (
            "set a timer for {length}"
        ),
        f"(cuánto|cuántos|cuándo|cómo"
        f"|sigue) [<any>] {_TIMER} [<any>]": "how long is left on the timer",
        # Alarms. "La alarma" may be the one that guards the house.
        f"({_CANCEL}|desactivar?) [todos|todas] (los despertadores|mis alarmas)"
        f"|{_CANCEL} [todas] las alarmas": "cancel all my alarms",
        f"({_STOP}|desactivar?) {_AN_ALARM}": "stop the {which} alarm clock",
        f"{_STOP} [la] alarma": "stop the alarm",
        f"({_CANCEL}|desactivar?) {_AN_ALARM}": "cancel my {which} alarm {when}",
        f"{_CANCEL} [la] alarma": "cancel the alarm {when}",
        "no me despiertes|sin despertador": "skip my alarm {when}",
        f"(cambiar?|mueve|retrasa|adelanta) ({_AN_ALARM}|la alarma)": (
            "change my {which} alarm to {when}"
        ),
        f"[{_SHOW}] (las|mis) alarmas|qué alarmas (hay|tengo) [puestas|activas]"
        f"|tengo (alguna|algún|una?) {_ALARM} [puest\\w]"
        f"|(a qué hora|cuándo) (suena|es|está [puest\\w]|tengo [puest\\w]) {_THE} {_ALARM}": (
            "what alarms do i have {when}"
        ),
        "despiértame|despiértanos|despertarme|levántame|me (despiertas|despiertes)"
        "|me (puedes|podrías) despertar|(tengo que|necesito) (levantarme|despertarme)": (
            "wake me {when}"
        ),
        f"[{_SET}] {_A} {_ALARM}|ponme la alarma": "set my alarm {when}",
        f"{_SET} la alarma": "set the alarm {for_when}",
        f"[{_SET}] {_A} {_ALARM} (para|llamad\\w) <name>": "set an alarm {when} called {name}",
        # Reminders and schedules that exist.
        f"[{_SHOW}] [todos] (los|mis) recordatorios|qué recordatorios (tengo|hay) [pendientes]"
        "|tengo (algún recordatorio|recordatorios) [pendientes?]": "list my reminders {when}",
        f"{_CANCEL} [todos] (los|mis) recordatorios": "cancel all my reminders",
        f"{_CANCEL} {_REMINDER}|ya no me recuerdes <text>": "cancel the {which} reminder {when}",
        f"(cambiar?|mueve|pasa) {_REMINDER}": "move the {which} reminder to {when}",
        f"qué (hay|está|tengo) programado|[{_SHOW}] (las|los|mis) (programaciones|horarios)": (
            "what is scheduled {when}"
        ),
        f"{_CANCEL} {_SCHEDULE}": "cancel the {which} schedule",
        f"pausar? {_SCHEDULE}": "pause the {which} schedule",
        f"reanudar? {_SCHEDULE}": "resume the {which} schedule",
        # The phrasebook.
        f"[{_SHOW}] (mis|nuestras|las) {_PHRASES}|qué {_PHRASES} (conoces|sabes|tengo|hay)": (
            "list my phrases"
        ),
    },
    answers={
        "por favor|porfa": "please",
        "bueno": "yes",
        "ambos|ambas|(los|las) 2": "both",
        "todos|todas|todo|en todas partes|(los|las) <number>": "all",
        "[no] (ningun\\w [de (los|las) 2]|eso no|no es eso)": "neither",
        "[no] (el otro|la otra)": "the other one",
        "[no] (el último|la última)": "the last one",
        **{
            f"[no] [el|la|lo] {nth}|[el|la] número {number}": english
            for number, (nth, english) in enumerate(zip(_NTH, POSITIONS, strict=True), 1)
        },
    },
    i_mean="[me refiero] [solo]",
    reminders={
        "(recuérdanos|recordarnos|recuérdales? a todos|recuerda a todos) [<text>]": "us",
        "(recuérdame|recordarme|recordame|acuérdame|me (recuerdas|recuerdes|avisas)|avísame"
        "|avisarme|me (puedes|podrías) recordar|hazme acordar) [<text>]": "me",
        "(recuérdales?|recuerda) a los niños [<text>]": "the kids",
        "(recuérdale|recordarle|recuerda|recordar) a <who> [<text>]": "{who}",
        f"[{_SET}] [un] [nuevo] recordatorio [<text>]|que no se me olvide <text>": "me",
    },
    before_a_text="[de|para] que|de|para|lo de",
    before_a_deadline="((antes|después) del?|hasta|desde) [las?]",
    after_a_text="vale",
    phrases={
        f"{_IF_I_SAY} <lesson>|<means> {_IF_I_SAY} <phrase>"
        "|<quoted> (significa|quiere decir) <means>": TEACH,
        f"({_CANCEL}|olvidar|olvídate de) {_PHRASE} <phrase> [por favor]"
        "|olvida lo que significa <phrase>": FORGET,
    },
    bare_forget="(olvidar?|olvídate de) <phrase> [por favor]",
    from_now_on="a partir de ahora|de ahora en adelante|desde ahora|aprende [que]",
    before_a_meaning="entonces|[eso] (significa|quiere decir)|quiero decir|tienes que|debes",
    commands={
        f"[{_SET}] {_A} {_TIMER} para <text>": "{text}",
        "qué tiempo (hará|va a hacer)|cómo (estará|va a estar) el (tiempo"
        "|clima)": "qué tiempo hace",
        "(programar?|pon) <text>": "enciende {text}",
        "(deja|mantén) (<text> (encendid\\w+|prendid\\w+|puest\\w+)|encendid\\w+ <text>)"
        "|(se (encienda|enciendan)|enciendas?|enciendes|vuelve a encender|pon en marcha) <text>"
        "|<text> se (encienda|enciendan)": "enciende {text}",
        "(deja|mantén) <text> apagad\\w+|(se (apague|apaguen)|apagues?|apagas"
        "|vuelve a apagar) <text>"
        "|<text> se (apague|apaguen)": "apaga {text}",
        "(se (cierre|cierren)|cierres|baja|bajar) <text>|<text> se (cierre"
        "|cierren)": "cierra {text}",
        "(se (abra|abran)|abras|sube|subir) <text>|<text> se (abra|abran)": "abre {text}",
    },
    switch_on="enciende {text}",
)
