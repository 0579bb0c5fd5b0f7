function stalled(): never {
  throw new Error("urikit stopped before it had finished");
}

/**
 * Runs a thread's work as a top-level `await` would, which the command's CommonJS bundle cannot have. Work that fails or
 * never settles is an uncaught error, whatever --unhandled-rejections says.
 */
export function runToEnd(work: () => Promise<void>): void {
  process.once("beforeExit", stalled);
  work().then(
    () => process.off("beforeExit", stalled),
    (error: unknown) =>
      process.nextTick(() => {
        throw error;
      }),
  );
}
