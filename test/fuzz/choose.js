/** One of `choices`, decided by the text alone, so that a failure replays. */
export function choose(text, choices) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  return choices[hash % choices.length];
}
