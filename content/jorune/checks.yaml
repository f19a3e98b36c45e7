# The one roll behind every rule.

values:
  target: 7
  fail: target - 1

rolls:
  check:
    inputs: {modifier: -10 to 8}
    result: 2d6 + modifier
    odds: false
    hidden: true

tables:
  skills:
    title: Survival skill
    columns: {text: Rank, bonus: Add}
    rows:
      untrained: {text: Untrained, bonus: -1}
      trained: {text: Trained, bonus: +0}
      skilled: {text: Skilled, bonus: +1}
      master: {text: Master, bonus: +2}
    note: Each kind of wilderness is its own skill. Nobody starts as a master.

grids:
  checks:
    title: Checks
    die: "{{ check() }}"
    text: "Add a stat or skill. **{{ target }} or more** passes."
    rows: {name: modifier, label: Add, range: -3 to 4}
    values:
      Fail: chance(check(modifier) < target)
      Pass: chance(check(modifier) >= target)
