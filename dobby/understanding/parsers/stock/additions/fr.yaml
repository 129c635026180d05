courtesies: [s'il vous plaît, svp, pourrais-tu, tu pourrais, pouvez-vous, vous pouvez, tu veux bien, veux-tu, pourriez-vous, vous pourriez, voulez-vous, veuillez, voudrais-tu, merci de, merci beaucoup]
fillers: [vite, tout de suite, maintenant, salut, hé]
asides:
  - (j'ai|on a)( (trop|très|un peu|vraiment))? (froid|chaud)
  - il fait( (trop|très|un peu|vraiment|tout))? (froid|chaud|sombre|noir|frais|lourd)( ici)?
  - (je|on) (gèle|caille|étouffe)( ici)?
  - (je|j'|on) ?(ne |n')?(y )?(vois|voit|entends|entend)( plus)? rien( ici)?
  - c'est( (beaucoup|un peu))? trop (fort|sombre|lumineux|bruyant)
because: [car, parce que]
rules:
  the: "[le |la |les |l'|mon |ma |mes |notre ]"
  of: (du |des |de <the>)
  in: (dans [le|la|l']|du|de [la|l']|au|à [la|l']|en)
  here: (ici|dans cette pièce)
  set: (mets|met|mettre|mettez|règle|régler|réglez|passe|passer)
  to: (à|sur)
  bit: (un [petit] peu|légèrement|encore)
  lights: "[toutes] <the>(lumière[s]|lampes|éclairage)"
  heating: <the>(chauffage|température|thermostat)
  sound: <the>(son|volume|musique)
  percent: "[ ](%|pour[ ]cent)"
  degrees: "[ ](°[ ][C]|degré[s])"
  is: (est[-il|-elle]|sont[-ils|-elles])
  yet: (toujours|encore|déjà|bien)
  tv: <the>(télé|télévision|téléviseur|TV)
  have: (j'ai|ai-je|on a|a-t-on) [bien]
lists:
  white: {2700: blanc chaud, 4000: "(blanc neutre|blanc froid)"}
  heated: {heat: "(allume[r|z]|mets|rallume)", "off": "(éteins|éteindre|coupe[r|z]|arrête[r|z])"}
  raising: {up: "(augmente[r|z]|monte[r|z]|hausse)", down: "(baisse[r|z]|diminue[r|z]|réduis|réduire)"}
  stronger: {up: plus fort, down: moins fort}
  more: {up: plus, down: moins}
  switched: {"on": "(allumé[e][s]|en marche)", "off": "éteint[e][s]"}
  opened: {open: "ouvert[e][s]", closed: "fermé[e][s]"}
  bolted: {locked: "(fermé[e] [à clé|à clef]|verrouillé[e])", unlocked: "(ouvert[e]|déverrouillé[e])"}
  level: {100: "(au (max|maximum)|à fond|à pleine (vitesse|puissance))", 50: "à (moitié|mi-vitesse)"}
  halfway: {50: "(à [la] moitié|à mi-hauteur|à demi)"}
  shut: {open: ouvert, closed: fermé}
sentences:
  - intent: HassTurnOn
    for: [light, switch, fan, media_player, input_boolean]
    say:
      - (allume|mets|rallume)(-moi|-nous) <the>{name}
      - (rallume|rallumer|allumez|lance|démarre|mets|active) <the>{name}
      - <set> (en (marche|route) <the>{name}|<the>{name} en (marche|route))
  - intent: HassTurnOff
    for: [light, switch, fan, media_player, input_boolean]
    say: ["((éteins|coupe)(-moi|-nous)|éteignez|arrêtez|désactive) <the>{name}"]
  - intent: HassTurnOn
    slots: {domain: light}
    say: ["(allume[-moi|-nous|r|z]|rallume|mets) <lights> <where>", allume <where>]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["(éteins(-moi|-nous)|éteignez) <lights> <where>"]
  - intent: HassTurnOn
    for: [lock]
    say: ["ferme[r|z] (<the>{name} à (clé|clef)|à (clé|clef) <the>{name})"]
  - intent: HassTurnOn
    slots: {domain: cover, device_class: garage}
    say: ["ouvr(e|ir|ez) le garage"]
  - intent: HassTurnOff
    slots: {domain: cover, device_class: garage}
    say: ["ferme[r|z] le garage"]
  - intent: HassLightSet
    for: [light]
    say:
      - <set> <the>{name} (<to> {brightness}<percent>|en {color})
      - "{raising:step} [<bit>] (<the>|<the>(luminosité|lumière) <of>){name} [<bit>]"
  - intent: HassLightSet
    say:
      - "{raising:step} [<bit>] (<lights>|la luminosité) <where> [<bit>]"
      - "[un peu] {more:step} de lumière <where>"
      - <set> <lights> <where> (<to> {brightness}<percent>|en {color})
  - intent: HassLightSet
    slots: {step: down}
    say: ["tamise[r|z] [<bit>] <lights> <where>"]
  - intent: HassClimateSetTemperature
    for: [climate]
    say:
      - "[<set>|monte|baisse] <the>{name} <to> {temperature}[<degrees>]"
      - "{raising:step} [<bit>] <the>{name} [<bit>]"
  - intent: HassClimateSetTemperature
    say:
      - "[<set>|monte|baisse] <heating> (<where> <to> {temperature}[<degrees>]|<to> {temperature}[<degrees>] <where>)"
      - "{raising:step} [<bit>] <heating> <where> [<bit>]"
  - intent: HassSetVolumeRelative
    for: [media_player]
    say:
      - "{raising:volume_step} [<bit>] (<the>|<sound> <of>){name} [<bit>]"
      - "[<set>] <the>{name} [<bit>] {stronger:volume_step}"
  - intent: HassSetVolumeRelative
    say:
      - "{raising:volume_step} [<bit>] <sound> <where> [<bit>]"
      - "[<set>] [<sound>] [<bit>] {stronger:volume_step} <where>"
  - intent: HassMediaPause
    say: ["(<set> la musique en pause|(arrête|coupe|stoppe) la musique) <where>"]
  - intent: HassShoppingListAddItem
    say: ["(note|noter|écris|inscris) [du |de la |des |de l']{shopping_list_item:item} (sur|dans) <the>liste (de|des) courses"]
  - intent: HassVacuumStart
    for: [vacuum]
    say: ["(passe|passer|lance|lancer) <the>{name}"]
  - intent: HassVacuumReturnToBase
    for: [vacuum]
    say: ["(renvoie|renvoyer|ramène|range) <the>{name} [(à|sur) (sa|la) (base|station)]"]
  - intent: HassBroadcast
    say: ["(dis à tout le monde|préviens tout le monde) (que |qu'){message}"]
  - intent: HassGetState
    for: [light, switch, fan, media_player]
    say: ["<the>{name} <is> [<yet>] {switched:state}"]
  - intent: HassGetState
    for: [cover, valve]
    say: ["<the>{name} <is> [<yet>] {opened:state}"]
  - intent: HassGetState
    for: [lock]
    say: ["<the>{name} <is> [<yet>] {bolted:state}"]
  - intent: HassGetState
    for: [sensor]
    say:
      - <the>{name} ((a[-t-il|-t-elle]|<is>) [<yet>] (fini[e]|terminé[e])|(tourne|marche)[-t-il|-t-elle] [<yet>])
      - (où en est|que fait|à combien est [réglé[e]]) <the>{name}
  - intent: HassGetState
    for: [person]
    slots: {state: home}
    say: ["{name} <is> [<yet>] (à la maison|là|rentré[e])"]
  - intent: HassGetState
    form: any
    slots: {domain: light, state: "on"}
    say: ["(il reste|reste-t-il|il y a|y a-t-il) [encore] (une|des|de la) lumière[s] allumée[s]"]
  - intent: HassClimateGetTemperature
    say: ["(il fait (combien|quelle température)|(combien|quelle température) (fait-il|il fait)) <where>"]
  - intent: HassGetWeather
    say: ["(il fait (combien|quelle température)|(combien|quelle température) (fait-il|il fait)) (dehors|à l'extérieur)"]
  - intent: HassTurnOff
    slots: {domain: everything}
    say: ["((éteins|éteignez|coupe) tout|tout éteindre) <where>"]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["(éteins|éteindre|éteignez) <lights> <where> sauf <the>{name:except}"]
  - intent: HassTurnOn
    slots: {domain: lock}
    say: ["(verrouille[r|z] [toutes] <the>porte[s]|ferme[r|z] [toutes] <the>porte[s] à (clé|clef))"]
  - intent: HassLightSet
    for: [light]
    say:
      - "<set> <the>{name} en {white:temperature}"
      - "(<set>|change[r|z]|ajuste[r|z]) <the>{name} (<to>|en) [une|la] température [de couleur] [de] ({color_temperature:temperature}[[ ](k|kelvin[s])]|{color_temperature_names:temperature})"
  - intent: DobbySetMode
    say: ["{heated:mode} le chauffage <where>"]
  - intent: HassClimateSetTemperature
    say:
      - (monte[r|z]|augmente[r|z]) <heating> <where> (de |d'){rise:step}<degrees>
      - (baisse[r|z]|diminue[r|z]) <heating> <where> (de |d'){fall:step}<degrees>
  - intent: DobbyStop
    for: [cover, valve]
    say: ["(arrête[r|z]|stoppe[r|z]|stop) <the>{name}"]
  - intent: HassGetState
    slots: {domain: light}
    say: ["<lights> (<where> <is> [<yet>] {switched:state}|<is> [<yet>] {switched:state} <where>)"]
  - intent: HassGetState
    slots: {domain: cover, device_class: blind}
    say: ["<the>(store[s]|volet[s]) <where> <is> [<yet>] {opened:state}"]
  - intent: HassGetState
    slots: {domain: cover, device_class: garage}
    say: ["le garage <is> [<yet>] {opened:state}"]
  - intent: HassGetState
    for: [todo]
    say: ["(qu'est-ce qu'il y a|qu'y a-t-il|il y a quoi) (sur|dans) <the>{name}"]
  - intent: DobbyGetHumidity
    say: ["[quel[le] est] [l'|[le] taux d']humidité <where>"]
  - intent: HassFanSetSpeed
    for: [fan]
    say: ["[<set>|réglez] [la vitesse <of>]<the>{name} (<to> {fan_speed:percentage}<percent>|{level:percentage})"]
  - intent: HassLightSet
    for: [light]
    say: ["[<set>] <the>{name} {level:brightness}"]
  - intent: HassSetPosition
    for: [cover]
    say:
      - "[<set>|ouvr(e|ir|ez)|(monte|baisse)[r|z]] <the>{name} <to> {position}<percent>"
      - "[<set>|ouvr(e|ir|ez)|(ferme|baisse|monte|remonte)[r|z]] (<the>{name} {halfway:position}|{halfway:position} <the>{name})"
  - intent: HassTurnOn
    for: [cover]
    say: ["((monte|remonte)[r|z]|lève|relève|lever|relever|levez|ouvrez) <the>{name}"]
  - intent: HassTurnOff
    for: [cover]
    say: ["(baisse[r|z]|descend(s|re|ez)|fermez) <the>{name}"]
  - intent: HassTurnOff
    slots: {domain: tv}
    say: ["(éteins|éteindre|éteignez|(coupe|arrête)[r|z]) <tv> <where>"]
  - intent: HassTurnOn
    slots: {domain: tv}
    say: ["allume[r|z] <tv> <where>"]
  - intent: HassTurnOff
    slots: {domain: cover, device_class: garage}
    say: ["ferme[r|z] la porte (du|de) garage"]
  - intent: HassTurnOn
    slots: {domain: cover, device_class: garage}
    say: ["ouvr(e|ir|ez) la porte (du|de) garage"]
  - intent: HassGetState
    slots: {domain: cover, device_class: garage}
    say:
      - "la porte (du|de) garage <is> [<yet>] {opened:state}"
      - "<have> (laissé (le garage|la porte (du|de) garage) {opened:state}|{shut:state} (le garage|la porte (du|de) garage))"
  - intent: HassGetState
    for: [light, switch, fan, media_player]
    say: ["<have> (laissé <the>{name} {switched:state}|{switched:state} <the>{name})"]
  - intent: HassGetState
    for: [cover, valve]
    say: ["<have> (laissé <the>{name} {opened:state}|{shut:state} <the>{name})"]
  - intent: HassGetState
    for: [lock]
    say: ["<have> (laissé <the>{name} {bolted:state}|{bolted:state} <the>{name} [à clé])"]
  - intent: HassGetState
    slots: {domain: light}
    say: ["<have> laissé <lights> (<where> {switched:state}|{switched:state} <where>)"]
  - intent: HassGetState
    for: [sensor]
    say:
      - "(combien de temps (reste-t-il|il reste)|il reste combien de temps) (à |au |pour |sur )<the>{name}"
      - "(à|sur) (combien|quelle température|quoi) est réglé[e] <the>{name}"
      - "<the>{name} <is> [réglé[e]] (à|sur) (combien|quelle température|quoi)"
      - "<the>{name} en a [encore] pour combien de temps"
  - intent: HassGetState
    for: [todo]
    say: ["(qu'est-ce qu'on a (sur|dans)|que contient|(lis|montre)[-moi]) <the>{name}"]
  - intent: HassGetWeather
    say:
      - "(il fait|fait-il) (chaud|froid) dehors"
      - "quelle est la température (extérieure|dehors|à l'extérieur)"
