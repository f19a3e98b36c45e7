# The day that ties the other rules together.

procedures:
  day:
    title: A day’s travel
    odds: false    # every branch here is a choice
    inputs:
      skill: {range: -1 to 2, label: best survival}
      stamina: -1 to 2
      mount: [foot, bochugon, thombo, horse]
      burden: [unencumbered, encumbered, heavy]
      spare: {range: 0 to 2, label: moves kept back}
      land: [ordinary, lush, barren]
      weather: [fair, foul]
      party: {range: 1 to 12, default: usual_party}
      rations: {range: 0 to 99, default: usual_party}
      hungry_days: 0 to 6
      lost_days: 0 to 6      # failed checks in a row, for a party that wakes up lost
      yesterday: 1 to 6      # the key that it was on
      meant: 1 to 6          # the way that it means to go, clockwise from north
    words: [none, uncomfortable, suitable, comfortable, hidden, enough]
    state:
      moves: pace(mount, burden)
      wrong_move_in: 0       # hexes until the wrong move; 0 if none is coming
      astray: lost_days > 0
      dawns_failed: lost_days
      warned: false
      mishaps_today: 0
      pushed: false
      fed_by_hunt: 0
      site: none
      rations_left: rations
    steps:
      plan:
        text: "**Count moves** by speed and load. The players name their route."
        next: bearings
      bearings:
        text: "**Check** in secret for [getting lost](#get_lost)."
        call: get_lost(skill, moves - spare, meant, yesterday)
        set:
          wrong_move_in: if rolled == lost then rolled.move else 0
          dawns_failed: if astray and rolled.move > 0 then lost_days + 1 else lost_days
        next: choose
      choose:
        text: "**Spend a move,** or stop."
        choose:
          travel:
            text: Travel a hex
            to: enter
            when: moves > 0 and site == none
            set: {moves: moves - 1, astray: &strays astray or wrong_move_in == 1, wrong_move_in: &nearer "max(0, wrong_move_in - 1)"}
          hunt: {text: Hunt, to: hunt, when: moves > 0, set: {moves: moves - 1}}
          explore: {text: Explore, to: explore, when: moves > 0, set: {moves: moves - 1}}
          seek: {text: Find the way, to: seek, when: astray}
          push: {text: Push on, to: push, when: moves == 0 and site == none}
          camp: {text: "Camp, for free", to: camp, when: site == none}
          sleep: {text: Sleep, to: night, when: site != none, set: {moves: 0, warned: false, mishaps_today: 0}}
        default: if site != none then sleep else if moves > spare then travel else camp
      hunt:
        text: "**Hunt** [and gather](#hunt)."
        roll: hunt(skill + lands[land].add)
        die: "-"
        set: {fed_by_hunt: "min(party, fed_by_hunt + ceil(party * rolled.share))"}
        next: enter
      enter:
        text: "**Roll** the [travel die](#travel_die) for [the hex](#enter_hex)."
        call: enter_hex(warned, mishaps_today)
        set: {warned: rolled.warned, mishaps_today: rolled.mishaps_today}
        next: choose
      explore:
        text: "**Search** [the hex](#explore) with the [exploration die](#exploration_die)."
        call: explore(warned)
        set: {warned: rolled.warned}
        next: choose
      seek:
        text: "**If lost,** [get found](#get_found) at [a known place](#finding_the_way)."
        call: get_found(skill, moves, max(1, dawns_failed), overnight=false)
        set: {moves: rolled.left, astray: rolled == adrift}
        next: choose
      push:
        text: "**Out of moves,** [force the march](#strain)."
        call: strain(stamina, mount != foot, pushed)
        set: {pushed: true, astray: *strays, wrong_move_in: *nearer}
        next: enter
      camp:
        text: "**Find** a [site](#camp) and [camp](#make_camp). Spare moves may explore or hunt."
        call: make_camp(skill, min(skill, 0), weather, moves)
        set: {site: rolled.id, moves: rolled.left, wrong_move_in: 0, pushed: false}
        next: choose
      night:
        text: "**Pass** [the night](#night), from [dusk to dawn](#evening). Off course?"
        call: night(site, stamina, burden, if rations + fed_by_hunt >= party then enough else none, hungry_days)
        set: {rations_left: "max(0, rations + fed_by_hunt - party)"}
        test: astray
        yes: lost
        no: on_course
      lost: "**Lost.** Log both hexes."
      on_course: "**On course.** Mark the map."
