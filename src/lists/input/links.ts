import type { LinkStream } from "../../find/values/stream.js";
import { ListError } from "../error.js";

/** The links of a document, a batch for each chunk. If it fails, the links before the damage come first. */
export async function* readLinks<L>(
  name: string,
  chunks: AsyncIterable<string>,
  stream: LinkStream<L>,
  advice = "",
): AsyncGenerator<L[]> {
  try {
    for await (const chunk of chunks) {
      yield stream.write(chunk);
      if (stream.fault !== undefined) break;
    }
  } catch (error) {
    yield stream.end(true);
    throw error;
  }
  yield stream.end(false);
  if (stream.fault === undefined) return;
  const { code, line, column, message } = stream.fault;
  throw new ListError(code, `${name}:${line}:${column}: ${message}${code === "damaged" ? advice : ""}`);
}
