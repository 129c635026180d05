courtesies: [porfi, quieres, haz el favor de, puede, puede usted, podría usted, me puede, haga el favor de, hazme el favor de, muchas gracias]
fillers: [oye, hola, ahora, ahora mismo, venga]
asides:
  - (tengo|tenemos|hace|qué)( (mucho|un poco de|demasiado|bastante))? (frío|calor)( aquí)?
  - (me muero de (frío|calor)|estoy helad[oa]|me estoy (helando|congelando|asando))
  - no (veo|se ve|oigo|se oye)( (casi )?nada| bien)?( aquí)?
  - (está|esto está)( (muy|demasiado))? (oscuro|oscura|alto|alta)( aquí)?
  - hay (mucha|demasiada|poca) luz
because: [que, porque, es que]
rules:
  the: (el|la|los|las|mi|mis|nuestro|nuestra)
  of: (del|de [<the>])
  in: (en [<the>]|del|de [<the>])
  here: "[de] aquí"
  set: (pon[me]|poner|ponga|ajusta|ajustar|deja|cambia)
  to: (a|al|en)
  bit: (un (poco|poquito|pelín) [más])
  lights: "[todas] [la|las] (luz|luces)"
  heating: "[<the>] (calefacción|temperatura|termostato)"
  sound: "[<the>] (volumen|música|sonido)"
  percent: "[ ](%|por[ ]ciento)"
  degrees: "[ ](°[ ][C]|grado[s])"
  is: (está[n]|sigue[n])
  yet: (ya|todavía|aún)
  tv: "[<the>] (tele|televisión|televisor|TV)"
  left: "[me|nos] ([he|hemos] dejado|dejé|dejamos)"
  garage: (el garaje|la cochera|(la puerta|el portón) (del garaje|de la cochera))
lists:
  white: {2700: blanco cálido, 4000: "(blanco neutro|blanco frío)"}
  heated: {heat: (enciende|encender|prende|pon), "off": "(apaga[r]|quita[r])"}
  raising: {up: "(sube[me|le]|subir|aumenta[r])", down: "(baja[me|le|r]|reduce|reducir|disminuye)"}
  more: {up: más, down: menos}
  louder: {up: más (alto|alta|fuerte), down: más (bajo|baja|bajito)}
  switched: {"on": "(encendid|prendid|puest)(o|a)[s]", "off": "apagad(o|a)[s]"}
  opened: {open: "(abiert|subid)(o|a)[s]", closed: "(cerrad|bajad)(o|a)[s]"}
  bolted: {locked: "(cerrad(o|a) [con llave]|bloquead(o|a))", unlocked: abiert(o|a)}
  level: {100: "(al máximo|a tope|a (máxima|toda) (velocidad|potencia))", 50: "a (la mitad|media velocidad)"}
  halfway: {50: "((a|hasta|por) la mitad|a medias|a media altura)"}
sentences:
  - intent: HassTurnOn
    for: [light, switch, fan, media_player, input_boolean]
    say: ["(enciéndeme|préndeme|prende|[me] enciendes|pon[me]|poner|pon en marcha|arranca) [<the>] {name}"]
  - intent: HassTurnOff
    for: [light, switch, fan, media_player, input_boolean]
    say: ["(apágame|[me] apagas|quita|quitar) [<the>] {name}"]
  - intent: HassTurnOn
    slots: {domain: light}
    say: ["(enciéndeme|préndeme|me enciendes|pon|da) <lights> <where>"]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["(apágame|me apagas|quita) <lights> <where>"]
  - intent: HassTurnOn
    for: [lock]
    say:
      - (cierra|cerrar) (con llave [<the>] {name}|[<the>] {name} con llave)
      - (echa|echar) (la llave|el cerrojo) (a|al|de|en) [<the>] {name}
  - intent: HassLightSet
    for: [light]
    say:
      - "[<set>] [<the>] {name} (<to> {brightness}<percent>|[en|de] [color] {color})"
      - "{raising:step} [<bit>] [(el brillo|la intensidad) <of>] [<the>] {name} [<bit>]"
  - intent: HassLightSet
    say:
      - "{raising:step} [<bit>] (<lights>|el brillo) <where> [<bit>]"
      - "[un poco] {more:step} [de] luz <where>"
      - "[<set>] <lights> <where> (<to> {brightness}<percent>|(en|de) [color] {color})"
  - intent: HassLightSet
    slots: {step: down}
    say: ["atenúa[r] [<bit>] <lights> <where>"]
  - intent: HassClimateSetTemperature
    for: [climate]
    say:
      - "[<set>|sube|baja] [<the>] {name} <to> {temperature}[<degrees>]"
      - "{raising:step} [<bit>] [<the>] {name} [<bit>]"
  - intent: HassClimateSetTemperature
    say:
      - "[<set>|sube|baja] <heating> (<where> <to> {temperature}[<degrees>]|<to> {temperature}[<degrees>] <where>)"
      - "{raising:step} [<bit>] <heating> <where> [<bit>]"
  - intent: HassSetVolumeRelative
    for: [media_player]
    say:
      - "{raising:volume_step} [<bit>] [<sound> (<of>|a|al)] [<the>] {name} [<bit>]"
      - "[<set>] [<the>] {name} [un poco] {louder:volume_step}"
  - intent: HassSetVolumeRelative
    say:
      - "{raising:volume_step} [<bit>] <sound> <where> [<bit>]"
      - "[<set>] [<sound>] [un poco] {louder:volume_step} <where>"
  - intent: HassMediaPause
    say: ["(para|quita|apaga|detén) la música <where>"]
  - intent: HassShoppingListAddItem
    say: ["(apunta|apuntar|anota|anotar) {shopping_list_item:item} en la lista de [la|las] compra[s]"]
  - intent: HassVacuumStart
    for: [vacuum]
    say: ["(pasa|pasar|pon) [<the>] {name}"]
  - intent: HassVacuumReturnToBase
    for: [vacuum]
    say: ["(manda|mandar|envía|lleva) [<the>] {name} a ((la|su) (base|estación)|cargar|casa)"]
  - intent: HassBroadcast
    say: ["(di|dile|diles|avisa) a todos [de] que {message}"]
  - intent: HassGetState
    for: [light, switch, fan, media_player]
    say: ["(<is> [<yet>] {switched:state} [<the>] {name}|[<the>] {name} [<yet>] <is> {switched:state})"]
  - intent: HassGetState
    for: [cover, valve]
    say: ["(<is> [<yet>] {opened:state} [<the>] {name}|[<the>] {name} [<yet>] <is> {opened:state})"]
  - intent: HassGetState
    for: [lock]
    say: ["(<is> [<yet>] {bolted:state} [<the>] {name}|[<the>] {name} [<yet>] <is> {bolted:state})"]
  - intent: HassGetState
    for: [sensor]
    say:
      - "[ya] (ha (terminado|acabado)|terminó|acabó) [ya] [<the>] {name}"
      - (cómo (va|está)|a (cuánto|qué temperatura) está|cuánto le (queda|falta) (a|al)) [<the>] {name}
  - intent: HassGetState
    for: [person]
    slots: {state: home}
    say: ["([ya] ha (llegado|vuelto) [ya] {name} [a casa]|{name} [ya] está en casa|está [ya] en casa {name})"]
  - intent: HassGetState
    form: any
    slots: {domain: light, state: "on"}
    say: ["(hay|queda[n]) [alguna] (luz|luces) (encendida|prendida)[s]"]
  - intent: HassClimateGetTemperature
    say: ["(cuántos grados (hace|hay)|qué temperatura (hace|hay)|a cuánto estamos) <where>"]
  - intent: HassGetWeather
    say: ["(cuántos grados (hace|hay)|qué temperatura (hace|hay)|hace (frío|calor)) (fuera|afuera|en la calle)"]
  - intent: HassTurnOff
    slots: {domain: everything}
    say: ["(apaga|apagar|apágalo) todo <where>"]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["apaga[r] <lights> <where> (menos|excepto|salvo) [<the>] {name:except}"]
  - intent: HassTurnOn
    slots: {domain: lock}
    say: ["(cierra [todas] <the> puerta[s] con llave|echa la llave)"]
  - intent: HassLightSet
    for: [light]
    say: ["[<set>] [<the>] {name} [en] {white:temperature}"]
  - intent: DobbySetMode
    say: ["{heated:mode} la calefacción <where>"]
  - intent: HassClimateSetTemperature
    say:
      - (sube|subir) (<heating> <where> {rise:step}<degrees>|{rise:step}<degrees> <heating> <where>)
      - baja[r] (<heating> <where> {fall:step}<degrees>|{fall:step}<degrees> <heating> <where>)
  - intent: DobbyStop
    for: [cover, valve, vacuum]
    say: ["(para[r]|detén|detener) [<the>] {name}"]
  - intent: HassGetState
    slots: {domain: light}
    say: ["(<is> {switched:state} <lights> <where>|<lights> <where> [<yet>] <is> {switched:state})"]
  - intent: HassGetState
    slots: {domain: cover, device_class: blind}
    say: ["<is> {opened:state} <the> persiana[s] <where>"]
  - intent: HassGetState
    slots: {domain: cover, device_class: garage}
    say: ["(<is> {opened:state} el garaje|el garaje <is> {opened:state})"]
  - intent: HassGetState
    for: [todo]
    say: ["qué (hay|tengo|tenemos|pone) en [<the>] {name}"]
  - intent: DobbyGetHumidity
    say: ["(cuál es la humedad|(qué|cuánta) humedad (hay|hace)|humedad) <where>"]
  - intent: HassTurnOn
    for: [light, switch, fan, media_player]
    say: ["(encienda|prenda) [<the>] {name}"]
  - intent: HassTurnOff
    for: [light, switch, fan, media_player]
    say: ["apague [<the>] {name}"]
  - intent: HassTurnOn
    slots: {domain: light}
    say: ["(encienda|prenda) <lights> <where>"]
  - intent: HassTurnOff
    slots: {domain: light}
    say: ["apague <lights> <where>"]
  - intent: HassFanSetSpeed
    for: [fan]
    say: ["[<set>|sube|subir] [la velocidad <of>] [<the>] {name} (<to> {fan_speed:percentage}<percent>|{level:percentage})"]
  - intent: HassLightSet
    for: [light]
    say: ["[<set>|sube|subir] [<the>] {name} {level:brightness}"]
  - intent: HassSetPosition
    for: [cover]
    say:
      - "[<set>|abre|abrir|sube|subir|baja[r]] [<the>] {name} <to> {position}<percent>"
      - "[<set>|abre|abrir|sube|subir|baja[r]|cierra|cerrar] [<the>] {name} {halfway:position}"
  - intent: HassTurnOn
    for: [cover]
    say: ["(sube[me]|subir|suba|levanta[r]|abra) [<the>] {name} [del todo]"]
  - intent: HassTurnOff
    for: [cover]
    say: ["(baja[me|r]|baje|cierre) [<the>] {name} [del todo]"]
  - intent: HassTurnOff
    slots: {domain: tv}
    say: ["(apaga[r|me]|apague|quita[r]) <tv> <where>"]
  - intent: HassTurnOn
    slots: {domain: tv}
    say: ["(enciende|encender|encienda|prende) <tv> <where>"]
  - intent: HassTurnOff
    slots: {domain: cover, device_class: garage}
    say: ["(cierra|cerrar|cierre) <garage>"]
  - intent: HassTurnOn
    slots: {domain: cover, device_class: garage}
    say: ["(abre|abrir|abra) <garage>"]
  - intent: HassGetState
    slots: {domain: cover, device_class: garage}
    say: ["(<is>|<left>) ({opened:state} <garage>|<garage> {opened:state})"]
  - intent: HassGetState
    for: [light, switch, fan, media_player]
    say: ["<left> ({switched:state} [<the>] {name}|[<the>] {name} {switched:state})"]
  - intent: HassGetState
    for: [cover, valve]
    say: ["<left> ({opened:state} [<the>] {name}|[<the>] {name} {opened:state})"]
  - intent: HassGetState
    for: [lock]
    say: ["<left> ({bolted:state} [<the>] {name}|[<the>] {name} {bolted:state})"]
  - intent: HassGetState
    slots: {domain: light}
    say: ["<left> ({switched:state} <lights> <where>|<lights> <where> {switched:state})"]
  - intent: HassGetState
    for: [sensor]
    say:
      - "cuánto [tiempo] [le] (queda|falta) (a|al|para [que (termine|acabe)]) [<the>] {name}"
      - "(a|en) (cuánto|cuántos grados|qué temperatura) está [puest(o|a)] [<the>] {name}"
      - "[<the>] {name} [ya] (ha (terminado|acabado)|terminó|acabó) [ya]"
  - intent: HassGetState
    for: [todo]
    say: ["(lee[me]|muéstrame|enséñame) [<the>] {name}"]
  - intent: HassGetWeather
    say: ["(cuál es la temperatura|cuánto (frío|calor) hace|a cuánto estamos) (fuera|afuera|exterior|en la calle)"]
