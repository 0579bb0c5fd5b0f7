import { readFileSync } from "node:fs";
import { DRIVERS } from "./drivers.js";

const { exports } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
// These hold or slice a text that has been read already.
const READS_NOTHING =
  /UriError$| Uri(?:#(?:scheme|userinfo|host|port|path|query|fragment|definition|\w+(?:Start|End)))?$|#to[A-Z]/;

// These are async and read whole files: the fuzz targets of lists.js and the benchmark's `formats` suite drive them.
const READS_FILES = /^urikit\/(?:node |lists (?:readList|ListError))/;

/** The names of the functions in an export, each with the function where it has one: itself, and its members. */
function functionsIn(name, value) {
  const members = Object.entries(Object.getOwnPropertyDescriptors(value))
    .filter(([, member]) => typeof member.value === "function")
    .map(([key, member]) => [`${name}.${key}`, member.value]);
  if (typeof value !== "function") return members;
  const methods = Object.getOwnPropertyNames(value.prototype ?? {}).filter((key) => key !== "constructor");
  return [[name, value], ...members, ...methods.map((key) => [`${name}#${key}`, value])];
}

/** The public functions that have no driver under any of their names. */
export async function undriven() {
  const driven = new Set(DRIVERS.map(({ name }) => name));
  const namesOf = new Map();
  for (const entry of Object.keys(exports).filter((path) => !path.endsWith(".json"))) {
    const specifier = `urikit${entry.slice(1)}`;
    for (const [exported, value] of Object.entries(await import(specifier))) {
      for (const [name, owner] of functionsIn(`${specifier} ${exported}`, value)) {
        const key = name.includes("#") ? name.split(" ")[1] : owner;
        if (!READS_NOTHING.test(name) && !READS_FILES.test(name)) namesOf.set(key, [...(namesOf.get(key) ?? []), name]);
      }
    }
  }
  return [...namesOf.values()].filter((names) => !names.some((name) => driven.has(name))).flat();
}
