/** Nanoseconds per input, over as many whole passes as fill the given time. */
export function timePasses(run, inputs, milliseconds) {
  const start = performance.now();
  let passes = 0;
  let elapsed;
  do {
    pass(run, inputs);
    passes++;
    elapsed = performance.now() - start;
  } while (elapsed < milliseconds);
  return (elapsed * 1e6) / (passes * inputs.length);
}

function pass(run, inputs) {
  for (let index = 0; index < inputs.length; index++) run(inputs[index]);
}
