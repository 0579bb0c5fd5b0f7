import { readList } from "urikit/lists";

/** What reading gives: the rows, the codes of the notes, and the `ListError` that ended it, if one did. */
export async function read(source, options) {
  const [rows, notes] = [[], []];
  try {
    for await (const row of readList(source, { ...options, onNote: ({ code }) => notes.push(code) })) rows.push(row);
    return { rows, notes, error: null };
  } catch (error) {
    if (error.name !== "ListError") throw error;
    return { rows, notes, error };
  }
}

export const urlsOf = ({ rows }) => rows.map(({ url }) => url);

/** All that a reading shows, as plain data. */
export const outcomeOf = ({ rows, notes, error }) => ({
  rows: rows.map((row) => ({ ...row })),
  notes,
  error: error?.code,
});

export function* inPieces(content, size) {
  const bytes = Buffer.from(content);
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}
