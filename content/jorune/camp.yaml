# Finding a place to sleep, and the night that follows.

values:
  inclement: -1        # to the check for a campsite

tables:
  camp:
    title: Camp
    text: Best survival; **{{ inclement | signed }}** in inclement weather.
    inputs: {modifier: -2 to 3}
    roll: check(modifier)
    columns: {text: Site, rank: "-"}
    rows:
      6-: {id: uncomfortable, text: Uncomfortable, rank: 1}
      7-9: {id: suitable, text: Suitable, rank: 2}
      10+: {id: excellent, text: Comfortable or hidden, rank: 3}

  campsites:
    title: Campsites
    columns: {text: Site, grit: Grit roll, recovery: Recover}
    rows:
      uncomfortable: {text: Uncomfortable, grit: Disadvantage, recovery: -1}
      suitable: {text: Suitable, grit: As usual, recovery: "-"}
      comfortable: {text: Comfortable, grit: Advantage, recovery: +1}
      hidden: {text: Hidden, grit: As usual, recovery: "-"}
    note: Only a hidden camp is spared the night’s encounter check.

notes:
  evening:
    title: Dusk to dawn
    text: |
      **Dusk:** the encumbered check stamina. Everyone eats, or goes short.
      **Night:** roll the travel die. Only an encounter counts (this book’s own check).
      **Dawn:** roll grit, and try to recover.

  better_camp:
    title: A better site
    text: >
      **One move** lets a new player roll with their own skill.
      Keep the {{ if retries == best then "better site" else "new site, even if worse" }}.

procedures:
  make_camp:
    title: Making camp
    inputs:
      skill: {range: -1 to 2, label: best survival}
      others: {range: -1 to 2, label: others’ survival}
      weather: [fair, foul]
      moves: {range: 0 to 7, label: moves left}
    words: [uncomfortable, suitable, excellent]
    state: {left: moves, site: uncomfortable}
    steps:
      search:
        text: "**The best at survival** looks for a site."
        roll: camp(skill + inclement * (weather == foul))
        set: {site: rolled.id}
        go: {uncomfortable: settle, suitable: settle, excellent: pick}
      settle:
        text: "**Settle for it?**"
        choose:
          stay: {text: Stay, to: pitch}
          retry: {text: Spend a move, to: retry, when: left > 0}
        default: if site == uncomfortable then retry else stay
      retry:
        text: '**A new player** rolls. Keep the {{ if retries == best then "better" else "new" }} site.'
        roll: camp(others + inclement * (weather == foul))
        set:
          left: left - 1
          site: if retries == latest or rolled.rank > camp[site].rank then rolled.id else site
        go: {excellent: pick, else: settle}
      pitch:
        text: "**Pitch camp.** How good is the site?"
        roll: site
        go: {uncomfortable: uncomfortable, suitable: suitable}
      pick:
        text: "**Comfort or cover?**"
        choose:
          comfort: comfortable
          cover: hidden
      uncomfortable: "**Uncomfortable.** Grit with disadvantage; {{ campsites[uncomfortable].recovery | signed }} to recover."
      suitable: "**Suitable.** Grit as usual."
      comfortable: "**Comfortable.** Grit with advantage; {{ campsites[comfortable].recovery | signed }} to recover."
      hidden: "**Hidden.** No night encounter."

  night:
    title: The night
    inputs:
      site: {options: [uncomfortable, suitable, comfortable, hidden], default: suitable}
      stamina: -1 to 2
      burden: [unencumbered, encumbered, heavy]
      food: [enough, none, two, three, four]
      hungry_days: 0 to 6
    state: {tired: false}
    steps:
      unload:
        text: "**The encumbered** check stamina."
        die: "-"
        set: {tired: "load_tires(stamina, burden)"}
        next: eat
      eat: {text: "**Eat,** or [go short](#supper).", call: "supper(stamina, hungry_days, food)", next: cover}
      cover: {text: "**Is the camp hidden?**", test: site == hidden, yes: wake, no: watch}
      watch:
        text: "**Keep watch** with the travel die. Only an encounter counts."
        roll: travel_die()
        go: {encounter: visitor, else: wake}
      visitor: {text: "**Encounter** in the dark.", roll: encounters(), next: wake}
      wake:
        text: "**Wake** and roll grit. Is anyone exhausted?"
        choose:
          nobody: {text: "No", to: rested}
          someone: {text: "Yes", to: recover}
        default: if tired then someone else nobody
      recover:
        text: "**Check** stamina, with the camp’s modifier."
        test: check(stamina + campsites[site].recovery) >= target
        yes: {to: rested, text: remove a level}
        no: weary
      rested: "**Set out** on a new day."
      weary: "**Set out** as weary as before."

readings:
  retries:
    question: After looking for a better campsite, which roll stands?
    use: best
    options:
      best: The best so far. The party can walk back to it.
      latest: The latest, even if it is worse.
    changes: >
      chance(let a = camp().rank, b = camp().rank in (if retries == best then max(a, b) else b) == camp[uncomfortable].rank)
    measure: Poor after two rolls
