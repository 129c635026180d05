courtesies: [dank je, dankjewel, bedankt, wilt u, zou jij, zou u, kan u, dank u, dank u wel, dank je wel]
fillers: [even, effe, eens, maar, nu, hé, hoi]
asides:
  - (ik heb|we hebben) het( (zo|te|erg|een beetje|heel))? (koud|warm|heet)
  - het is( hier)?( (zo|te|veel te|erg|een beetje|best))? (koud|fris|warm|heet|donker|fel|benauwd)( hier)?
  - ik (zie|hoor)( hier)?( (bijna|helemaal))? (niets|niks)( meer)?
  - ik kan( hier)? (niets|niks) (zien|horen|verstaan)
because: [want]
rules:
  the: (de|het|mijn|onze|ons)
  in: (in|op|van) [<the>]
  here: hier
  do: (zet|doe|maak|draai|stel)
  done: (zetten|doen|maken|draaien|instellen)
  to: (op|naar)
  bit: (wat|iets|ietsje|een (beetje|tikje|stukje))
  lights: "[<the>|alle] (licht|lichten|lampen|verlichting)"
  heating: "[<the>] (verwarming|temperatuur|thermostaat|kachel)"
  sound: "[<the>] (muziek|volume|geluid)"
  percent: "[ ](%|procent)"
  degrees: "[ ](°[ ][C]|graden|graad)"
  is: (is|zijn|staat|staan|zit)
  yet: (al|nog|nog steeds|wel)
  tv: "[<the>] (tv|televisie|teevee)"
  have: (heb ik|hebben we)
  left: (gelaten|gedaan|gezet|laten (staan|branden))
  garage: "[de] garage[deur]"
  could: "[kunnen|willen]"
lists:
  white: {2700: "warm[ ]wit", 4000: "(neutraal[ ]wit|(koud|koel)[ ]wit)"}
  heated: {heat: aan, "off": uit}
  brighter: {up: (feller|lichter|helderder), down: (donkerder|minder fel)}
  warmer: {up: warmer, down: (kouder|koeler)}
  louder: {up: (harder|luider), down: (zachter|stiller)}
  higher: {up: (hoger|omhoog), down: (lager|omlaag)}
  switched: {"on": aan, "off": uit}
  opened: {open: (open|omhoog), closed: (dicht|gesloten|omlaag)}
  bolted: {locked: (op slot|dicht|vergrendeld), unlocked: (open|van het slot)}
  level: {100: "(maximaal|[het] maximum|max|vol|voluit|[de] hoogste stand|volle (kracht|snelheid))", 50: "(de helft|halve (kracht|snelheid))"}
  halfway: {50: "(half|halverwege|(voor|tot|op) de helft)"}
sentences:
  - intent: HassTurnOn
    for: [light, switch, fan, media_player, input_boolean]
    say: ["[<the>] {name} (mag|kan|moet) aan"]
  - intent: HassTurnOff
    for: [light, switch, fan, media_player, input_boolean]
    say: ["[<the>] {name} (mag|kan|moet) uit"]
  - intent: HassTurnOn
    slots: {domain: light}
    say: ["<lights> <where> (mag|mogen|kan|kunnen) aan", "[<do>] <lights> aan <where>"]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["<lights> <where> (mag|mogen|kan|kunnen) uit", "[<do>] <lights> uit <where>"]
  - intent: HassTurnOff
    for: [lock]
    say: ["(haal|doe|draai) [<the>] {name} van [het] slot"]
  - intent: HassLightSet
    for: [light]
    say:
      - "[<do>] [<the>] {name} [<bit>] ({brighter:step}|{higher:step}) [<done>]"
      - "[<do>] [<the>] {name} [<to>] {color} [<done>]"
  - intent: HassLightSet
    say:
      - "[<do>] (<lights> <where>|<where> <lights>) [<bit>] ({brighter:step}|{higher:step}) [<done>]"
      - "[<do>] [het] <where> [<bit>] {brighter:step} [<done>]"
  - intent: HassLightSet
    for: [light]
    slots: {step: down}
    say: ["(dim [<the>] {name} [<bit>]|[<the>] {name} [<bit>] (dimmen|zachter)|<do> [<the>] {name} [<bit>] zachter)"]
  - intent: HassLightSet
    slots: {step: down}
    say: ["(dim <lights> <where> [<bit>]|[<do>] <lights> <where> [<bit>] (dimmen|zachter))"]
  - intent: HassClimateSetTemperature
    for: [climate]
    say:
      - "[<do>] [<the>] {name} [in] <to> {temperature}[<degrees>] [<done>]"
      - "[<do>] [<the>] {name} [<bit>] ({warmer:step}|{higher:step}) [<done>]"
  - intent: HassClimateSetTemperature
    say:
      - "[<do>] <heating> (<where> <to> {temperature}[<degrees>]|<to> {temperature}[<degrees>] <where>) [<done>]"
      - "[<do>] (<heating> <where>|<where> <heating>) [<bit>] ({warmer:step}|{higher:step}) [<done>]"
      - "[<do>] [het] <where> [<bit>] {warmer:step} [<done>]"
  - intent: HassSetVolumeRelative
    for: [media_player]
    say: ["[<do>] [<the>] {name} [<bit>] {louder:volume_step} [<done>]"]
  - intent: HassSetVolumeRelative
    say: ["[<do>] [<sound>] <where> [<bit>] {louder:volume_step} [<done>]"]
  - intent: HassMediaPause
    say: ["[zet|doe] [de] muziek <where> (uit|op pauze)"]
  - intent: HassShoppingListAddItem
    say: ["(schrijf|noteer) {shopping_list_item:item} op [<the>] boodschappenlijst[je]"]
  - intent: HassVacuumReturnToBase
    for: [vacuum]
    say: ["stuur [<the>] {name} ([terug] naar ((zijn|de|het) (station|laadstation|basis|dock|oplader)|huis)|terug)"]
  - intent: HassBroadcast
    say: ["(zeg tegen|vertel) iedereen [dat] {message}"]
  - intent: HassGetState
    for: [light, switch, fan, media_player]
    say: ["<is> [<the>] {name} [<yet>] {switched:state}"]
  - intent: HassGetState
    for: [cover, valve]
    say: ["<is> [<the>] {name} [<yet>] {opened:state}"]
  - intent: HassGetState
    for: [lock]
    say: ["<is> [<the>] {name} [<yet>] {bolted:state}"]
  - intent: HassGetState
    for: [sensor]
    say:
      - is [<the>] {name} [<yet>] (klaar|bezig|leeg|vol)
      - (draait|loopt|brandt|wat doet|hoe staat|hoe lang moet|hoe hoog staat|waarop staat) [<the>] {name} [nog]
  - intent: HassGetState
    for: [person]
    slots: {state: home}
    say: ["is {name} [<yet>] (thuis|terug)"]
  - intent: HassGetState
    form: any
    slots: {domain: light, state: "on"}
    say: ["(brandt|branden|<is>) [er] [nog] [ergens] [een] (licht|lamp|lampen) [aan]"]
  - intent: HassGetWeather
    say: ["(hoe (warm|koud)|hoeveel graden) is het buiten", regent het]
  - intent: HassTurnOff
    slots: {domain: everything}
    say: ["[<do>] (alles <where> uit[zetten|doen]|alles uit <where>)"]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["[<do>] <lights> <where> uit behalve [<the>] {name:except}"]
  - intent: HassTurnOn
    slots: {domain: lock}
    say: ["[<do>] [de|alle] deur[en] op slot [doen]"]
  - intent: HassLightSet
    for: [light]
    say: ["[<do>] [<the>] {name} [<to>] {white:temperature} [<done>]"]
  - intent: DobbySetMode
    say: ["[<do>] [de] verwarming (<where> {heated:mode}[zetten|doen]|{heated:mode} <where>)"]
  - intent: HassClimateSetTemperature
    say:
      - "[<do>] [<heating>|het] <where> {rise:step}<degrees> (warmer|hoger|omhoog) [<done>]"
      - "[<do>] [<heating>|het] <where> {fall:step}<degrees> (kouder|koeler|lager|omlaag) [<done>]"
  - intent: DobbyStop
    for: [cover, valve]
    say: ["(stop [<the>] {name}|[<the>] {name} stop[pen])"]
  - intent: HassGetState
    slots: {domain: light}
    say: ["<is> <lights> (<where> [<yet>] {switched:state}|[<yet>] {switched:state} <where>)"]
  - intent: HassGetState
    slots: {domain: cover, device_class: garage}
    say: ["<is> de garage [<yet>] {opened:state}"]
  - intent: HassGetState
    for: [todo]
    say: ["wat staat [er] [allemaal] op [<the>] {name}"]
  - intent: DobbyGetHumidity
    say: ["((hoe hoog|wat|hoe) is de luchtvochtigheid|hoe vochtig is het|luchtvochtigheid) <where>"]
  - intent: HassTurnOn
    for: [light, switch, fan, media_player]
    say: ["[<the>] {name} (<could> aan[ ]|aan <could> )(zetten|doen)"]
  - intent: HassTurnOff
    for: [light, switch, fan, media_player]
    say: ["[<the>] {name} (<could> uit[ ]|uit <could> )(zetten|doen)"]
  - intent: HassTurnOn
    slots: {domain: light}
    say: ["<lights> <where> (<could> aan[ ]|aan <could> )(zetten|doen)"]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["<lights> <where> (<could> uit[ ]|uit <could> )(zetten|doen)"]
  - intent: HassFanSetSpeed
    for: [fan]
    say: ["[<do>] [<the>] {name} [<to>] ({fan_speed:percentage}<percent>|{level:percentage}) <could> [<done>]"]
  - intent: HassLightSet
    for: [light]
    say: ["[<do>] [<the>] {name} [<to>] {level:brightness} <could> [<done>]"]
  - intent: HassSetPosition
    for: [cover]
    say:
      - "[<do>] [<the>] {name} <to> {position}<percent> <could> [<done>]"
      - "[<do>|open|sluit|laat] [<the>] {name} {halfway:position}[ ][open|dicht|omhoog|omlaag|naar beneden|zakken] [<done>]"
  - intent: HassTurnOn
    for: [cover]
    say: ["[<do>|trek] [<the>] {name} [helemaal] <could> (omhoog|naar boven|open)[ ][<done>]"]
  - intent: HassTurnOff
    for: [cover]
    say: ["[<do>|laat] [<the>] {name} [helemaal] <could> (omlaag|naar beneden|[laten] zakken|dicht)[ ][<done>]"]
  - intent: HassTurnOff
    slots: {domain: tv}
    say: ["[<do>] <tv> <where> <could> uit[ ][zetten|doen]"]
  - intent: HassTurnOn
    slots: {domain: tv}
    say: ["[<do>] <tv> <where> <could> aan[ ][zetten|doen]"]
  - intent: HassTurnOff
    slots: {domain: cover, device_class: garage}
    say: ["(sluit <garage>|[doe] <garage> (dicht[ ][doen]|sluiten))"]
  - intent: HassTurnOn
    slots: {domain: cover, device_class: garage}
    say: ["(open <garage>|[doe] <garage> (open[ ][doen]|openen))"]
  - intent: HassGetState
    slots: {domain: cover, device_class: garage}
    say: ["(<is> <garage> [<yet>] {opened:state}|<have> <garage> {opened:state}[ ]<left>)"]
  - intent: HassGetState
    for: [light, switch, fan, media_player]
    say: ["<have> [<the>] {name} {switched:state}[ ]<left>"]
  - intent: HassGetState
    for: [cover, valve]
    say: ["<have> [<the>] {name} {opened:state}[ ]<left>"]
  - intent: HassGetState
    for: [lock]
    say: ["<have> [<the>] {name} {bolted:state}[ ]<left>"]
  - intent: HassGetState
    slots: {domain: light}
    say: ["<have> <lights> <where> {switched:state}[ ]<left>"]
  - intent: HassGetState
    for: [sensor]
    say:
      - "(hoe[ ]lang (moet|duurt|heeft|draait)|wanneer is) [<the>] {name} [nog] [klaar|nodig|draaien|te gaan]"
      - "(waarop|op (hoeveel [graden]|welke temperatuur)|hoe) (staat|is) [<the>] {name} [ingesteld]"
      - "waar staat [<the>] {name} op [ingesteld]"
  - intent: HassGetState
    for: [todo]
    say: ["(lees [<the>] {name} voor|laat [<the>] {name} zien)"]
  - intent: HassGetWeather
    say: ["(wat is de (temperatuur buiten|buitentemperatuur)|is het (warm|koud) buiten)"]
