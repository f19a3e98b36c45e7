# The day that ties the other rules together.

procedures:
  day:
    title: A day’s travel
    inputs:
      skill: {range: -1 to 2, label: best survival}
      stamina: -1 to 2
      mount: [foot, bochugon, thombo, horse]
      burden: [unencumbered, encumbered, heavy]
      land: [ordinary, lush, barren]
      weather: [fair, foul]
    words: [none, uncomfortable, suitable, comfortable, hidden]
    state: {moves: "pace(mount, burden)", warned: false, site: none, met: false}
    steps:
      plan:
        text: "**Count moves** by speed and load. The players name a route."
        next: bearings
      bearings:
        text: "**Check** in secret for [getting lost](#get_lost)."
        call: get_lost(skill, moves)
        next: choose
      choose:
        text: "**Spend a move,** or stop."
        choose:
          travel: {text: Travel, to: enter, when: moves > 0 and site == none, set: {moves: moves - 1}}
          explore: {text: Explore, to: explore, when: moves > 0, set: {moves: moves - 1}}
          hunt: {text: Hunt, to: hunt, when: moves > 0, set: {moves: moves - 1}}
          push: {text: Push on, to: push, when: moves == 0 and site == none}
          camp: {text: Camp, to: camp, when: site == none}
          sleep: {text: Sleep, to: night, when: site != none}
        default: if site != none then sleep else if moves > 0 then travel else camp
      hunt:
        text: "**Hunt** with the best survival."
        roll: hunt(skill + lands[land].add)
        die: "-"
        next: enter
      push:
        text: "**Out of moves:** [force the march](#forced_march)."
        call: forced_march(stamina, 1, mount != foot)
        next: enter
      enter:
        text: "**Roll** the [travel die](#enter_hex)."
        call: enter_hex(warned)
        set: {warned: rolled.warned, met: met or rolled == encounter or rolled == foretold}
        next: choose
      explore:
        text: "**Search** [the hex](#explore)."
        call: explore(warned)
        set: {warned: rolled.warned, met: met or rolled == encounter or rolled == foretold}
        next: choose
      camp:
        text: "**Find** a [campsite](#make_camp). Spare moves can still explore or hunt."
        call: make_camp(skill, min(skill, 0), weather, moves)
        set: {site: rolled.id, moves: rolled.left}
        next: choose
      night:
        text: "**Pass** [the night](#night): load, supper, watch and recovery."
        call: night(site, stamina, burden)
