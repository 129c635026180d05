courtesies: [machst du, schaltest du, kannste, könnten sie, können sie, sei so gut und, sei so lieb und, dankeschön, danke dir, würden sie, seien sie so gut und, wärst du so nett, bitte schön, vielen dank]
fillers: [einmal, kurz, schnell, wieder, hey, hallo, also]
asides:
  - (mir|uns) ist( es)?( (so|zu|viel zu|etwas|echt|ganz schön))? (kalt|kühl|warm|heiß)
  - (es ist|hier ist es|ist)( hier)?( (so|zu|viel zu|etwas|echt|ganz schön))? (kalt|kühl|warm|heiß|dunkel|hell|laut|leise|stickig)( hier( drin)?)?
  - (ich (friere?|schwitze)|wir (frieren|schwitzen)|es blendet|die sonne blendet)
  - (ich sehe?|man sieht|ich höre?)( hier)?( (ja|gar|fast))? (nichts|nix|kaum was)( mehr)?
  - ich kann( hier)?( (gar|fast))? nichts (sehen|erkennen|hören)
because: [denn]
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
  tv: "[<the>] (Fernseher|Fernsehen|TV|Glotze)"
  move: (mach|mache|fahr|fahre|stell|stelle|setz|setze|zieh|ziehe|lass|lasse)
  have: (hab|habe|haben) (ich|wir)
lists:
  white: {2700: "warm[ ]weiß", 4000: "(neutral[ ]weiß|kalt[ ]weiß)"}
  heated: {heat: (an|ein), "off": (aus|ab)}
  brighter: {up: heller, down: dunkler}
  warmer: {up: wärmer, down: (kälter|kühler)}
  louder: {up: lauter, down: leiser}
  higher: {up: (höher|hoch|rauf), down: (niedriger|runter|herunter)}
  switched: {"on": (an|eingeschaltet), "off": (aus|ausgeschaltet)}
  opened: {open: (offen|auf|geöffnet), closed: (zu|geschlossen|unten)}
  bolted: {locked: (zu|abgeschlossen|abgesperrt|zugesperrt|verriegelt), unlocked: (offen|auf)}
  level: {100: "(Maximum|max|maximal|voll|(volle|höchste|maximale) (Stufe|Pulle|Leistung|Geschwindigkeit|Helligkeit))", 50: "(die Hälfte|halbe (Kraft|Geschwindigkeit|Helligkeit))"}
  halfway: {50: "(halb|zur Hälfte|auf die Hälfte|auf halb|auf halbe Höhe)"}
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
      - "[<do>] <lights> (an <where>|<where> an)"
  - intent: HassTurnOff
    slots: {domain: light}
    say:
      - <lights> <where> (kann|können|soll|sollen) aus
      - "[<do>] <lights> (aus <where>|<where> aus)"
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
  - intent: HassTurnOff
    slots: {domain: everything}
    say: ["[<do>] (alles <where>|<where> alles) aus[machen|schalten]"]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["[<do>] <lights> (aus (außer|bis auf) [<the>] {name:except}|(außer|bis auf) [<the>] {name:except} aus) <where>"]
  - intent: HassTurnOn
    slots: {domain: lock}
    say: ["((schließ|schließe|sperr|sperre) [die|alle] Tür[en] ab|[die|alle] Tür[en] (abschließen|absperren))"]
  - intent: HassLightSet
    for: [light]
    say: ["[<do>] [<the>] {name} [auf] {white:temperature} [<done>]"]
  - intent: DobbySetMode
    say: ["[<do>] ([die] Heizung <where>|<where> [die] Heizung) {heated:mode}[machen|schalten|stellen]"]
  - intent: HassClimateSetTemperature
    say:
      - "[<do>] [<heating>|es] <where> [um] {rise:step}<degrees> (wärmer|höher|hoch) [<done>]"
      - "[<do>] [<heating>|es] <where> [um] {fall:step}<degrees> (kälter|kühler|niedriger|runter) [<done>]"
  - intent: DobbyStop
    for: [cover, valve, vacuum]
    say: ["((stopp|stoppe) [<the>] {name}|[<the>] {name} (stopp|stoppen|anhalten)|halt [<the>] {name} an)"]
  - intent: HassGetState
    slots: {domain: light}
    say: ["(ist|sind) (<lights> <where>|<where> <lights>|<where> Licht) [<yet>] {switched:state}"]
  - intent: HassGetState
    slots: {domain: cover, device_class: blind}
    say: ["(ist|sind) <blinds> <where> [<yet>] {opened:state}"]
  - intent: HassGetState
    slots: {domain: cover, device_class: garage}
    say: ["(ist|steht) die Garage [<yet>] {opened:state}"]
  - intent: HassGetState
    for: [todo]
    say: ["was (steht|ist) [alles] auf [<the>] {name}"]
  - intent: DobbyGetHumidity
    say: ["(wie [hoch] ist die (Luftfeuchtigkeit|Luftfeuchte)|wie feucht ist es|Luftfeuchtigkeit) <where>"]
  - intent: HassFanSetSpeed
    for: [fan]
    say: ["[<do>] [<the>] {name} [auf] ({fan_speed:percentage}<percent>|[das|die] {level:percentage}) [ein|<done>]"]
  - intent: HassLightSet
    for: [light]
    say: ["[<do>] [<the>] {name} auf [das|die] {level:brightness} [<done>]"]
  - intent: HassSetPosition
    for: [cover]
    say:
      - "[<move>] [<the>] {name} auf {position}<percent> [fahren|<done>]"
      - "[<move>|öffne|schließe] [<the>] {name} {halfway:position} [auf|zu|hoch|runter|herunter][ ][fahren|machen|lassen|öffnen|schließen]"
  - intent: HassTurnOn
    for: [cover]
    say: ["[<move>] [<the>] {name} [ganz] (hoch|rauf|nach oben)[ ][fahren|ziehen|machen]"]
  - intent: HassTurnOff
    for: [cover]
    say: ["[<move>] [<the>] {name} [ganz] (runter|herunter|nach unten)[ ][fahren|ziehen|machen]"]
  - intent: HassTurnOff
    slots: {domain: tv}
    say: ["[<do>] <tv> <where> aus[machen|schalten]"]
  - intent: HassTurnOn
    slots: {domain: tv}
    say: ["[<do>] <tv> <where> (an|ein)[machen|schalten]"]
  - intent: HassTurnOff
    slots: {domain: cover, device_class: garage}
    say: ["((schließ|schließe) [das] Garagentor|[mach|mache] [das] Garagentor (zu|zumachen|schließen))"]
  - intent: HassTurnOn
    slots: {domain: cover, device_class: garage}
    say: ["(öffne [das] Garagentor|[mach|mache] [das] Garagentor (auf|aufmachen|öffnen))"]
  - intent: HassGetState
    slots: {domain: cover, device_class: garage}
    say:
      - "(ist|steht) das Garagentor [<yet>] {opened:state}"
      - "<have> (die Garage|das Garagentor) {opened:state}[ ](gelassen|gemacht)"
  - intent: HassGetState
    for: [light, switch, fan, media_player]
    say: ["<have> [<the>] {name} {switched:state}[ ](gelassen|gemacht|geschaltet)"]
  - intent: HassGetState
    for: [cover, valve]
    say: ["<have> [<the>] {name} {opened:state}[[ ](gelassen|gemacht)]"]
  - intent: HassGetState
    for: [lock]
    say: ["<have> [<the>] {name} {bolted:state}[[ ](gelassen|gemacht)]"]
  - intent: HassGetState
    slots: {domain: light}
    say: ["<have> <lights> <where> {switched:state}[ ](gelassen|gemacht)"]
  - intent: HassGetState
    for: [sensor]
    say:
      - "(auf (was|wie viel|welche Temperatur)|wie [hoch|warm]) (steht|ist) [<the>] {name} [ein]gestellt"
      - "auf (was|wie viel|welcher Temperatur) steht [<the>] {name}"
      - "(wie lange (hat|dauert|muss)|wann ist|wie viel Zeit (hat|braucht)) [<the>] {name} [fertig|laufen]"
  - intent: HassGetState
    for: [todo]
    say:
      - "(was (haben wir|habe ich)|was fehlt) auf [<the>] {name}"
      - "(lies|zeig|zeige) [mir] [<the>] {name} [vor]"
  - intent: HassGetWeather
    say:
      - "(wie (warm|kalt) ist|wie ist die Temperatur|ist es (warm|kalt)|wie viel Grad (sind|ist es)) draußen"
      - "wie [hoch] ist die Außentemperatur"
