import { FIELDS } from "../../../lists/batch-fields";

export const ROW_BYTES: u32 = 4 * FIELDS;

export function get(row: usize, field: i32): u32 {
  return load<u32>(row + 4 * field);
}

export function set(row: usize, field: i32, value: u32): void {
  store<u32>(row + 4 * field, value);
}

/** Copies whole vectors, and so up to 15 bytes too many. For a short run that beats `memory.copy`. */
export function copy(to: usize, from: usize, length: u32): void {
  for (let done: u32 = 0; done < length; done += 16) v128.store(to + done, v128.load(from + done));
}
