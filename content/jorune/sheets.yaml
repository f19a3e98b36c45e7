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
        show: [travel_die, sign_rule, exploration_die, features, encounters, signs, mishaps, flora_and_fauna, local_events]
      - title: Lost and found
        tagline: Roll in secret, and keep a straight face
        show: [get_lost, second_day, turned_keys, finding_the_way, lost_odds]
      - title: Camp and hunger
        tagline: What the night gives back
        show: [camp, campsites, better_camp, hunt, rationing, exhaustion, slots]
