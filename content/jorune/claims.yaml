# What the post says, held against the rules. If you change a rule, change or remove the claims that rest on it.

claims:
  lowest_modifier:
    text: The worst modifier to a check.
    source: Introduction
    value: skills[untrained].bonus
    says: -1
  highest_modifier:
    text: The best modifier to a check.
    source: Introduction
    value: skills[master].bonus
    says: 2
    note: Both hold for a stat or skill alone. Weather, land and rations take totals further.
  good_chance:
    text: Exploring is very likely to find something.
    source: Exploring a Hex
    value: chance(exploration_die() == discovery) >= 1/2
    says: true
    note: Read as even odds or better. It is {{ chance(exploration_die() == discovery) }}, and certain for an unfound landmark.
  often_lost:
    text: Parties get lost often.
    source: Getting Lost
    value: chance(repeat(5, check(skills[skilled].bonus) < target) > 0) > 1/2
    says: true
    note: Even a skilled guide fails within five days on {{ chance(repeat(5, check(skills[skilled].bonus) < target) > 0) | percent(1) }} of trips.
  no_ill_effect:
    text: The chance that getting lost does no harm.
    source: Getting Lost
    value: chance(lost_drift(speeds[foot].moves) == 0)
    says: 1 in 6
    under: {veer: move}
  six_is_northwest:
    text: A party heading north goes this way on a 6.
    source: Getting Lost
    value: compass()
    dice: [6]
    says: NW
  rationing_spreads:
    text: Sharing rations spreads the harm.
    source: Starvation & Dehydration
    value: average(short_rations(0, two)) / rationing[two].people < average(short_rations(0, alone))
    says: true
    note: Each person risks less, but the party as a whole usually risks more.
  walking_pace:
    text: Moves a day, on foot with a light load.
    source: Example
    value: pace(foot, unencumbered)
    says: 5
  gate_hex:
    text: The hex of the Great Gate, where the planned route ends.
    source: Example
    value: walk(walk(hex("0610"), 2, 3), 1)
    says: "0909"
    erratum: {correct: "0908", note: "A slip of the pen: the same paragraph goes on to use the right number."}
  planned_hexes:
    text: Hexes from the start to the Gate.
    source: Example
    value: distance(hex("0610"), hex("0908"))
    says: 4
  lost_on_five:
    text: A skilled guide’s total of 5 gets the party lost.
    source: Example
    value: let total = check(skills[skilled].bonus) in total == 5 and total < target
    dice: [1, 3]
    says: true
  first_move:
    text: The first move reaches the fens.
    source: Example
    value: example_walk(moves=1)
    says: "0710"
  second_move:
    text: The second move goes wrong, to the north.
    source: Example
    value: example_walk(wrong_move(example_hexes), d6, 2)
    dice: [2, 1]
    says: "0709"
    under: {veer: move}
  third_move:
    text: The third move carries straight on.
    source: Example
    value: example_walk(moves=3)
    says: "0708"
  fourth_move:
    text: The last move, meant as north, goes northwest.
    source: Example
    value: example_walk()
    says: "0607"
  move_left:
    text: Moves left when they miss the Gate.
    source: Example
    value: pace(foot, unencumbered) - example_hexes
    says: 1
  within_three:
    text: They must be within three hexes of the fens.
    source: Example
    value: chance(example_guess() <= 3) == 1
    says: true
    note: They are in fact {{ distance(hex("0710"), example_walk()) }} hexes away.
  within_two:
    text: They may well be within two.
    source: Example
    value: chance(example_guess() <= 2) > 1/3
    says: true
    note: So they are after {{ chance(example_guess() <= 2) | fraction }} of the errors that they could have made.
  next_morning:
    text: The skilled guide’s chance next morning.
    source: Example
    value: chance(check(skills[skilled].bonus) >= target)
    says: 72%
  first_hex_south:
    text: The first hex south on the second day.
    source: Example
    value: walk(example_walk(), 4)
    says: "0610"
    erratum: {correct: "0608", note: "The next step south is given as 0609, which bears this out."}
  second_hex_south:
    text: The second hex south, with the familiar copse.
    source: Example
    value: walk(example_walk(), 4, 2)
    says: "0609"
  back_at_the_fens:
    text: One move southeast regains the fens.
    source: Example
    value: walk(walk(example_walk(), 4, 2), 3)
    says: "0710"
  last_move:
    text: After two searches, that is the day’s last move.
    source: Example
    value: distance(example_walk(), hex("0609")) + 2 + distance(hex("0609"), hex("0710")) == pace(foot, unencumbered)
    says: true
