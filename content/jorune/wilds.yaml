# The post names these five tables and does not give them. All are this book's own, written for the Lanternwood.

tables:
  encounters:
    title: Encounters
    secret: true
    roll: d6
    odds: false
    rows:
      - "**Resin tappers,** {{ d4 + 1 }}, jumpy and off their patch"
      - "**Stiltcat,** stalking whoever walks last"
      - "**Bell pilgrims,** {{ 2d4 }}, each sure of a different way"
      - "**Plateback sow** with {{ d4 }} young, in no mood to yield"
      - "**Company surveyor** with {{ d6 }} guards and a wrong map"
      - "**Brass Walker,** pacing a road that is long gone"
    note: This book’s own table.

  signs:
    title: Signs
    secret: true
    roll: d6
    odds: false
    rows:
      - Fresh cuts in bark, still weeping
      - A carcass wedged high in a fork
      - A handbell, now here, now there
      - Churned mud and a rank smell
      - Red stakes in a crooked line
      - Square footprints, evenly spaced
    note: This book’s own. The same number on Encounters left it.

  mishaps:
    title: Mishaps
    secret: true
    inputs: {earlier: {range: 0 to 2, label: earlier}}
    roll: d4 + earlier
    odds: false
    rows:
      1: "**Leeches.** Itching, and foul tempers"
      2: "**Torn strap.** Your last-listed item drops"
      3: "**Mold.** A ration spoils"
      4: "**Deadfall.** Lose a move"
      5: "**Bad ford.** {{ d4 }} rations wash away"
      6: "**Fever.** One of you checks stamina or gains exhaustion"
    note: This book’s own. Add one for each earlier mishap today, up to two.

  flora_and_fauna:
    title: Flora and fauna
    secret: true
    roll: d6
    odds: false
    rows:
      - "**Lantern pods** glow for a night once picked"
      - "**Mimic birds** repeat the last talk held here"
      - "**Breadfungus,** enough for {{ d4 }} rations"
      - "**Thief monkeys** snatch a first-listed item"
      - "**Wakeleaf:** chew it to reroll a stamina check"
      - "**Stray thombo,** saddled and shy"
    note: This book’s own table.

  local_events:
    title: Local events
    secret: true
    roll: d6
    odds: false
    rows:
      - "**Warm downpour:** inclement until dawn"
      - "**The bell tolls:** all can tell where it lies"
      - "**Fruit fall:** the land is lush today"
      - "**Ant march:** the land is barren today"
      - "**Spore haze:** no landmark is obvious today"
      - "**Every pod lights up:** gain a move at dusk"
    note: This book’s own table.
