# The day that ties the other rules together.

procedures:
  day:
    title: A day’s travel
    inputs:
      skill: {range: -1 to 2, label: best survival}
      stamina: -1 to 2
      mount: [foot, bochugon, thombo, horse]
      burden: [unencumbered, encumbered, heavy]
      spare: {range: 0 to 2, label: moves kept back}
      land: [ordinary, lush, barren]
      weather: [fair, foul]
    words: [none, uncomfortable, suitable, comfortable, hidden]
    state: {moves: "pace(mount, burden)", astray: false, warned: false, troubles: 0, site: none}
    steps:
      plan:
        text: "**Count moves** by speed and load. The players name their route."
        next: bearings
      bearings:
        text: "**Check** in secret for [getting lost](#get_lost)."
        call: get_lost(skill, moves - spare)
        set: {astray: rolled == lost}
        next: choose
      choose:
        text: "**Spend a move,** or stop."
        choose:
          travel: {text: Travel a hex, to: enter, when: moves > 0 and site == none, set: {moves: moves - 1}}
          hunt: {text: Hunt, to: hunt, when: moves > 0, set: {moves: moves - 1}}
          explore: {text: Explore, to: explore, when: moves > 0, set: {moves: moves - 1}}
          push: {text: Push on, to: push, when: moves == 0 and site == none}
          camp: {text: "Camp, for free", to: camp, when: site == none}
          sleep: {text: Sleep, to: night, when: site != none, set: {moves: 0, warned: false, troubles: 0}}
        default: if site != none then sleep else if moves > spare then travel else camp
      hunt:
        text: "**Hunt** [and gather](#hunt)."
        roll: hunt(skill + lands[land].add)
        die: "-"
        next: enter
      enter:
        text: "**Roll** the [travel die](#travel_die) for [the hex](#enter_hex)."
        call: enter_hex(warned, troubles)
        set: {warned: rolled.warned, troubles: rolled.troubles}
        next: choose
      explore:
        text: "**Search** [the hex](#explore) for [features](#features)."
        call: explore(warned)
        set: {warned: rolled.warned}
        next: choose
      push:
        text: "**Out of moves,** [force the march](#forced_march)."
        call: forced_march(stamina, 1, mount != foot, warned, troubles)
        next: camp
      camp:
        text: "**Find** a [site](#camp) and [camp](#make_camp). Spare moves may explore or hunt."
        call: make_camp(skill, min(skill, 0), weather, moves)
        set: {site: rolled.id, moves: rolled.left}
        next: choose
      night:
        text: "**Pass** [the night](#night), from [dusk to dawn](#evening). Did they stray today?"
        call: night(site, stamina, burden)
        test: astray
        yes: lost
        no: on_course
      lost: "**Lost,** unless they stopped short or [got found](#get_found). Log both hexes."
      on_course: "**On course.** Mark the map."
