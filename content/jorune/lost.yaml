# Going astray, and finding the way back. Key 1 is the normal one, and each next key is turned one face clockwise.

values:
  forgetful_days: 2    # failed checks in a row after which the route cannot be pieced together

tables:
  compass:
    title: Direction
    roll: d6
    odds: false
    hidden: true
    columns: {text: Way}
    rows: [N, NE, SE, S, SW, NW]

rolls:
  # The move of the day that goes wrong. Past the last move, none does.
  wrong_move:
    inputs: {hexes: {range: 1 to 9, default: walking_moves}}
    result: d(hexes) + (veer == leaving)
    hidden: true

  # The key to use once a party that meant one way has gone another.
  new_key:
    inputs: {meant: 1 to 6, went: 1 to 6}
    result: turn(went, 1 - meant)
    hidden: true

  # Where a party really is after some moves in what it takes for one direction.
  walk:
    inputs: {from: {hex: "0610"}, meant: 1 to 6, moves: {range: 0 to 18, default: 1}, key: 1 to 6}
    result: after(moves, stride(from, turn(meant, key - 1)))
    hidden: true

  # Hexes between the true and the believed position after one straight day.
  drift:
    title: Drift in a day
    inputs: {skill: -1 to 2, hexes: {range: 1 to 9, default: walking_moves}}
    result: if check(skill) >= target then 0 else lost_drift(hexes)
    hidden: true

  # The same, for a party that has failed its check. Each wrong move widens the gap by as much as the first.
  lost_drift:
    inputs: {hexes: {range: 1 to 9, default: walking_moves}}
    let: {here: hex("0610")}
    result: (hexes + 1 - wrong_move(hexes)) * distance(step(here, 1), step(here, d6))
    hidden: true

  # The same after two failed checks in a row. The first day's key holds until the second day's wrong move.
  two_day_drift:
    inputs: {hexes: {range: 1 to 9, default: walking_moves}}
    let:
      start: hex("5050")
      first: wrong_move(hexes) - 1
      second: wrong_move(hexes) - 1
      heading: if first < hexes then d6 else 1
      strayed: walk(walk(start, 1, first), heading, hexes - first + second)
      ended: walk(strayed, d6, hexes - second)
    result: distance(ended, walk(start, 1, 2 * hexes))
    hidden: true

chains:
  stride:
    inputs: {from: {hex: "0610"}, way: 1 to 6}
    start: from
    next: step(now, way)
    odds: false
    hidden: true

procedures:
  get_lost:
    title: Getting lost
    inputs:
      skill: {range: -1 to 2, label: survival}
      hexes: {range: 1 to 9, default: walking_moves, label: hexes planned}
      meant: {range: 1 to 6, label: direction meant}
      yesterday: {range: 1 to 6, label: yesterday’s key}
    state: {move: 0, key: yesterday}
    steps:
      check:
        text: "**Each dawn,** roll the best survival in secret."
        test: check(skill) >= target
        yes: {to: on_course, set: {key: 1}}
        no: when
      when:
        text: >
          **Dice for the {{ if veer == move then "move that goes wrong" else "hex that they leave wrongly" }},**
          a side for each hex planned. If they stop short of it, they are not lost.
        die: "-"
        set: {move: wrong_move(hexes)}
        next: where
      where:
        text: "**Roll** the way that they really go: {{ compass[1].range }} is north, then clockwise."
        roll: compass()
        set: {key: "if move > hexes then key else new_key(meant, rolled.low)"}
        next: turn
      turn:
        text: "**Turn the key** so that the way they meant points there. Is it turned?"
        test: key != 1
        yes: lost
        no: on_course
      lost: "**Lost.** Narrate the route they meant. Track the true one by the turned key."
      on_course: "**True bearings.** Use the normal key."

  get_found:
    title: Getting found
    inputs:
      skill: {range: -1 to 2, label: survival}
      moves: {range: 0 to 7, default: 3, label: moves left}
      days: {range: 1 to 7, label: failed checks in a row}
      overnight: {options: [true, false], label: "-"}    # whether a dawn may come first
    state: {left: moves}
    steps:
      clue:
        text: "**What comes first?**"
        choose:
          dawn: {text: A new dawn, to: dawn, when: overnight}
          missed: {text: A landmark is missing, to: aware}
          landmark: {text: A known landmark, to: found}
      dawn:
        text: "**Check** survival in secret."
        test: check(skill) >= target
        yes: aware
        no: deeper
      aware:
        text: "**Say that they are lost,** not where. Go back to the normal key."
        choose:
          search: {text: Explore, to: search, when: left > 0, set: {left: left - 1}}
          camp: {text: Walk on or camp, to: adrift}
          landmark: {text: Reach a known landmark, to: found, when: left > 0, set: {left: left - 1}}
      search:
        text: "**Explore.** Known features come first."
        roll: exploration_die()
        go: {discovery: familiar, else: aware}
      familiar:
        text: "**Do they know it,** and is it found only here?"
        choose:
          unique: {text: "Yes", to: found}
          common: {text: "No", to: aware}
      found:
        text: "**Found.** Failed {{ forgetful_days }} dawns running?"
        test: days >= forgetful_days
        yes: placed
        no: mapped
      deeper: "**Still astray.** The key turns again."
      adrift: "**Still lost,** on true bearings."
      placed: "**Show** only where they are."
      mapped: "**Map** their route and its landmarks."

notes:
  second_day:
    title: A second lost day
    text: Keep yesterday’s key until today’s wrong move. Then roll a new direction and turn the key again.

  finding_the_way:
    title: Getting found
    text: |
      **They realize it** on passing a dawn check, or when an expected landmark is not there. Go back to the normal key; do not say where they are.
      **A known landmark** ends it. Map the route and any landmarks on it, unless they failed {{ forgetful_days }} dawns running.
      **Exploring** gives known features first. One that is found nowhere else may end it too.

grids:
  which_key:
    title: Which key?
    rows: {name: meant, label: Meant, options: {1: N, 2: NE, 3: SE, 4: S, 5: SW, 6: NW}}
    columns: {name: went, options: {1: N, 2: NE, 3: SE, 4: S, 5: SW, 6: NW}}
    value: new_key(meant, went)
    note: Columns are the way that they really went.

  lost_odds:
    title: Odds of straying
    rows: {name: skill, label: Skill, range: -1 to 2}
    values:
      Check fails: chance(check(skill) < target)
      Wrong hex: chance(drift(skill, speeds[foot].moves) > 0)
    note: "Wrong hex: after a straight day on foot."

maps:
  turned_keys:
    title: The turned keys
    grid: turns
    note: Find the way that they mean to go on the rim. Its arrow is the way that they really go.

readings:
  veer:
    question: What does the die for “where they go wrong” pick?
    use: move
    options:
      move: The move that goes wrong. A 2 spoils the second move.
      leaving: The hex that they leave the wrong way. A 2 spoils the third move.
    changes: chance(lost_drift(speeds[foot].moves) == 0)
    measure: Lost, but no harm
