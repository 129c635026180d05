courtesies: [per cortesia, cortesemente, gentilmente, può, mi può, potrebbe, mi potrebbe, potete, ti dispiace, le dispiace, ti prego di, riesci a, grazie mille]
fillers: [ciao, ehi, senti, adesso, subito, scusa, scusi]
asides:
  - (ho|abbiamo|fa|che|sento|c'è)( (molto|troppo|un po'( di)?|proprio))? (freddo|caldo)( qui)?
  - (sto (gelando|morendo di (freddo|caldo))|si gela|si soffoca)
  - non (ci |si )?(vedo|vede|sento|sente)( (quasi )?(niente|nulla)| bene)?
  - (qui )?(è|c'è)( (troppo|molto|un po'))? (buio|scuro|forte|alto|alta)( qui)?
  - c'è (troppa|poca) luce
because: [che, perché]
rules:
  the: "[il |lo |la |i |gli |le |l']"
  of: (del |dello |della |dei |delle |dell'|di )
  in: (in|nel|nello|nella|del|dello|della|di|al)
  here: (qui|qua)
  set: (metti|mettere|metta|imposta[re]|imposti|regola[re]|porta[re]|fai|fare)
  to: (a|al|su|sul)
  bit: (un (po'|po|poco|pochino)|leggermente)
  start: (accendi[mi]|accendere|accenda|accendermi|accendete)
  stop: (spegni[mi]|spegnere|spenga|spegnermi|spegnete)
  open: (apri|aprire|apra)
  close: (chiudi|chiudere|chiuda)
  lights: "[tutte] <the>(luce|luci)"
  heating: <the>(riscaldamento|temperatura|termostato)
  sound: <the>(volume|musica)
  tv: <the>(tv|tele|televisione|televisore|tivù)
  garage: "[la (porta|serranda) del|il] (garage|box)"
  percent: "[ ](%|per[ ]cento)"
  degrees: "[ ](°[ ][C]|grado|gradi)"
  is: (è|sono) [ancora|già|rimast(o|a)]
  left: (ho|abbiamo) lasciato
lists:
  white: {2700: (bianco caldo|luce calda), 4000: "(bianco neutro|bianco freddo|luce fredda)"}
  heated: {heat: (accendi|accendere|accenda), "off": (spegni|spegnere|spenga)}
  raising: {up: "(alza[re]|alzi|aumenta[re]|aumenti)", down: "(abbassa[re]|abbassi|diminuisci|diminuire|riduci|ridurre)"}
  more: {up: più, down: meno}
  warmer: {up: più caldo, down: più (fresco|freddo)}
  louder: {up: più (forte|alto|alta), down: più (piano|basso|bassa)}
  brighter: {up: più (luminos(o|a)|forte), down: (meno (luminos(o|a)|forte)|più (scur|bass)(o|a))}
  level: {100: (al massimo|alla massima velocità|a tutta velocità), 50: a metà}
  halfway: {50: "(a|per|fino a) metà"}
  switched: {"on": (acces(o|a|i|e)|in funzione), "off": spent(o|a|i|e)}
  opened: {open: (apert|alzat)(o|a|i|e), closed: (chius|abbassat)(o|a|i|e)}
  bolted: {locked: "(chius(o|a) [a chiave]|bloccat(o|a))", unlocked: apert(o|a)}
sentences:
  - intent: HassTurnOn
    for: [light, switch, fan, media_player]
    say: ["[mi] <start> <the>{name}"]
  - intent: HassTurnOff
    for: [light, switch, fan, media_player]
    say: ["[mi] <stop> <the>{name}"]
  - intent: HassTurnOn
    slots: {domain: light}
    say: ["[mi] <start> <lights> <where>"]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["[mi] <stop> <lights> <where>"]
  - intent: HassTurnOn
    slots: {domain: tv}
    say: ["<start> <tv> <where>"]
  - intent: HassTurnOff
    slots: {domain: tv}
    say: ["<stop> <tv> <where>"]
  - intent: HassTurnOff
    slots: {domain: everything}
    say: ["<stop> tutto <where>"]
  - intent: HassTurnOn
    for: [lock]
    say: ["<close> (a chiave <the>{name}|<the>{name} a chiave)"]
  - intent: HassTurnOn
    for: [cover]
    say: ["(<open>|alza[re]|alzi|tira[re] su) <the>{name}"]
  - intent: HassTurnOff
    for: [cover]
    say: ["(<close>|abbassa[re]|abbassi|tira[re] giù) <the>{name}"]
  - intent: HassTurnOn
    slots: {domain: cover, device_class: garage}
    say: ["<open> <garage>"]
  - intent: HassTurnOff
    slots: {domain: cover, device_class: garage}
    say: ["<close> <garage>"]
  - intent: HassSetPosition
    for: [cover]
    say:
      - "[<set>|<open>|alza[re]|abbassa[re]] <the>{name} <to> {position}<percent>"
      - "[<set>|<open>|<close>|alza[re]|abbassa[re]] (<the>{name} {halfway:position}|{halfway:position} <the>{name})"
  - intent: HassFanSetSpeed
    for: [fan]
    say: ["[<set>] [la velocità <of>]<the>{name} (<to> {fan_speed:percentage}<percent>|{level:percentage})"]
  - intent: HassLightSet
    for: [light]
    say:
      - "[<set>] <the>{name} (<to> {brightness}<percent>|{level:brightness}|[in|di|su|sul] [colore] {color}|[in|su|sul] {white:temperature}|[<bit>] {brighter:step})"
      - "{raising:step} [<bit>] (<the>|la (luminosità|luce) <of>){name} [<bit>]"
  - intent: HassLightSet
    say:
      - "{raising:step} [<bit>] (<lights>|la luminosità) <where> [<bit>]"
      - "[<bit>] {more:step} luce <where>"
      - "[<set>] <lights> <where> (<to> {brightness}<percent>|[in|di|su|sul] {color})"
  - intent: HassClimateSetTemperature
    for: [climate]
    say:
      - "[<set>|alza[re]|abbassa[re]] <the>{name} <to> {temperature}[<degrees>]"
      - "{raising:step} [<bit>] <the>{name} [<bit>]"
  - intent: HassClimateSetTemperature
    say:
      - "[<set>|alza[re]|abbassa[re]] <heating> (<where> <to> {temperature}[<degrees>]|<to> {temperature}[<degrees>] <where>)"
      - "{raising:step} [<bit>] <heating> <where> [<bit>]"
      - "(fai|fare|metti) [<bit>] {warmer:step} <where>"
      - "(alza|aumenta)[re] <heating> <where> di {rise:step}<degrees>"
      - "abbassa[re] <heating> <where> di {fall:step}<degrees>"
  - intent: DobbySetMode
    say: ["{heated:mode} il riscaldamento <where>"]
  - intent: HassSetVolumeRelative
    for: [media_player]
    say:
      - "{raising:volume_step} [<bit>] (<the>|<sound> <of>){name} [<bit>]"
      - "[<set>] <the>{name} [<bit>] {louder:volume_step}"
  - intent: HassSetVolumeRelative
    say:
      - "{raising:volume_step} [<bit>] <sound> <where> [<bit>]"
      - "[<set>] [<sound>] [<bit>] {louder:volume_step} <where>"
  - intent: HassGetState
    for: [light, switch, fan, media_player]
    say: ["(<the>{name} <is> {switched:state}|(<is>|<left>) {switched:state} <the>{name}|<left> <the>{name} {switched:state})"]
  - intent: HassGetState
    for: [cover, valve]
    say: ["(<the>{name} <is> {opened:state}|(<is>|<left>|ho) {opened:state} <the>{name}|<left> <the>{name} {opened:state})"]
  - intent: HassGetState
    for: [lock]
    say: ["(<the>{name} <is> {bolted:state}|(<is>|<left>|ho) {bolted:state} <the>{name}|<left> <the>{name} {bolted:state})"]
  - intent: HassGetState
    slots: {domain: cover, device_class: garage}
    say: ["(<garage> <is> {opened:state}|(<is>|<left>|ho) {opened:state} <garage>|<left> <garage> {opened:state})"]
  - intent: HassGetState
    slots: {domain: light}
    say: ["(<lights> <where> <is> {switched:state}|<left> <lights> {switched:state} <where>|<left> {switched:state} <lights> <where>)"]
  - intent: HassGetState
    for: [sensor]
    say:
      - "(<the>{name} ha [già] (finito|terminato)|ha [già] (finito|terminato) <the>{name})"
      - "quanto [tempo] (manca|resta|rimane) (al |alla |allo |all'|a |per <the>){name}"
      - "(a|su) (quanto|quanti gradi|che temperatura) è [impostat(o|a)|regolat(o|a)] <the>{name}"
      - "a che punto è <the>{name}"
  - intent: HassGetState
    for: [todo]
    say: ["([che] (cosa c'è|cosa abbiamo) (nella|sulla|in)|leggi[mi]|mostra[mi]) <the>{name}"]
  - intent: HassGetState
    for: [person]
    slots: {state: home}
    say: ["({name} è [già] (a casa|in casa|tornat(o|a))|è [già] (a casa|tornat(o|a)) {name})"]
  - intent: HassClimateGetTemperature
    say: ["(quanti gradi (ci sono|fa|fanno)|che temperatura (c'è|fa)) <where>"]
  - intent: HassGetWeather
    say: ["(quanti gradi (ci sono|fa|fanno)|che temperatura (c'è|fa)|[quanto] fa (caldo|freddo)|qual è la temperatura) (fuori|all'esterno|esterna)"]
