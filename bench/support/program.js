// A program that runs one job through urikit/node or urikit/lists: node program.js ENTRY JOB FILE
import { createReadStream } from "node:fs";

const [entry, job, file] = process.argv.slice(2);
const jobs = await import(`urikit/${entry}`);
const { crawl } = await import("urikit/crawl");

const rules = job === "report" ? {} : { rules: crawl };
const options = { ...rules, ...{ count: { by: "site" }, filter: { public: true } }[job] };
const open = () => (entry === "node" ? file : jobs.readList(createReadStream(file), { name: file }));
const inputs = { diff: () => [open(), open()], join: () => [[open(), open()]] }[job]?.() ?? [open()];

if (entry === "node") await jobs[job](...inputs, "/dev/null", options);
else {
  const results = await jobs[job](...inputs, options);
  if (Symbol.asyncIterator in results) for await (const _ of results);
}
