import type { Batch } from "../batch.js";
import { FIELDS, FLAGS, INVALID, KEYED } from "../batch-fields.js";
import { KeyWriter } from "../keys/key-writer.js";
import type { Row } from "../row.js";

/** What stands for an invalid identifier among keys. It is one line, and no URI has a space. Key files store it. */
export const invalidKeyOf = (url: string): string => `# invalid ${JSON.stringify(url)}`;

/** Gives each invalid identifier its text for a key, so that it is not taken for new when it was there before. */
export async function* withInvalidKeys(batches: AsyncIterable<Batch>): AsyncGenerator<Batch> {
  for await (const batch of batches) {
    const keys = new KeyWriter(batch);
    for (let index = 0; index < batch.count; index++) {
      if (!batch.has(index, INVALID)) continue;
      const { url, problem } = batch.rowAt(index) as Row;
      // Rows that could not be read may differ in what was lost.
      if (problem !== undefined || url === "") continue;
      (batch.table[FIELDS * index + FLAGS] as number) |= KEYED;
      keys.set(index, invalidKeyOf(url));
    }
    yield keys.finish();
  }
}
