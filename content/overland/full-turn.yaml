# Actions that take the whole watch: Rest, Thorough Search and Adventure.
values:
  search_pair: 7        # what a pair counts as; each further matching die adds 1
  search_hindrance: 1   # added to the TN for each thing that slows the searchers

readings:
  search_sets:
    question: In a Thorough Search, which matching dice count?
    use: any
    options:
      any: Low dice can match as well as high.
      top: Only matches of the best die count.
    changes: chance(search(dice=4) >= search_pair)
    measure: Sets
    note: The figure is the chance of a set on four dice. The post names no face, so a pair of ones beats a six and a five.
  short_delves:
    question: Does a short Adventure use up the watch?
    use: whole_watch
    options:
      whole_watch: However short, it uses up the watch.
      roll: Roll a d6 over the hours spent to keep the action.
    changes: chance(adventure_spent(hours=2))
    measure: Spent
    note: The figure is for a two-hour delve. The post offers the roll as a house rule.

tables:
  full_turn_actions:
    title: Full-turn actions
    columns: {text: Action, ability: "-", effect: Effect}
    rows:
      rest:
        text: Rest
        ability: CON
        effect: Add {{ rest() }} + CON to SC this watch. Regain HP and spells.
        long: If you are kept awake, roll a d6. At or under the hours awake less your CON, the rest is lost.
      thorough_search:
        text: Thorough Search
        ability: INT
        effect: Check INT to find what is hidden in a {{ search_areas[inch] }} map square.
        long: Searchers pool their dice and keep the best. A pair counts as {{ search_pair }}, and each further match adds one.
      adventure:
        text: Adventure
        ability: –
        effect: Enter a dungeon or lair. {{ short_delves }}
        long: Arming beforehand, then binding wounds and sharing loot, fill whatever time the delve itself does not.

  search_areas:
    title: Search area
    columns: {text: Square, bonus: Bonus}
    rows:
      inch: {text: 1″, bonus: +0}
      half: {text: ½″, bonus: +1}
      quarter: {text: ¼″, bonus: +2}
    hidden: true

rolls:
  rest:
    title: SC from Rest
    inputs: {con: -3 to 3}
    result: d6 + con
    hidden: true
  rest_lost:
    title: Rest is lost
    inputs: {hours: 0 to 8, con: -3 to 3}
    result: hours > 0 and d6 <= hours - con
    hidden: true
  search:
    title: Thorough Search
    die: pooled d6s
    text: |
      **Pool** every searcher’s dice. Add the best INT to the best die.
      **A pair** counts as {{ search_pair }}, three alike as {{ search_pair + 1 }}, and so on. {{ search_sets }}
      **TN** is by concealment, {{ search_hindrance | signed }} for each terrain cost, for darkness and for extreme weather.
      **A smaller square:** {{ search_areas[half] }} gives {{ search_areas[half].bonus | signed }}; {{ search_areas[quarter] }}, {{ search_areas[quarter].bonus | signed }}.
    inputs: {ability: -3 to 3, dice: 1 to 12, area: [inch, half, quarter]}
    let:
      faces: (dice)d6
      alike: if search_sets == any then matches(faces) else count(faces, highest(faces))
    result: (if alike > 1 then search_pair + alike - 2 else highest(faces)) + ability + search_areas[area].bonus
    odds: false
  search_target:
    title: TN of a search
    inputs: {concealment: {range: 1 to 12, default: target}, costs: 0 to 4, sky: {range: 0 to 7, default: fair_sky}, dark: [false, true]}
    result: concealment + search_hindrance * (costs + dark + (skies[sky].grade == extreme))
    hidden: true
  adventure_spent:
    title: An Adventure uses up the watch
    inputs: {hours: {range: 0 to 8, default: 1}}
    result: if short_delves == roll then d6 <= hours else true
    hidden: true

procedures:
  full_turn:
    title: Take a full-turn action
    inputs: {ability: -3 to 3, dice: 1 to 12, hours: {range: 0 to 8, label: hours awake or inside}}
    state: {sc_bonus: 0, action_kept: false}
    steps:
      aim:
        text: "**Spend the whole watch.**"
        choose:
          rest: {text: Rest, to: sleep}
          search: {text: Thorough Search, to: searched}
          adventure: {text: Adventure, to: adventured}
      sleep:
        text: "**Is your sleep broken?** It is on a d6 at or under the hours awake, less CON."
        test: rest_lost(hours, con=ability)
        yes: sleepless
        no: rested
      rested:
        text: "**Recover,** and add {{ rest() }} + CON to your SC."
        set: {sc_bonus: rest(con=ability)}
      sleepless: "**The rest is lost.**"
      searched:
        text: "**Pool your dice** against each hidden thing’s TN."
        roll: search(ability, dice)
        die: "-"
      adventured:
        text: "**Play out the delve.** {{ short_delves }}"
        set: {action_kept: not adventure_spent(hours)}

grids:
  search_odds:
    title: Chance to find
    rows: {name: dice, label: Dice, range: 1 to 6}
    columns: {name: tn, label: "TN, less INT and any bonus", range: 4 to 8}
    value: chance(search() >= tn)
  rest_odds:
    title: Broken rest
    die: d6
    text: "**Lose the rest** on a roll at or under the hours awake, less CON."
    rows: {name: con, label: CON, range: -1 to 1}
    columns: {name: hours, label: hours awake, range: 1 to 5}
    value: chance(rest_lost())
