sheets:
  screen:
    kind: screen
    panels: 4
    show:
      - title: The watch
        tagline: Weather, then the party, then the land
        show: [watch, scale, turn, minor_actions, full_turn_actions, rest_odds, search, search_odds]
      - title: Standard actions
        tagline: One each, every watch
        show: [actions, checks, check_odds, action_dice, trouble]
      - title: Weather and movement
        tagline: The sky sets the pace
        show: [skies, changing, seasons_and_climate, move, slowdowns, terrain, pace_grid, march_odds]
      - title: Hazards
        tagline: The land takes its turn every watch
        show: [attacks_note, weather_attacks, hit_odds, staying_safe, survival_class, gear]
