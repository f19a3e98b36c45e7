# A book that gives every key of the format, on sheets for the players.
format: 1
title: Marsh
subtitle: A road
author: Ann
credit: By Ann
licence: CC0
version: First
language: en
from_notes: false
labels: {Odds: Chance}
look: {theme: field, accent: "#335577"}
values: {target: 3}
dice: {boost: [blank, hit edge]}
decks: {omens: [Crow, Bell]}
rolls:
  scout:
    {title: Scout, die: d4, text: Look., long: Look hard., note: Quietly., wide: false, hidden: false, secret: false,
     words: [seen], inputs: {light: {options: {day: By day, dusk: }, default: day, label: Light}},
     let: {first: d4}, result: first + (light == day) > target, odds: true}
  stroll: {inputs: {pace: [slow, fast], sky: [fair, foul]}, result: if pace == fast then d4 else d2}
  meal: camp()
  dish: camp().food
  named: camp().id
tables:
  camp:
    inputs: {skill: {range: 0 to 1, step: 1}, at: {hex: "0101"}, gear: {any_of: [rope, lamp]}}
    roll: d2 + skill
    intended: {unreachable: 9}
    prints: 0+
    columns: {range: Roll, text: Camp, food: Food}
    rows:
      1: {text: Wet, id: wet, long: Very wet., food: Eel}
      2-3: {text: Dry, food: Rye, when_rolled: {food: Old rye}}
  speeds: {rows: {foot: Slow, horse: Fast}}
  lair: {secret: true, title: ZZ den, roll: d2, rows: [ZZ otter, ZZ hag]}
modifiers:
  kit:
    inputs: {sky: [fair, foul]}
    base: 0
    columns: {add: Warmth}
    items:
      boots: {text: Boots, add: 1, weight: 1, when: {sky: [foul]}, note: Oiled., long: Tall., group: feet}
      cloak: {times: 2, applies: At night, not_with: [boots], always: false}
chains:
  tide: {start: 1, next: d2, result: now, odds: true}
procedures:
  ford:
    state: {tries: 0}
    labels: {tries: Attempts}
    odds: true
    steps:
      wade: {text: Wade., die: d2, let: {x: d2}, set: {tries: 1}, test: x == 1, yes: {to: rest, text: Made it}, no: pick}
      pick: {text: Pick., choose: {stay: {to: rest, when: tries > 0, set: {tries: 0}}, leave: done}, default: stay}
      rest: {text: Rest., roll: camp(), go: {wet: done, else: eat}}
      eat: {text: Eat., call: meal(), next: done}
      done: Done.
  day:
    journey: party
    steps:
      lead: {text: Lead., quiet: false, pick: true, best: 1, ask: {n: 1 to 2}, reveal: true, say: Onward, log: Led, next: all}
      all: {text: All., each: true}
journey:
  map: vale
  tags: dry
  state: {here: {hex: "0101"}, believed: {hex: "0101", players: true, when: true}}
  character: {worn: {items: kit}, load: {range: 0 to 1, fractions: true}}
  party: {Ada: {}}
readings:
  ties: {question: Who?, use: us, options: {us: We win., them: They win.}, changes: 1 + (ties == us), measure: Wins, format: signed}
notes: {torch: It burns.}
grids:
  odds: {rows: {name: n, label: Dice, range: 1 to 3, step: 2}, columns: {name: m, options: {low: Low, high: }}, value: n, format: signed}
  tried: {rows: {n: [1]}, value: average(d2), trials: 10}
charts:
  pools: {style: lines, rows: {m: [low, high]}, values: {One: 1}}
  blows: {compare: {Sword: d8, Axe: 2d4}, show: [at most]}
maps:
  vale:
    {grid: hexes, size: 1 in, columns: 2, rows: 2, area: all, top: flat, shifted: even, numbers: true, dots: false,
     rose: true, scale: Six miles, ruler: {miles: 6}, divisions: 2, known: all,
     terrain: {forest: {hexes: all, pattern: forest, text: Wood, secret: false}},
     hexes: {"0101": {landmark: Mill, icon: tower, text: Old., features: [{text: A bell., secret: false}], note: Rats., known: all, secret: false}},
     routes: {road: {path: ["0101", S], text: Road, style: road, known: true}}}
  copy: {of: vale}
  wilds:
    {first: "0000", letters: [F., ..], terrain: {wood: {letter: F, colour: green}}, icons: {hall: house},
     grow: {seed: 1, start: wood, other: [wood]}, stock: {seed: 1, wood: {when: d2 > 0, roll: d2}}}
stat_blocks:
  heron: {subtitle: A bird, stats: {Reach: Far}, scores: {Beak: Keen}, details: {Haunt: Reeds}}
forms:
  hero: {portrait: Face, boxes: {Grit: [Now]}, tracks: {Woe: [Damp]}, clocks: {Doom: 4}, lines: {Kit: 2}, values: {Kit: Twine}, journey: character}
  journal: {fields: [Party], columns: {Day: 1}, rows: [Monday], numbered: true}
generators:
  stranger: {let: {who: camp()}, repeats: false, text: "A {{ who }} {hag|imp}", when_rolled: "Some {{ who }}"}
  birds: [Owl, Rook]
almanacs:
  days: {seed: 1, rows: 2, columns: {Bird: birds(), Guest: stranger()}}
  nights: {roll: camp(), seed: 1, rows: 4, label: Night, columns: [Early]}
  tides: {roll: d2, seed: 1, rows: 1, show: Feet}
claims:
  sum: {value: d2, dice: [1], says: 2, text: A die, source: Page 1, note: So., under: {ties: us}, secret: false, erratum: {correct: 1, note: A slip.}}
  row: {value: "camp[2]", says: Dry}
sheets:
  aid:
    {kind: handout, title: Aid, audience: players, pin: {claims: 1}, panels: 2, columns: 2, size: 9, paper: a4,
     orientation: portrait, ink_saving: false,
     show: [{title: Front, tagline: Roll, show: [claims, errata, rulings, ford.flowchart, camp.cards, kit.cards, meal]}]}
  zine:
    {kind: zine, audience: players, back: [speeds], blurb: Buy it., contents: true, index: true, drop_caps: true,
     cover_title: true, padding: notes, mini: false, trim: 6 x 9 in,
     margins: {top: 0.5in, bottom: 15mm, inner: 0.75in, outer: 0.5in}, booklet: {flip: short, apart: false},
     press: {shop: lulu, binding: paperback, spine_bleed: true, greyscale: false, cover_spread: true, spine_mm: 0}}
