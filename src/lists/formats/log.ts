import { decode } from "../bytes.js";
import { ListError } from "../error.js";
import type { Input } from "../input/input.js";
import type { List, Open, OpenOptions } from "../list.js";
import { ACCESS_LINE, ALB_LINE, CRAWL_LINE, ELB_LINE, JSON_LINE, PREFIXED_LINE, W3C_LINE } from "./log-starts.js";

// Heritrix's manual, "Logs": crawl.log.
// biome-ignore format: a list
const CRAWL_NAMES = ["timestamp", "status", "size", "url", "hops", "via", "mime", "thread", "fetch-time", "digest", "source", "annotations"];

/** Opens the log if `text`, its first lines, shows which kind it is. Otherwise undefined. */
async function openKind(input: Input, options: OpenOptions, text: string): Promise<List | undefined> {
  const lines = text.split(/\r\n?|\n/);
  const has = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  if (has(W3C_LINE)) return (await import("./w3c-log.js")).openW3cLog(input, options, lines);
  if (text.trimStart().startsWith("{")) return (await import("./json-lines.js")).openJsonRecords(input, options);
  if (has(ALB_LINE) || has(ELB_LINE))
    return (await import("./balancer-log.js")).openBalancerLog(input, options, has(ALB_LINE) ? "alb" : "elb");
  if (has(JSON_LINE)) return (await import("./json-lines.js")).openJsonRecords(input, options, "json log");
  if (has(ACCESS_LINE) || text.trim() === "")
    return (await import("./combined-log.js")).openCombinedLog(input, options, has(PREFIXED_LINE));
  if (!has(CRAWL_LINE)) return undefined;
  return (await import("./fields.js")).openFields(input, options, { format: "crawl.log", names: CRAWL_NAMES });
}

/** The access logs of servers and load balancers, and Heritrix's crawl.log. */
export const openLog: Open = async (input, options) => {
  // The first lines are tried alone, so that rows flow as a slow pipe delivers them.
  for (const count of [1, 4, undefined]) {
    const list = await openKind(input, options, decode((await input.sample(count)).bytes));
    if (list !== undefined) return list;
  }
  input.throwIfFailed();
  const kinds = "Common, Combined, W3C, ALB, ELB or JSON access log, nor a crawl.log";
  const advice = 'for the links in any text use urikit extract, and for one URL on each line say `format: "lines"`';
  throw new ListError("unreadable", `${input.name}: this is not a ${kinds}; ${advice}`);
};
