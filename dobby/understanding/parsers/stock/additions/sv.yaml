courtesies: [skulle du kunna, skulle ni kunna, kan ni, kunde du, vill du, är du snäll, är ni snälla, var snäll och, vara snäll och, tack så mycket, åt mig]
fillers: [hej, hallå, nu, genast]
asides:
  - (jag|vi) (fryser|svettas)
  - det är( (så|för|lite|alldeles för|väldigt))? (jätte)?(kallt|kyligt|varmt|mörkt|ljust|högt|kvavt)( här( inne)?)?
  - jag (ser|hör)( nästan)? (inget|ingenting|inte|knappt)( här)?
  - jag kan inte (se|höra)( (något|nåt|någonting))?
because: [för]
rules:
  in: (i|på)
  here: här [inne]
  set: (sätt[a]|ställ[a] [in]|gör[a]|ändra|vrid[a])
  to: (på|till)
  bit: (lite [grann]|något|en aning)
  start: (tänd[a]|sätt[a] (på|igång)|slå på|starta)
  stop: (släck[a]|stäng[a] av|slå av)
  lights: "[alla] (ljuset|lamporna|lampor|belysningen|lyset)"
  heating: (värmen|temperaturen|termostaten)
  sound: (volymen|ljudet|musiken)
  tv: (tv|tvn|tv:n|tv:en|teven|tv-n)
  garage: (garaget|garageporten|garagedörren)
  pull: (dra|rulla|hissa|fäll[a]|veva)
  percent: "[ ](%|procent)"
  degrees: "[ ](°[ ][C]|grad[er])"
  is: (är|står)
  yet: (fortfarande|redan|än|ännu)
  left: (lämnade (jag|vi)|har (jag|vi) lämnat|glömde (jag|vi))
lists:
  white: {2700: "varmvit[t]", 4000: "(neutralvit[t]|kallvit[t])"}
  heated: {heat: "(sätt[a]|slå) på", "off": "(stäng[a]|slå) av"}
  raising: {up: "(höj[a]|öka|(skruva|vrid[a]) upp)", down: "(sänk[a]|minska|dämpa|(skruva|vrid[a]) (ner|ned))"}
  brighter: {up: (ljusare|starkare), down: (mörkare|svagare)}
  warmer: {up: varmare, down: (kallare|svalare)}
  louder: {up: högre, down: (lägre|tystare)}
  level: {100: (max|maximum|maximal hastighet|full (fart|styrka|hastighet)|högsta (läget|hastighet|fart)), 50: (hälften|halv fart|halvfart)}
  halfway: {50: (halvvägs|till hälften)}
  switched: {"on": (på|igång|tänd|tänt|tända|påslagen), "off": (av|släckt|släckta|avstängd|avstängt)}
  opened: {open: (öppen|öppet|öppna|uppe), closed: (stängd|stängt|stängda|nere)}
  bolted: {locked: låst, unlocked: (olåst|upplåst|öppen)}
sentences:
  - intent: HassTurnOn
    for: [light, switch, fan, media_player]
    say: ["<start> {name}"]
  - intent: HassTurnOff
    for: [light, switch, fan, media_player]
    say: ["<stop> {name}"]
  - intent: HassTurnOn
    slots: {domain: light}
    say: ["(<start> <lights>|tänd[a]) <where>"]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["(<stop> <lights>|släck[a]) <where>"]
  - intent: HassTurnOn
    slots: {domain: tv}
    say: ["<start> <tv> <where>"]
  - intent: HassTurnOff
    slots: {domain: tv}
    say: ["<stop> <tv> <where>"]
  - intent: HassTurnOff
    slots: {domain: everything}
    say: ["stäng[a] av allt <where>"]
  - intent: HassTurnOn
    for: [lock]
    say: ["lås[a] {name}"]
  - intent: HassTurnOff
    for: [lock]
    say: ["lås[a] upp {name}"]
  - intent: HassTurnOn
    for: [cover]
    say: ["(öppna|höj[a]|<pull> upp) {name}"]
  - intent: HassTurnOff
    for: [cover]
    say: ["(stäng[a]|sänk[a]|<pull> (ner|ned)) {name}"]
  - intent: HassTurnOn
    slots: {domain: cover, device_class: garage}
    say: ["öppna <garage>"]
  - intent: HassTurnOff
    slots: {domain: cover, device_class: garage}
    say: ["stäng[a] <garage>"]
  - intent: HassSetPosition
    for: [cover]
    say:
      - "[<set>|öppna|<pull> (upp|ner|ned)] {name} <to> {position}<percent>"
      - "[<set>|öppna|stäng[a]|sänk[a]|höj[a]|<pull> (upp|ner|ned)] {name} {halfway:position}"
  - intent: HassFanSetSpeed
    for: [fan]
    say: ["[<set>|kör[a]] {name} <to> ({fan_speed:percentage}<percent>|{level:percentage})"]
  - intent: HassLightSet
    for: [light]
    say:
      - "[<set>|dimra|dimma] {name} (<to> {brightness}<percent>|<to> {level:brightness})"
      - "[<set>] {name} ([<to>] {color}|[<to>] {white:temperature}|[<bit>] {brighter:step})"
      - "{raising:step} {name} [<bit>]"
  - intent: HassLightSet
    for: [light]
    slots: {step: down}
    say: ["(dimra|dimma) [ner|ned] {name} [<bit>]"]
  - intent: HassLightSet
    slots: {step: down}
    say: ["(dimra|dimma) [ner|ned] <lights> [<bit>] <where> [<bit>]"]
  - intent: HassLightSet
    say:
      - "{raising:step} <lights> [<bit>] <where> [<bit>]"
      - "[<set>] [det|<lights>] [<bit>] {brighter:step} <where>"
      - "[<set>] <lights> <where> (<to> {brightness}<percent>|[<to>] {color}|[<bit>] {brighter:step})"
  - intent: HassClimateSetTemperature
    for: [climate]
    say:
      - "[<set>|höj[a]|sänk[a]] {name} <to> {temperature}[<degrees>]"
      - "{raising:step} {name} [<bit>]"
  - intent: HassClimateSetTemperature
    say:
      - "[<set>|höj[a]|sänk[a]] <heating> (<where> <to> {temperature}[<degrees>]|<to> {temperature}[<degrees>] <where>)"
      - "{raising:step} <heating> [<bit>] <where> [<bit>]"
      - "[<set>] [det] [<bit>] {warmer:step} <where>"
      - "höj[a] <heating> <where> [med] {rise:step}<degrees>"
      - "sänk[a] <heating> <where> [med] {fall:step}<degrees>"
  - intent: DobbySetMode
    say: ["{heated:mode} värmen <where>"]
  - intent: HassSetVolumeRelative
    for: [media_player]
    say:
      - "{raising:volume_step} [<sound> på] {name} [<bit>]"
      - "[<set>] {name} [<bit>] {louder:volume_step}"
  - intent: HassSetVolumeRelative
    say:
      - "{raising:volume_step} <sound> [<bit>] <where> [<bit>]"
      - "[<bit>] {louder:volume_step} [volym] <where>"
  - intent: HassGetState
    for: [light, switch, fan, media_player]
    say: ["(<is>|<left>) {name} [<yet>] {switched:state}"]
  - intent: HassGetState
    for: [cover, valve]
    say: ["(<is>|<left>) {name} [<yet>] {opened:state}"]
  - intent: HassGetState
    for: [lock]
    say: ["(<is>|<left>) {name} [<yet>] {bolted:state}"]
  - intent: HassGetState
    slots: {domain: cover, device_class: garage}
    say: ["(<is>|<left>) <garage> [<yet>] {opened:state}"]
  - intent: HassGetState
    slots: {domain: light}
    say: ["(<is>|<left>) (<lights>|det) (<where> [<yet>] {switched:state}|[<yet>] {switched:state} <where>)"]
  - intent: HassGetState
    for: [sensor]
    say:
      - "är {name} [<yet>] (klar|klart|färdig|färdigt) [<yet>]"
      - "(hur (länge|lång tid|mycket [tid]) (har {name} kvar|är det kvar (på|för) {name})|när är {name} (klar|färdig))"
      - "(vad|hur många grader|vilken temperatur) <is> {name} [inställ(d|t)] på"
      - "((låste|stängde|släckte) (jag|vi) [av]|har (jag|vi) (låst|stängt [av]|släckt)) {name}"
  - intent: HassGetState
    for: [todo]
    say: ["(vad (står|finns|har vi|är) [det] på|läs[a] upp|visa) {name}"]
  - intent: HassGetState
    for: [person]
    slots: {state: home}
    say: ["(är {name} [<yet>] hemma [<yet>]|har {name} kommit hem [<yet>])"]
  - intent: HassClimateGetTemperature
    say: ["hur (varmt|kallt|många grader) är det <where>"]
  - intent: HassGetWeather
    say: ["(hur (varmt|kallt|många grader) är det|är det (varmt|kallt)|vad är (temperaturen|det för temperatur)) (ute|utomhus)"]
