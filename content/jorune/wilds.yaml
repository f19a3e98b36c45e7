# The post names these five tables and does not give them. All are this book's own, written for the Lanternwood.

values:
  most_mishaps: 2      # earlier mishaps that count towards the next

tables:
  encounters:
    title: Encounters
    secret: true
    roll: d6
    rows:
      - "**{{ d4 + 1 }} resin tappers,** jumpy"
      - "**Stiltcat,** stalking the last in line"
      - "**{{ 2d4 }} bell pilgrims,** lost and arguing"
      - "**Plateback sow** guarding {{ d4 }} young"
      - "**Company surveyor,** {{ d6 }} guards"
      - "**Brass Walker,** pacing its old road"
    note: This book’s own table.

  signs:
    title: Signs
    secret: true
    roll: d6
    rows:
      - Fresh cuts in bark, still weeping
      - A carcass wedged high in a fork
      - A handbell, now here, now there
      - Churned mud and a rank smell
      - Red stakes in a crooked line
      - Square footprints, evenly spaced
    note: This book’s own table. The same row of Encounters left the sign.

  mishaps:
    title: Mishaps
    secret: true
    inputs: {earlier: {range: 0 to 2, label: earlier}}
    roll: d4 + earlier
    die: d4
    text: Add one for each **earlier mishap** today, {{ most_mishaps }} at most.
    odds: false
    rows:
      1: "**Leeches.** Itching, and foul tempers"
      2: "**Torn strap.** Your last item drops"
      3: "**Mold.** A ration spoils"
      4: "**Deadfall.** {{ d4 }} damage to the leader"
      5: "**Bad ford.** {{ d4 }} rations wash away"
      6: "**Fever.** One of you checks stamina or gains exhaustion"
    note: "Each row in reach: {{ chance(mishaps().low == 1) }}. This book’s own table."

  flora_and_fauna:
    title: Flora and fauna
    secret: true
    roll: d6
    rows:
      - "**Lantern pods** glow for a night"
      - "**Mimic birds** repeat an old quarrel"
      - "**Breadfungus,** enough for {{ d4 }} rations"
      - "**Thief monkeys** snatch your top item"
      - "**Wakeleaf** rerolls a stamina check"
      - "**Stray thombo,** saddled and shy"
    note: This book’s own table.

  local_events:
    title: Local events
    secret: true
    roll: d6
    rows:
      - "**Downpour:** inclement until dawn"
      - "**The bell tolls:** all can tell where it lies"
      - "**Fruit fall:** the land is lush today"
      - "**Ant march:** the land is barren today"
      - "**Spore haze:** no landmark is obvious"
      - "**Pods alight:** no surprise tonight"
    note: This book’s own table.
