# What the rules come to over a day and a season. The outfits are this book's own examples.
rolls:
  outfit_sc:
    title: SC in a sample outfit
    inputs:
      outfit: &outfits [nothing, dressed, equipped, oilskins, camped]
      hazard: [exposure, thirst, starvation]
      sky: {range: 0 to 7, default: 2}
    let:
      worn: >
        if outfit == nothing then 0
        else if outfit == dressed then gear([cloth, boots, wide_hat], hazard, sky)
        else if outfit == equipped then gear([cloth, boots, wide_hat, kit], hazard, sky)
        else if outfit == oilskins then gear([cloth, boots, wide_hat, kit, parka], hazard, sky)
        else gear([cloth, boots, wide_hat, kit, tent], hazard, sky, stationary=true) + shelter([camp])
    result: survival_class(bonus=worn)
    hidden: true
  day_damage:
    title: Mean damage in a day
    inputs: {outfit: *outfits, sky: {range: 0 to 7, default: 2}, tier: 1 to 4}
    result: >
      day_watches * (average(exposure(tier, outfit_sc(outfit, exposure, sky), sky))
      + average(thirst(tier, outfit_sc(outfit, thirst, sky), sky))
      + average(starvation(tier, outfit_sc(outfit, starvation, sky))))
    hidden: true
