/** Of an odd number of values. */
function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median of each side's measurements. The sides take turns to go first, so that drift favours neither. */
export function alternate(rounds, measureOurs, measureTheirs) {
  const ours = [];
  const theirs = [];
  const turns = [() => ours.push(measureOurs()), () => theirs.push(measureTheirs())];
  for (let round = 0; round < rounds; round++) {
    for (const turn of turns) turn();
    turns.reverse();
  }
  return { ours: median(ours), theirs: median(theirs) };
}
