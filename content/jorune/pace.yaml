# Moves a day, pushing past them, and the exhaustion that follows.

values:
  easy_miles: 3
  hard_miles: 2
  hardest_miles: 1
  walking_moves: speeds[foot].moves
  most_levels: ceil(load[overloaded].low / slots[level].slots)    # of exhaustion, with nothing else to carry

tables:
  speeds:
    title: Speed
    columns: {text: Travel, moves: Moves a day}
    rows:
      foot: {text: On foot, moves: 5}
      bochugon: {text: Bochugon, moves: 5}
      thombo: {text: Thombo, moves: 6}
      horse: {text: Horse, moves: 7}
    note: Go by the slowest. Terrain makes no difference.

rolls:
  pace:
    inputs:
      mount: [foot, bochugon, thombo, horse]
      burden: [unencumbered, encumbered, heavy, overloaded]
    result: if burden == overloaded then 0 else speeds[mount].moves + load[burden].moves
    hidden: true

  # This book's own: the post calls for a wound check and does not give one.
  wound_check:
    inputs: {stamina: -1 to 2}
    result: check(stamina)
    odds: false
    hidden: true

  # Whether a night in camp takes away a level of exhaustion.
  recovers:
    inputs: {stamina: -1 to 2, site: {options: [uncomfortable, suitable, comfortable, hidden], default: suitable}}
    result: check(stamina + campsites[site].recovery) >= target
    hidden: true

notes:
  exhaustion:
    title: Exhaustion
    text: |
      **Gain** a level on a failed stamina check for load, hunger, a forced march or hard labor. Each fills **{{ slots[level].slots }} slots**.
      **Recover** a level by camping with what you lacked, then passing stamina on waking. Camp does not mend wounds.

  pushing_on:
    title: Forced march
    text: |
      **Each hex** past the day’s moves, everyone checks stamina or gains a level of exhaustion.
      **Mounts** check for their riders. From the second hex, {{ if wounds == every then "each" else "one that fails" }} also makes a wound check or dies.
    note: "This book’s own wound check: stamina again."

procedures:
  strain:
    title: One hex too many
    inputs:
      stamina: -1 to 2
      mounted: [false, true]
      pushed: {options: [false, true], label: a hex already forced}
    state: {tired: false}
    steps:
      check:
        text: "**Check** stamina for each walker or mount."
        test: check(stamina) >= target
        yes: fresh
        no: {to: tiring, set: {tired: true}}
      fresh:
        text: '**No harm.** {{ if wounds == every then "A mount, past its first check?" else "Only a failure risks a wound." }}'
        test: mounted and pushed and wounds == every
        yes: wound
        no: onward
      tiring:
        text: "**Gain** a level of exhaustion. A mount, past its first check?"
        test: mounted and pushed
        yes: wound
        no: onward
      wound:
        text: "**Wound check** for the mount."
        test: wound_check(stamina) >= target
        yes: onward
        no: dead
      dead: "**The mount dies.**"
      onward: "**Go on** into the hex."

  forced_march:
    title: Forcing the march
    inputs:
      stamina: -1 to 2
      hexes: {range: 1 to 20, label: extra hexes}
      mounted: [false, true]
      room: {range: 1 to 30, default: most_levels, label: levels until overloaded}
    # The count stops at the hexes planned. The march need not.
    state: {marched: 0, levels: 0}
    steps:
      push:
        text: "**Force** [one more hex](#strain). Did a mount die?"
        call: strain(stamina, mounted, marched > 0)
        set: {marched: "min(marched + 1, hexes)", levels: levels + rolled.tired}
        test: rolled == dead
        yes: dead
        no: again
      again:
        text: "**Roll** the [travel die](#travel_die). Go on? The overloaded cannot."
        roll: travel_die()
        choose:
          further: {text: Another hex, to: push, when: levels < room}
          stop: {text: Stop, to: halted}
        default: if marched < hexes then further else stop
      dead: "**A mount is dead,** and the march is over."
      halted: "**Halt** and make camp."

readings:
  wounds:
    question: On a forced march, when does a mount risk death?
    use: every
    options:
      every: With every stamina check after its first, passed or failed.
      failed: Only when it fails a stamina check after its first.
    changes: chance(forced_march(hexes=3, mounted=true) == dead)
    measure: Dies in three hexes
