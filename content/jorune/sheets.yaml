sheets:
  screen:
    kind: screen
    panels: 4
    show:
      - title: The day
        tagline: Every move is a choice
        show: [day, checks, skills, speeds, load, burdens, animals, pushing_on]
      - title: Into the hex
        tagline: Every hex is a roll
        show: [travel_die, sign_rule, signs, encounters, mishaps, flora_and_fauna, local_events]
      - title: Landmarks, lost and found
        tagline: Roll in secret, and keep a straight face
        show: [exploration_die, features, stocking, get_lost, lost_odds, turned_keys, second_day, finding_the_way]
      - title: Camp and hunger
        tagline: What the night gives back
        show: [camp, campsites, better_camp, hunt, rationing, evening, exhaustion, slots]

  screen-players:
    kind: screen
    audience: players
    panels: 4
    show:
      - title: On the move
        tagline: Go from landmark to landmark
        show: [your_day, moves, speeds, travel_die, sign_rule, pushing_on, travel]
      - title: Landmarks
        tagline: Know the country, or lose your way
        show: [exploration_die, features, stocking, search_odds, being_lost, lost_odds, lost_chart]
      - title: What you carry
        tagline: Food, tools or treasure
        show: [checks, skills, slots, load, burdens, animals, exhaustion]
      - title: Camp and supper
        tagline: Keep a move for the evening
        show: [camp, campsites, better_camp, hunt, evening, rationing, rationing_odds]

  handout:
    kind: handout
    title: Rules for travelers
    panels: 1
    columns: 3
    show: [your_day, moves, speeds, pushing_on, being_lost, slots, load, burdens, animals, exhaustion, camp, campsites, hunt, rationing]

  flowcharts:
    kind: handout
    audience: gm
    title: Flowcharts
    panels: 6
    show:
      - {title: The day, show: [day.flowchart, speeds, load, moves, burdens]}
      - {title: Pushing on, show: [forced_march.flowchart, strain.flowchart, pushing_on, march_odds]}
      - {title: In the hex, show: [enter_hex.flowchart, explore.flowchart, sign_rule, features]}
      - {title: Lost and found, show: [get_lost.flowchart, get_found.flowchart]}
      - {title: Camp and supper, show: [make_camp.flowchart, supper.flowchart, better_camp]}
      - {title: Until dawn, show: [night.flowchart, campsites, exhaustion]}

  hexes:
    kind: handout
    title: Hexes
    show:
      - {title: Your own map, show: [hex_paper]}
      - {title: What you know so far, show: [lanternwood]}
      - {title: Going astray, show: [get_lost, turned_keys, second_day, which_key, lost_walk.map, finding_the_way]}

  log:
    kind: handout
    title: Logs
    show:
      - {title: The journey, tagline: For the referee’s eyes, show: [day_log]}
      - {title: What people carry, show: [inventory, second_inventory]}
      - {title: What animals carry, show: [saddlebags, panniers]}
      - {title: The region, show: [hex_key]}

  cards:
    kind: cards
    show:
      - {title: Moves, show: [moves, camp_card, pushing_on, your_day, travel_die.whole, exploration_die.whole]}
      - {title: Hardships, show: [slots.whole, load.whole, burdens, animals.whole, speeds.whole, exhaustion, rationing.whole, campsites.whole, being_lost]}

  almanac:
    kind: handout
    audience: gm
    title: Almanac
    show:
      - {title: A month on the trail, show: [travel_strips, dawn_strips]}
      - {title: The referee’s map, show: [lanternwood.map]}
      - {title: Life in the Lanternwood, show: [silent_bell, factions, common_features, encounters, signs, mishaps, flora_and_fauna, local_events]}
      - {title: Hex by hex, show: [lanternwood.key]}

  odds:
    kind: handout
    audience: gm
    title: The odds
    show:
      - {title: What the dice do, show: [drift_chart, lost_chart, lost_odds, travel, search_odds, hunger_chart, rationing_odds, march_odds]}
      - {title: "The post’s figures, checked", show: [claims]}
      - {title: Slips and choices, show: [errata, rulings]}
      - {title: Where the post is silent, show: [load_rulings, travel_rulings, lost_rulings, camp_rulings, additions]}

  zine:
    kind: zine
    show: []
    padding: hexes
    back: [travel_die, exploration_die, speeds, load, camp_card, finding_the_way]
    blurb: >
      The jungle looks the same in every direction, and your map may already be wrong. Learn the landmarks, count your
      rations, and try to reach the next tower before dark.
