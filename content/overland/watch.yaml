# The scale of play, and one character's watch from first roll to last.
values:
  watch_hours: 8
  day_watches: 24 / watch_hours
  map_scale: 250000
  inch_miles: 4         # miles to an inch of map
  speed_per_inch: 3     # inches of a character's speed to an inch of map
  minor_hours: 1/2

notes:
  scale:
    title: Time and distance
    text: |
      **A watch** is {{ watch_hours }} hours, so a day has {{ day_watches }}.
      **A map inch** is {{ inch_miles }} miles at 1:{{ map_scale / 1000 }}K, and takes {{ speed_per_inch }}″ of speed.
  turn:
    title: Your actions
    text: |
      **Take one of each,** in any order: a minor action, a move and a standard action.
      **Or** take a full-turn action and a minor one.

procedures:
  # dicepress play watch --book overland
  watch:
    title: Run a watch
    inputs:
      sky: {range: 0 to 7, default: fair_sky, label: last weather}
      season: [mild, winter, summer]
      climate: -1 to 1
      tier: 1 to 4
      sc: {range: 5 to 30, default: base_sc, label: SC}
      clothing: {range: 0 to 12, label: further SC against exposure}
      speed: {range: 3 to 24, default: usual_speed}
      dark: [false, true]
      cost: {range: 1 to 24, label: terrain cost}
      ability: -3 to 3
      dice: 1 to 3
      supplied: [false, true]    # whether the odds assume that supplies are spent
      at_inn: [false, true]
      foraged: [false, true]     # earlier today
      first: [false, true]       # no weather has been rolled yet
      hours: {range: 0 to 8, label: hours awake or inside}
      camp_bonus: 0 to 12        # SC from a camp made earlier, for those who stay in it
    state: {weather_now: sky, lodged: false, sc_bonus: 0, watered: false, fed: foraged, forced: false, damage: 0}
    steps:
      look_up:
        text: "**Weather.** [On {{ change_chance }} in 6 it changes](#changing)."
        call: weather_check(sky=sky, season=season, climate=climate, known=not first)
        set:
          weather_now: rolled.weather_now
          lodged: at_inn and skies[weather_now].grade != extreme
        next: minor
      minor:
        text: "**Minor action,** one each."
        choose:
          water: {text: Gather Water, to: plan, set: {watered: true}}
          other: {text: Any other, to: plan}
        default: other
      plan:
        text: "**Plan** the rest of the watch."
        choose:
          travel: {text: Move and act, to: travel}
          trade: {text: Trade the move, to: trade, when: trading == allowed}
          stay: {text: Full-turn action, to: stay}
      trade:
        text: "**Take** a second minor action. Can you still move?"
        test: d6 > trade_risk
        yes: {to: travel, text: "yes"}
        no: {to: act, text: "no"}
      travel:
        text: "**Move** as many map inches as [the slowest can](#move)."
        roll: move(speed=speed, sky=weather_now, dark=dark, cost=cost)
        die: "-"
        next: act
      act:
        text: "**Take** a [standard action](#actions)."
        call: standard_action(ability=ability, dice=dice, speed=speed, sky=weather_now, dark=dark, cost=cost)
        set: {sc_bonus: rolled.sc_bonus, fed: fed or rolled.people_fed > 0, forced: rolled == forced_march}
        next: cold
      stay:
        text: "**Spend the watch** on [Rest, Thorough Search or Adventure](#full_turn)."
        call: full_turn(ability=ability, dice=dice, hours=hours)
        set: {sc_bonus: rolled.sc_bonus + camp_bonus}
        next: cold
      cold:
        text: "**Exposure** attacks [each character](#hazard_attack)."
        call: hazard_attack(exposure, tier, sc + clothing + sc_bonus, weather_now, safe=lodged)
        set: {damage: rolled.damage}
        next: dry
      dry:
        text: "**Thirst** attacks on {{ attack_sixths(thirst) }} in 6, [unless you gathered water or foraged](#staying_safe)."
        call: hazard_attack(thirst, tier, sc + sc_bonus, weather_now, safe=lodged or watered or fed, supplied=supplied)
        set: {damage: damage + rolled.damage}
        next: hungry
      hungry:
        text: "**Starvation** attacks on {{ attack_sixths(starvation) }} in 6, [unless you foraged](#staying_safe)."
        call: hazard_attack(starvation, tier, sc + sc_bonus, forced=forced, safe=lodged or fed, supplied=supplied)
        set: {damage: damage + rolled.damage}
        next: done
      done: "**Mark the log.** The watch is over."
