// A cache of what the rules do to each host. The answer may need the Public Suffix List, so the kernel asks TypeScript
// for it and keeps it in a table that all threads share. A slot holds a verdict (addresses.ts), and then the host.
import { HOST_SLOT_BYTES, HOST_SLOTS, HOST_TABLE } from "./addresses";
import { isEqual } from "./bytes";
import { hashOf } from "./table";

declare function askAbout(host: usize, length: u32): u32;

const NAME: usize = 4;
/** Stands in a slot in place of the verdict while a thread fills that slot. */
const TAKEN: u32 = 1;
const LENGTH_SHIFT = 24;
/** How many slots are tried. A host that finds none of them free is not cached, so TypeScript is asked each time. */
const PROBES: u32 = 8;

export function verdictOn(host: usize, length: u32): u32 {
  const hash = hashOf(host, length);
  for (let probe: u32 = 0; probe < PROBES && NAME + length <= usize(HOST_SLOT_BYTES); probe++) {
    const slot: usize = load<u32>(HOST_TABLE) + HOST_SLOT_BYTES * ((hash + probe) & (HOST_SLOTS - 1));
    const known = atomic.load<u32>(slot);
    if (known >> LENGTH_SHIFT === length && isEqual(slot + NAME, host, length)) return known;
    if (known !== 0 || atomic.cmpxchg<u32>(slot, 0, TAKEN) !== 0) continue;
    const verdict = askAbout(host, length) | (length << LENGTH_SHIFT);
    memory.copy(slot + NAME, host, length);
    atomic.store<u32>(slot, verdict);
    return verdict;
  }
  return askAbout(host, length);
}
