# The travel die, and the signs that turn into encounters.

tables:
  travel_die:
    title: Travel die
    text: A player rolls on **entering a hex** or **hunting**.
    roll: d6
    rows:
      - {id: encounter, text: "**Encounter**", long: (something is here with you)}
      - {id: sign, text: "**Sign** of what is near", long: "(tracks, leavings or a far-off cry)"}
      - {id: mishap, text: "**Mishap**", long: (small troubles that pile up)}
      - {id: flora_or_fauna, text: "**Flora or fauna**", long: (a beast or plant worth a look)}
      - {id: local, text: "**Local** event", long: (it happens only in this region)}
      - {id: discovery, text: "**Discovery**", long: (the hex’s next feature)}

notes:
  sign_rule:
    title: After a sign
    text: |
      {{ if second_sign == persistent then "Until it is met, an" else "On the next die, an" }} **encounter or sign** brings whatever left it. {{ if second_sign == renewed then "A sign rolled then also counts as a fresh one. " else "" }}Signs lapse overnight.

rolls:
  # Whether a sign is still waiting once a die has shown this face.
  sign_waits:
    inputs:
      face: [encounter, sign, discovery, flora_or_fauna, local, mishap]
      warned: [false, true]
    result: >
      if face == sign then not warned or second_sign == renewed
      else warned and face != encounter and second_sign == persistent
    hidden: true

chains:
  travel:
    title: Hex after hex
    text: What the travel die gives over a long march, once signs have turned into encounters.
    start:
      seen: travel_die().id
      warned: seen == sign
    let: {face: travel_die().id}
    next:
      seen: if warned and face == sign then encounter else face
      warned: sign_waits(face, warned)
    result: seen

procedures:
  enter_hex:
    title: Entering a hex
    inputs:
      after_sign: {options: [false, true], label: a sign waiting}
      earlier: {range: 0 to 2, label: earlier mishaps}
    state: {warned: after_sign, mishaps_today: earlier}
    steps:
      look:
        text: "**Name** any known or obvious landmark."
        next: roll
      roll:
        text: "**Roll** the travel die."
        roll: travel_die()
        set: {warned: "sign_waits(rolled.id, after_sign)"}
        go:
          encounter: danger
          sign: traces
          mishap: mishap
          flora_or_fauna: flora_or_fauna
          local: local
          discovery: discovery
      danger: {text: "**Is a sign** waiting?", test: after_sign, yes: foretold, no: encounter}
      traces: {text: "**Is a sign** waiting?", test: after_sign, yes: foretold, no: sign}
      encounter: {text: "**Encounter.**", roll: encounters()}
      foretold: "**Meet** what left the sign."
      sign: {text: "**Sign.** Note it.", roll: signs()}
      mishap: {text: "**Mishap.**", die: d4, roll: mishaps(earlier), set: {mishaps_today: "min(earlier + 1, most_mishaps)"}}
      flora_or_fauna: {text: "**Flora or fauna.**", roll: flora_and_fauna()}
      local: {text: "**Local event.**", roll: local_events()}
      discovery: "**Reveal** the next feature, if any."

readings:
  second_sign:
    question: How long does a sign last?
    use: consumed
    options:
      consumed: For one roll. A second sign becomes the encounter and is used up.
      renewed: For one roll. A second sign brings the encounter and is a fresh sign too.
      persistent: Until an encounter or a second sign comes up, however many hexes later.
    changes: chance(long_run(travel()) == encounter)
    measure: Hexes with encounters
    format: percent(1)
