courtesies: [machst du, schaltest du, kannste, könnten sie, können sie, sei so gut und, sei so lieb und, dankeschön, danke dir]
fillers: [einmal, kurz, schnell, wieder, hey, hallo, also]
rules:
  the: (der|die|das|den|dem|mein[e|en|em]|unser[e|en|em])
  in: (im|in [<the>]|auf <the>|vom|von [<the>]|fürs|für <the>)
  here: hier [drin|drinnen]
  do: (mach|mache|schalt|schalte|stell|stelle|dreh|drehe|setz|setze|regel|regle)
  done: (machen|schalten|stellen|drehen|setzen|regeln|einstellen)
  bit: (etwas|[ein] bisschen|ein wenig|ein Stück|einen Tick)
  lights: "[<the>|alle] (Licht|Lichter|Lampen|Beleuchtung)"
  heating: "[<the>] (Heizung|Temperatur|Thermostat)"
  sound: "[<the>] (Musik|Lautstärke|Ton)"
  blinds: "[<the>|alle] (Rollo[s]|Rollladen|Rollläden|Rolladen|Rolläden|Jalousie[n])"
  percent: "[ ](%|Prozent)"
  degrees: "[ ](°[ ][C]|Grad [Celsius])"
  list: "[<the>] (Einkaufsliste|Einkaufszettel)"
  base: "[zurück] (zur|in die|an die|zu seiner|in seine) (Station|Ladestation|Basis)"
  yet: (schon|bereits|denn|eigentlich|auch|immer)
lists:
  brighter: {up: heller, down: dunkler}
  warmer: {up: wärmer, down: (kälter|kühler)}
  louder: {up: lauter, down: leiser}
  higher: {up: (höher|hoch|rauf), down: (niedriger|runter|herunter)}
  switched: {"on": (an|eingeschaltet), "off": (aus|ausgeschaltet)}
  opened: {open: (offen|auf|geöffnet), closed: (zu|geschlossen|unten)}
  bolted: {locked: (zu|abgeschlossen|abgesperrt|zugesperrt|verriegelt), unlocked: (offen|auf)}
sentences:
  - intent: HassTurnOn
    for: [light, switch, fan, media_player, input_boolean]
    say:
      - "[<the>] {name} (kann|soll|darf) an [sein]"
      - (knips|knipse|wirf|schmeiß) [<the>] {name} an
      - (mach|schalt) (mir|uns) [<the>] {name} (an|ein)
  - intent: HassTurnOff
    for: [light, switch, fan, media_player, input_boolean]
    say:
      - "[<the>] {name} (kann|soll|darf) aus [sein]"
      - (knips|knipse) [<the>] {name} aus
  - intent: HassTurnOn
    slots: {domain: light}
    say:
      - (mach|mache) [mir|uns] <where> Licht [an]
      - <lights> <where> (kann|können|soll|sollen) an
      - "[<do>] <lights> an <where>"
  - intent: HassTurnOff
    slots: {domain: light}
    say:
      - <lights> <where> (kann|können|soll|sollen) aus
      - "[<do>] <lights> aus <where>"
      - (lösch|lösche) <lights> <where>
  - intent: HassTurnOn
    for: [lock]
    say: ["[<the>] {name} (zusperren|absperren|zuschließen)"]
  - intent: HassTurnOff
    for: [lock]
    say: ["([<the>] {name} aufsperren|(sperr|sperre) [<the>] {name} auf)"]
  - intent: HassTurnOn
    for: [cover]
    say: ["[zieh|ziehe|mach|mache|fahr|fahre] [<the>] {name} (hoch|rauf|auf)"]
  - intent: HassTurnOff
    for: [cover]
    say: ["[lass|lasse|mach|mache|fahr|fahre] [<the>] {name} (runter|herunter)[lassen]"]
  - intent: HassTurnOn
    slots: {domain: cover, device_class: blind}
    say: ["[zieh|ziehe|mach|mache|fahr|fahre] (<blinds> <where>|<where> <blinds>) (hoch|rauf)[ziehen]"]
  - intent: HassTurnOff
    slots: {domain: cover, device_class: blind}
    say: ["[lass|lasse|mach|mache|fahr|fahre] (<blinds> <where>|<where> <blinds>) (runter|herunter)[lassen]"]
  - intent: HassTurnOn
    slots: {domain: cover, device_class: garage}
    say: ["(öffne [die] Garage|[mach|mache] [die] Garage (auf|aufmachen|öffnen))"]
  - intent: HassTurnOff
    slots: {domain: cover, device_class: garage}
    say: ["((schließ|schließe) [die] Garage|[mach|mache] [die] Garage (zu|zumachen|schließen))"]
  - intent: HassLightSet
    for: [light]
    say:
      - "[<do>|dimm|dimme] [<the>] {name} auf {brightness}<percent> [ein|runter|hoch|dimmen|<done>]"
      - "[<do>] [<the>] {name} [auf] {color} [<done>]"
      - "[<do>] [<the>] {name} [<bit>] {brighter:step} [<done>]"
  - intent: HassLightSet
    say:
      - "[<do>] (<lights> <where>|<where> <lights>|es <where>|<where>) [<bit>] {brighter:step} [<done>]"
      - "[<do>] (<lights> <where>|<where> <lights>) [auf] {color} [<done>]"
      - "[<do>|dimm|dimme] (<lights> <where>|<where> <lights>) auf {brightness}<percent> [dimmen|<done>]"
  - intent: HassLightSet
    for: [light]
    slots: {step: down}
    say: ["((dimm|dimme) [<the>] {name} [<bit>] [runter]|[<the>] {name} [<bit>] dimmen)"]
  - intent: HassLightSet
    slots: {step: down}
    say: ["((dimm|dimme) <lights> <where> [<bit>] [runter]|<lights> <where> [<bit>] dimmen)"]
  - intent: HassClimateSetTemperature
    for: [climate]
    say:
      - "[<do>] [<the>] {name} auf {temperature}[<degrees>] [ein|hoch|runter|<done>]"
      - "[<do>] [<the>] {name} [<bit>] ({warmer:step}|{higher:step}) [<done>]"
  - intent: HassClimateSetTemperature
    say:
      - "[<do>] (<heating> <where>|<where> <heating>) auf {temperature}[<degrees>] [ein|hoch|runter|<done>]"
      - "[<do>] (<heating> <where>|<where> <heating>) [<bit>] ({warmer:step}|{higher:step}) [<done>]"
      - "[<do>] [es] <where> [<bit>] {warmer:step} [<done>]"
  - intent: HassSetVolumeRelative
    for: [media_player]
    say: ["[<do>] [<the>] {name} [<bit>] {louder:volume_step} [<done>]"]
  - intent: HassSetVolumeRelative
    say: ["[<do>] [<sound>] <where> [<bit>] {louder:volume_step} [<done>]"]
  - intent: HassMediaPause
    say: ["([die] Musik <where> (aus|anhalten|stoppen|ausmachen)|mach [die] Musik <where> aus|halt [die] Musik <where> an)"]
  - intent: HassShoppingListAddItem
    say: ["(schreib|schreibe|pack|packe|tu|notier|notiere) {shopping_list_item:item} auf <list>"]
  - intent: HassVacuumReturnToBase
    for: [vacuum]
    say: ["[schick|schicke] [<the>] {name} (<base>|nach Hause|heim|zurück) [schicken]"]
  - intent: HassBroadcast
    say: ["(Durchsage|sag allen [Bescheid]|sag durch) {message}"]
  - intent: HassGetState
    for: [light, switch, fan, media_player]
    say: ["(ist|sind) [<the>] {name} [<yet>] {switched:state}"]
  - intent: HassGetState
    for: [cover, valve]
    say: ["(ist|sind|steht|stehen) [<the>] {name} [<yet>] {opened:state}"]
  - intent: HassGetState
    for: [lock]
    say: ["ist [<the>] {name} [<yet>] {bolted:state}"]
  - intent: HassGetState
    for: [sensor]
    say:
      - ist [<the>] {name} [<yet>] (fertig|durch|leer|voll|erreichbar)
      - (läuft|brennt|was macht|wie steht|wie weit ist|wie lange (braucht|läuft)|Status [von]) [<the>] {name}
      - (auf wie viel Grad|worauf) (steht|ist) [<the>] {name} [eingestellt]
  - intent: HassGetState
    for: [person]
    slots: {state: home}
    say: ["ist {name} [<yet>] (zu Hause|zuhause|daheim|da|zurück)"]
  - intent: HassGetState
    form: any
    slots: {domain: light, state: "on"}
    say: ["(brennt|ist) [irgendwo] [ein|irgendein] Licht [an]"]
  - intent: HassClimateGetTemperature
    say: ["(wie (warm|kalt) ist es|wie viel Grad (sind es|hat es|haben wir)) <where>"]
  - intent: HassGetWeather
    say: ["(wie (warm|kalt) ist es|wie viel Grad (sind es|hat es|haben wir)|regnet es) draußen", regnet es]
