/** Of an odd number of values. */
function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median of each of the named measurements. Their order is reversed in each round, so that drift favours none. */
export function takeTurns(rounds, measures) {
  const turns = Object.entries(measures).map(([name, measure]) => ({ name, measure, values: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const { measure, values } of turns) values.push(measure());
    turns.reverse();
  }
  return Object.fromEntries(turns.map(({ name, values }) => [name, median(values)]));
}

export function alternate(rounds, ours, theirs) {
  return takeTurns(rounds, { ours, theirs });
}
