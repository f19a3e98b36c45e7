# Saved with format 1. Every later release must open it, so it is never edited.
format: 1
title: Marsh road
subtitle: A frozen book
author: The dicepress authors
credit: Written for the tests
licence: MIT
version: "1.0"
language: en
labels: {Odds: Chance}
look: {theme: tome, accent: "#5a3d1e"}
chapters: [road.md]
values:
  target: 5
rolls:
  damage: d6 + 1
  scout:
    inputs: {wits: -1 to 2}
    let: {dice: 2d6}
    result: highest(dice) + wits
    text: A plain scout makes {{ target }} in {{ chance(scout(wits=0) >= target) | percent }} of tries.
  contest:
    words: [won, lost]
    let: {lead: d6 - d6}
    result: if lead > 0 or (lead == 0 and ties == players) then won else lost
tables:
  camp:
    inputs: {skill: -1 to 2}
    roll: 2d6 + skill
    rows:
      6-: {text: Cold and wet, id: poor}
      7-9: Dry enough
      10+: "Snug, with {{ d4 }} eels"
  lair:
    secret: true
    roll: d4
    rows: [Otter, Heron, Hag, Nobody]
  load:
    rows: {10-: Light, 11-15: Laden, 16-20: Heavy}
  speeds:
    columns: {text: Travel, hexes: Hexes, wet: "-"}
    rows:
      foot: {text: On foot, hexes: 5, wet: yes}
      punt: {text: By punt, hexes: "{{ target + 2 }}", wet: no}
  loot:
    roll: d10
    intended: overlap
    rows:
      - {range: 1-5, text: Coin}
      - {range: 1-10, text: Rag}
modifiers:
  gear:
    inputs: {sky: [fair, foul]}
    items:
      boots: {add: +1, weight: 1/3}
      cloak: {add: +2, weight: 1, when: {sky: [foul]}, not_with: [plate]}
      plate: {add: 0}
      cap: {add: +1, group: hat}
      hood: {add: +2, group: hat}
      mud: {times: 1/2}
chains:
  tide:
    start: d3
    next: if d6 == 1 then d3 else now
procedures:
  ford:
    steps:
      wade: {text: Wade in, test: d6 >= 4, yes: across, no: footing}
      footing: {text: Keep your feet, test: d6 >= 2, yes: wade, no: swept}
      across: {text: You are across}
      swept: {text: Swept away}
  journey:
    state: {tries: 0}
    steps:
      cross: {text: Cross the river., call: ford(), set: {tries: tries + 1}, go: {across: rest, swept: again}}
      again:
        text: Try again?
        choose:
          retry: {text: Back in, to: cross, when: tries < 2}
          quit: {text: Go home, to: home}
      rest: {text: Make camp., roll: camp(skill=1), go: {poor: home, else: done}}
      home: You turn back.
      done: You arrive.
readings:
  ties:
    question: Who wins a tie?
    use: players
    options: {players: The players do., referee: The referee does.}
    changes: chance(contest() == won)
notes:
  light: A torch burns for one watch. See [](#camp).
grids:
  checks: {rows: {name: need, range: 4 to 8, step: 2}, columns: {wits: -1 to 2}, value: chance(scout() >= need)}
charts:
  pools: {rows: {dice: 1 to 4}, values: {Best: average(highest((dice)d6))}}
forms:
  journal: {fields: [Party], columns: {Day: 1, Notes: 4}, rows: 4}
almanacs:
  tides: {roll: tide(), seed: 7, rows: 4, label: Day, columns: [Dawn, Dusk]}
claims:
  snug: {value: chance(2d6 + 1 >= 7), says: 72%}
  example: {value: scout(wits=1), dice: [3, 4], says: 5}
  tie: {value: chance(contest() == won), says: 5/12, under: {ties: referee}}
  rest:
    value: average(d6)
    says: 4.5
    erratum: {correct: 3.5, note: Only with a +1 modifier.}
sheets:
  screen: {kind: screen, panels: 1, show: [camp, lair, ford], pin: {ford: 1}}
  players: {kind: handout}
  cards: {kind: cards, show: [gear, speeds]}
  odds: {kind: handout, audience: gm, show: [{title: Proof, show: [claims, errata, rulings, journey.flowchart]}]}
  zine: {kind: zine, back: [camp]}
