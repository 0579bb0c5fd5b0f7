import type { Batch } from "../lists/batch.js";
import type { Keyer } from "../lists/keys/keyer.js";
import type { Kernel } from "./kernel/kernel.js";

/** Keys batches on this thread: the kernel takes the rows that it can, and the keyer the rest. */
export function keyingWith(keyer: Keyer, kernel: Kernel | undefined): (batch: Batch) => Batch {
  const { trigger } = keyer;
  if (trigger === undefined || kernel === undefined) return (batch) => keyer.keyBatch(batch);
  kernel.setTrigger(trigger);
  return (batch) => {
    kernel.sieve(batch);
    return keyer.keyBatch(batch);
  };
}
