# The weather chart, how it changes, and the optional Seasons and Climate rules.
# Give season=winter or season=summer to use Seasons, and climate=-1 or climate=1 to use Climate.
values:
  change_chance: 1      # in 6, each watch
  heat: 0               # the two ends of the chart
  storm: 7
  fair_sky: skies[sunny].low    # the weather, unless you say otherwise
  climate_shift: 1
  season_days: 90       # this book's own figure, for the odds

readings:
  seasons:
    question: In winter and summer, how do the two kept dice give one result?
    use: median
    options:
      median: Read any other pair by the middle die, as usual.
      mean_away: Average any other pair, rounding down in winter and up in summer.
      mean_toward: Average any other pair, rounding up in winter and down in summer.
      outer: Of any other pair, read the higher in winter and the lower in summer.
    changes: season_days * chance(skies[long_run(weather(season=winter))].wet)
    measure: Days
    format: decimal(1)
    note: The figure is wet days in a winter. The post says which dice to keep, and what a double six or double one means, but not how to read any other pair.
  held_die:
    question: No die shows {{ heat }} or {{ storm }}. What is held after extreme weather?
    use: clamp
    options:
      clamp: After a storm hold a six; after a heat wave, a one.
      inner: After a storm hold a five; after a heat wave, a two.
      fresh: After extreme weather, roll all three dice afresh.
      literal: After extreme weather, hold its number as if a die showed it.
    changes: season_days * chance(long_run(weather(season=winter)) == storm)
    measure: Days
    format: decimal(1)
    note: The figure is stormy days in a winter.

tables:
  skies:
    title: Weather
    die: middle of 3d6
    inputs: {season: {options: {mild: Mild, winter: Winter, summer: Summer}, label: "season, for a fresh roll"}}
    roll: fresh_sky(season)
    columns: {text: Sky, grade: "-", wet: "-"}
    rows:
      0: {id: heat_wave, text: "**Heat Wave**", grade: extreme, wet: no}
      1: {id: dry_and_hot, text: "**Dry & Hot**", grade: inclement, wet: no}
      2-3: {id: sunny, text: "**Sunny**", grade: fair, wet: no}
      4: {id: cloudy, text: "**Cloudy**", grade: fair, wet: no}
      5-6: {id: rainy, text: "**Rainy**", grade: inclement, wet: yes}
      7: {id: stormy, text: "**Stormy**", grade: extreme, wet: yes}
    text: Dry & Hot and Rainy are **inclement.** Heat Wave and Stormy are **extreme.**

rolls:
  next_sky:
    title: One die held and two rolled
    inputs: {season: [mild, winter, summer], held: {range: 0 to 7, default: 3}}
    let:
      faces: "[held, 2d6]"
      middle: median(faces)
      far: if season == winter then highest(faces) else lowest(faces)
      mean: (middle + far) / 2
    result: >
      if season == mild then middle
      else if season == winter and middle >= 6 then storm
      else if season == summer and middle <= 1 then heat
      else if seasons == median then middle
      else if seasons == outer then far
      else if (seasons == mean_toward) == (season == winter) then ceil(mean)
      else floor(mean)
    hidden: true
  fresh_sky:
    title: Fresh weather
    inputs: {season: [mild, winter, summer]}
    result: next_sky(season, held=d6)
    hidden: true
  changed_sky:
    title: A change in the weather
    inputs: {season: [mild, winter, summer], sky: {range: 0 to 7, default: fair_sky}}
    result: >
      if (sky != heat and sky != storm) or held_die == literal then next_sky(season, held=sky)
      else if held_die == fresh then fresh_sky(season)
      else if held_die == inner then next_sky(season, held=clamp(sky, 2, 5))
      else next_sky(season, held=clamp(sky, 1, 6))
    hidden: true
  in_climate:
    title: Weather shifted by climate
    inputs: {sky: 0 to 7, climate: -1 to 1}
    result: clamp(sky + climate * climate_shift, heat, storm)
    hidden: true

chains:
  weather:
    title: Weather in the long run
    inputs: {season: [mild, winter, summer], climate: -1 to 1}
    start: fresh_sky(season)
    next: if d6 <= change_chance then changed_sky(season, sky=now) else now
    result: in_climate(now, climate)
    hidden: true

procedures:
  weather_check:
    title: Roll the weather
    inputs:
      sky: {range: 0 to 7, default: fair_sky, label: last weather}
      season: [mild, winter, summer]
      climate: -1 to 1
      known: [true, false]
    state: {unshifted: sky, weather_now: "in_climate(sky, climate)"}
    steps:
      recall:
        text: "**Is the last weather known?**"
        test: known
        yes: change
        no: afresh
      change:
        text: "**Does it change?**"
        test: d6 <= change_chance
        yes: shift
        no: read
      shift:
        text: "**Hold** a die at the last number and roll two more."
        set: {unshifted: "changed_sky(season, sky)"}
        next: middle
      afresh:
        text: "**Roll** three dice."
        set: {unshifted: fresh_sky(season)}
        next: middle
      middle:
        text: "**Take the middle die,** then apply any season or climate."
        set: {weather_now: "in_climate(unshifted, climate)"}
        next: read
      read:
        text: "**Read** [the chart](#skies)."
        roll: skies[weather_now]

notes:
  changing:
    title: Each watch
    die: d6
    text: |
      **Change** comes on {{ change_chance }} in 6. Hold one die at the last number, roll two more, and read the middle die.
      **At the start,** roll all three.
  seasons_and_climate:
    title: Seasons and climate
    text: |
      **Winter:** keep the top two dice; two sixes are Stormy. **Summer:** keep the bottom two; two ones are a Heat Wave. {{ seasons }}
      **Climate:** shift every result {{ climate_shift }} up or down, but hold the unshifted die.
    note: Both are optional. {{ held_die }}
