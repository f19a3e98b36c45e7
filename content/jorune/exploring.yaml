# What a hex holds, and how the party finds it.

values:
  fewest_features: 2
  most_features: 3
  close_landmarks: 3   # in hard country, a landmark in one hex of this many...
  far_landmarks: 4     # ...or of this many

tables:
  exploration_die:
    title: Exploration die
    text: "**One move** searches a hex. An unfound landmark turns up with no roll. Otherwise:"
    roll: d6
    rows:
      1: {id: encounter, text: "**Encounter**"}
      2: {id: sign, text: "**Sign** of what is near"}
      3: {id: flora_or_fauna, text: "**Flora or fauna**"}
      4-6: {id: discovery, text: "**Discovery**"}

notes:
  features:
    title: Discoveries
    text: |
      **In order:** the landmark first, then each feature, plainest first.
      **None left:** say that the hex is fully explored, and mark the map.
      **Known or obvious** landmarks are seen on entering, with no roll.

  stocking:
    title: What a hex holds
    text: |
      **Most hexes:** {{ fewest_features }}–{{ most_features }} features.
      **Easy country:** {{ easy_miles }}-mile hexes, each with a landmark.
      **Hard country:** {{ hardest_miles }}–{{ hard_miles }} miles, and a landmark every {{ close_landmarks }}–{{ far_landmarks }} hexes.

rolls:
  # The average number of searches until the referee says "fully explored". A landmark counts as a feature.
  searches:
    inputs: {features: {range: 1 to 6, default: 2}, landmark: [false, true]}
    result: landmark + (features - landmark + 1) / chance(exploration_die() == discovery)
    hidden: true

procedures:
  explore:
    title: Exploring a hex
    inputs:
      after_sign: {options: [false, true], label: a sign waiting}
      has_landmark: {options: [false, true], label: a landmark unfound}
      features: {range: 0 to 3, default: 2, label: features left}
    state: {warned: after_sign}
    steps:
      look:
        text: "**Check the key.** Is a landmark still unfound?"
        choose:
          unfound: {text: "Yes", to: landmark}
          none: {text: "No", to: roll}
        default: if has_landmark then unfound else none
      roll:
        text: "**Roll** the exploration die."
        roll: exploration_die()
        set: {warned: "sign_waits(rolled.id, after_sign)"}
        go: {encounter: danger, sign: traces, flora_or_fauna: flora_or_fauna, discovery: layers}
      danger: {text: "**Is a sign** waiting?", test: after_sign, yes: foretold, no: encounter}
      traces: {text: "**Is a sign** waiting?", test: after_sign, yes: foretold, no: sign}
      layers:
        text: "**Is any feature** left?"
        choose:
          some: {text: "Yes", to: feature}
          none: {text: "No", to: explored}
        default: if features > 0 then some else none
      landmark: "**Reveal** the landmark."
      encounter: {text: "**Encounter.**", roll: encounters()}
      foretold: "**Meet** what left the sign."
      sign: {text: "**Sign.** Note it.", roll: signs()}
      flora_or_fauna: {text: "**Flora or fauna.**", roll: flora_and_fauna()}
      feature: "**Reveal** the next feature."
      explored: "**Fully explored.** Mark the map."
