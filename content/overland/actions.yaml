# Minor and standard actions. Force March is rolled in movement.yaml; the bonuses to SC are in survival.yaml.
values:
  overwatch_cut: 1/6    # off the chance of surprise
  lost_inches: 1
  rough_drift: 1/2      # the share of that drift in rough terrain

tables:
  minor_actions:
    title: Minor actions
    columns: {text: Action, effect: Effect}
    rows:
      break_camp:
        text: Break Camp
        effect: One person packs for a small group.
        long: Strike the tents, douse the fire and load up. The camp’s bonus to Survival Class ends once the party leaves.
      hot_meal:
        text: Hot Meal
        effect: Cook for a small group.
        long: Light a fire and put a pot on it. The rules attach no bonus, so any comfort is the referee’s to give.
      marching_order:
        text: Marching Order
        effect: Rearrange hirelings and animals.
        long: Bring the bearers to the middle, or send the mules to the rear. Only a real reshuffle costs the action.
      mark_map:
        text: Mark the Map
        effect: Return here with no search.
        long: Take bearings on a cave mouth, a ford or a cache, and you can walk straight back to it another day.
      gather_water:
        text: Gather Water
        effect: No thirst this watch. Needs a source.
        long: Fill your skins at a stream or lake and make the water safe. It protects the one who gathers it.
    note: Each takes about {{ minor_hours * 60 }} minutes and seldom needs a roll.

  actions:
    title: Standard actions
    wide: true
    columns: {text: Action, ability: Roll, effect: Effect, doubled: Doubles}
    rows:
      double_march:
        text: Double March
        ability: –
        effect: Move again. The only choice for hirelings and mounts.
        doubled: –
        long: No roll and no risk. Weather, darkness and terrain slow the second move just as they slow the first.
      force_march:
        text: Force March
        ability: STR
        effect: Move again at {{ march_dice }}d6 + STR inches of speed ({{ slow_march_dice }}d6 at {{ slow_speed }}″ or less).
        doubled: With bonus dice, {{ march_doubles | signed }}″ speed for all.
        long: Roll any bonus dice too, and keep the usual number. Starvation attacks you at {{ attack_bonus[hurried].add | signed }} this watch.
      forage:
        text: Forage
        ability: WIS
        effect: "On a success, one person has no thirst or starvation for a day."
        doubled: Feeds as many as the die + WIS.
        long: You gather as you walk, so the party loses no ground. The day is {{ day_watches }} watches.
      hide_tracks:
        text: Hide Tracks
        ability: WIS
        effect: Your result is the TN to follow the party.
        doubled: Just the usual {{ doubles_bonus | signed }}.
        long: Wade the stream, keep to bare rock, sweep the ashes away. Note the result for whoever comes after you.
      overwatch:
        text: Overwatch
        ability: DEX
        effect: "On a success, the party is surprised {{ overwatch_cut | out_of }} less often."
        doubled: Unless surprised, an extra first round.
        long: Scout ahead and on the flanks, or stand sentry if the party has halted. A second lookout adds nothing more.
      look_for_trouble:
        text: Look for Trouble
        ability: INT
        effect: Read your result on its table, or seek one hidden thing.
        doubled: Just the usual {{ doubles_bonus | signed }}.
        long: Cast about for lairs, ruins and strange spoor. You always find something; a low roll means that it finds you.
      navigation:
        text: Navigation
        ability: INT
        effect: "Map new land. If you fail, stray {{ lost_inches }}″ at random ({{ lost_inches * rough_drift }}″ if rough)."
        doubled: Add a feature to the map.
        long: Needed only where the party has no map. If you stray, the referee rolls the direction after the move.
      easy_does_it:
        text: Easy Does It
        ability: CHA
        effect: Add your result to your SC this watch; the others get {{ shelter[easy_company].add | signed }}.
        doubled: Just the usual {{ doubles_bonus | signed }}.
        long: Call frequent halts and keep everyone out of the wind. It cannot fail, and the party still makes its move.
      make_camp:
        text: Make Camp
        ability: INT
        effect: "On a success, all get {{ shelter[camp].add | signed }} SC until they move."
        doubled: "{{ shelter[fine_camp].add | signed }} SC instead."
        long: Find dry ground and build a shelter on it. The bonus lasts into later watches, so camp first and Rest after.
    note: A bonus to the whole party counts once, however many earn it. On a Force March, roll any bonus dice too and keep the best.

  trouble:
    title: Look for Trouble
    die: d6 + INT
    inputs: {ability: {range: -1 to 1, label: "INT, with one die"}}
    roll: action(ability)
    columns: {text: You find}
    rows:
      0-: {id: terrible, text: Terrible}
      1-2: {id: hostile, text: Bad or hostile}
      3-4: {id: neutral, text: Neutral}
      5-6: {id: helpful, text: Helpful}
      7+: {id: critical, text: Critically helpful}

  bearing:
    title: Direction of straying
    roll: d8
    odds: false
    rows: [North, North-east, East, South-east, South, South-west, West, North-west]
    columns: {text: Direction}
    note: This book’s own table. On hexes, roll a d6.

rolls:
  look_for_trouble:
    title: Look for Trouble, with bonus dice
    inputs: {ability: -3 to 3, dice: 1 to 3}
    result: trouble[action(ability, dice)]
    hidden: true
  forage:
    title: People fed by Forage
    inputs: {ability: -3 to 3, dice: 1 to 3}
    let: {tried: "check(ability=ability, dice=dice)"}
    result: if tried == doubled then max(1, tried.pips + ability) else if tried == success then 1 else 0
    hidden: true
  overwatch:
    title: Surprise prevented by Overwatch
    inputs: {ability: -3 to 3, dice: 1 to 3}
    result: if check(ability=ability, dice=dice) == failure then 0 else overwatch_cut
    hidden: true
  stray:
    title: Map inches lost by Navigation
    inputs: {ability: -3 to 3, dice: 1 to 3, rough: [false, true]}
    result: if check(ability=ability, dice=dice) != failure then 0 else lost_inches * (if rough then rough_drift else 1)
    hidden: true
  make_camp:
    title: SC from Make Camp
    inputs: {ability: -3 to 3, dice: 1 to 3}
    let: {tried: "check(ability=ability, dice=dice)"}
    result: if tried == doubled then shelter[fine_camp].add else if tried == success then shelter[camp].add else 0
    hidden: true

procedures:
  standard_action:
    title: Take a standard action
    inputs:
      ability: -3 to 3
      dice: 1 to 3
      speed: {range: 3 to 24, default: usual_speed}
      named: [true, false]
      rough: [false, true]
      sky: {range: 0 to 7, default: fair_sky}
      dark: [false, true]
      cost: 1 to 24
    state: {second_move: 0, map_inches: 0, people_fed: 0, sc_bonus: 0, tracking_tn: 0, inches_astray: 0, direction: 0}
    steps:
      march:
        text: "**Need to go further?** Hirelings and mounts can only Double March."
        choose:
          double: {text: Double March, to: double_march}
          force: {text: Force March, to: forced_march, when: named}
          other: {text: "No", to: live, when: named}
      double_march:
        text: "**Move** again."
        set: {second_move: speed, map_inches: &covered "move(max(0, second_move), sky, dark, cost)"}
      forced_march:
        text: "**Move** again at a rolled speed."
        set:
          second_move: force_march(strength=ability, bonus_dice=dice - 1, speed=speed, with_doubles=true)
          map_inches: *covered
      live:
        text: "**Need food or shelter?**"
        choose:
          forage: {text: Forage, to: foraged}
          easy: {text: Easy Does It, to: eased}
          camp: {text: Make Camp, to: camped}
          other: {text: "No", to: learn}
      foraged:
        text: "**Check WIS** for a day’s food and water."
        set: {people_fed: "forage(ability, dice)"}
      eased:
        text: "**Add** d6 + CHA to your SC; others {{ shelter[easy_company].add | signed }}."
        set: {sc_bonus: "action(ability, dice)"}
      camped:
        text: "**Check INT** for {{ shelter[camp].add | signed }} SC in camp."
        set: {sc_bonus: "make_camp(ability, dice)"}
      learn:
        text: "**Need to know the land?**"
        choose:
          navigate: {text: Navigation, to: navigated}
          look: {text: Look for Trouble, to: looked}
          other: {text: "No", to: guard}
      navigated:
        text: "**Check INT,** or stray."
        set:
          inches_astray: stray(ability, dice, rough)
          direction: if inches_astray > 0 then bearing().low else 0
      looked:
        text: "**Roll INT** for what you find."
        roll: look_for_trouble(ability, dice)
        die: "-"
      guard:
        text: "**Guard against enemies.**"
        choose:
          overwatch: {text: Overwatch, to: watched}
          hide: {text: Hide Tracks, to: hid}
      watched:
        text: "**Check DEX** to lessen surprise."
        roll: overwatch(ability, dice)
        die: "-"
      hid:
        text: "**Roll WIS** for the TN to follow you."
        set: {tracking_tn: "action(ability, dice)"}

notes:
  astray:
    title: Going astray
    die: d8
    text: "**After the move,** roll a direction: 1 is north, then clockwise."
    note: The die is this book’s own.

grids:
  trouble_odds:
    title: Trouble, by dice rolled
    rows:
      name: found
      label: Found
      options: {terrible: "{{ trouble[terrible] }}", hostile: "{{ trouble[hostile] }}", neutral: "{{ trouble[neutral] }}",
        helpful: "{{ trouble[helpful] }}", critical: "{{ trouble[critical] }}"}
    columns: {name: dice, label: "dice, with no INT modifier", range: 1 to 3}
    value: chance(look_for_trouble().id == found)
