// What to change where a text cannot be read, or a row is invalid. Each remedy is tried before it is offered.
import { keyOf } from "urikit/lists";
import { sampleOf } from "./guess.js";
import type { Job } from "./job.js";

const COUNT_AS_HTTPS = "choose “count as https” under “Bare domains in rows”";

/** The reason for an invalid URL, in place of the library's if a setting would make it valid. */
export function reasonFor(url: string, message: string, { defaultScheme }: Job): string {
  const isBare = defaultScheme === undefined && keyOf(url) === null && keyOf(url, { defaultScheme: "https" }) !== null;
  return isBare ? `it has no scheme; to take it for a URL, ${COUNT_AS_HTTPS}` : message;
}

/** For a text that the library has refused. */
export async function remediesFor(job: Job): Promise<string[]> {
  const { reading, column } = job;
  const format = reading === "prose" ? "lines" : reading;
  const reads = async (...[other, plan]: Parameters<typeof sampleOf>): Promise<boolean> =>
    (await sampleOf(other, plan)).reading !== undefined;
  // The fault lies further on, where no setting helps.
  if (await reads(job, { format, column })) return [];
  if (column !== undefined && (await reads(job, { format }))) return ["It can be read if you clear “Column”."];
  if (reading !== undefined && (await reads(job, { column })))
    return ["It can be read if you choose “what it looks like” under “Read as”."];
  if (await reads({ ...job, defaultScheme: "https" }, { format, column }))
    return [`It can be read if you ${COUNT_AS_HTTPS}.`];
  const isText = await reads(job, { format: "lines" });
  return isText ? ["To take only the links that stand in its text, choose “prose” under “Read as”."] : [];
}
