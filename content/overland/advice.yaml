# Advice for players. It is this book's own, and changes no rule.
notes:
  good_habits:
    title: Good habits
    text: |
      **Follow water.** Gathering it costs only a minor action.
      **Camp, then Rest.** Make Camp after your last move, and both bonuses guard the night.
      **Share the work.** One forages, one navigates, one keeps watch and one calls the halts.
      **Sit out storms.** They slow you, and exposure attacks at {{ attack_bonus(hazard=exposure, sky=storm) | signed }}.
  packing:
    title: What to pack
    text: |
      **Wear** cloth, boots and a wide hat, and carry a survival kit: {{ gear([cloth, boots, wide_hat, kit]) | signed }} against exposure, and {{ gear([cloth, boots, wide_hat, kit], thirst) | signed }} against the rest.
      **That cuts** a fair day’s damage from about {{ day_damage(nothing) | decimal(0) }} to {{ day_damage(equipped) | decimal(0) }}, in the gentlest land.
  worked_move:
    title: A move, worked out
    text: |
      **Speed 9″** covers {{ pace(speed=9) }}″ of map on a path: {{ pace(speed=9) * inch_miles }} miles. In forest that is {{ pace(speed=9, cost=terrain([difficult])) }}″, and in forest at night {{ pace(speed=9, dark=true, cost=terrain([difficult])) }}″.
