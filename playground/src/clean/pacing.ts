/** Half a frame, so that a key that is pressed shows in the next. */
const SLICE_MS = 8;

/** Unlike a timer, a message is not delayed when nested, or in a tab that is hidden. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** The items, with breaks in which the page answers the user. It throws once they are no longer wanted. */
export async function* paced<T>(items: AsyncIterable<T> | Iterable<T>, signal: AbortSignal): AsyncGenerator<T> {
  let due = performance.now() + SLICE_MS;
  for await (const item of items) {
    yield item;
    if (performance.now() < due) continue;
    await nextTask();
    signal.throwIfAborted();
    due = performance.now() + SLICE_MS;
  }
}
