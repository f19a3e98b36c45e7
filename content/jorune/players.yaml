# The players' side of the rules: what they may do, in their own terms. Each `long` is for its card.

tables:
  moves:
    title: Spend a move
    columns: {range: Move, text: Result}
    rows:
      travel:
        text: Enter the next hex and roll the travel die.
        long: You see any landmark that you already know. Plan routes from one to the next, since they are how you learn that you are lost.
      explore:
        text: Find the hex’s landmark, or else roll the exploration die.
        long: The die gives a discovery on {{ exploration_die[discovery].low }} or more. Features come in a fixed order, until the hex is fully explored.
      hunt:
        text: Check survival for food, and roll the travel die.
        long: >
          A total of {{ hunt[half].range }} feeds half of you, and {{ hunt[all].range }} feeds you all.
          Lush land adds {{ lands[lush].add | signed }}, and barren land {{ lands[barren].add | signed }}.
      better_camp:
        text: A new player rolls for a campsite.
        long: Use that character’s own survival skill, and keep the {{ if retries == best then "better" else "new" }} site. Repeat while you have moves and someone who has not tried.

notes:
  your_day:
    title: Your day
    text: |
      **A check** is {{ check() }} plus a stat or skill, and passes on {{ target }} or more.
      **Name a route,** then spend your moves one by one.
      **Make camp** at any time, for free. Spare moves can still explore or hunt.
      **Eat** a ration each. If you are encumbered, check stamina.
      **At dawn,** roll grit and try to shake off exhaustion.

  being_lost:
    title: Being lost
    text: |
      **Each dawn** the referee checks your best survival in secret. If it fails, your map may be wrong.
      **You find out** when a landmark is not where it should be, or on a better morning.
      **To get found,** reach a landmark that you know, or explore for a feature that you remember.

  camp_card:
    title: Make camp
    hidden: true
    die: "{{ check() }}"
    text: |
      Costs no move. Add the best survival, and {{ inclement | signed }} in inclement weather.
      **{{ camp[uncomfortable].range }}** uncomfortable
      **{{ camp[suitable].range }}** suitable
      **{{ camp[excellent].range }}** comfortable or hidden, as you choose
      Spare moves can still explore, hunt or find a better site.
