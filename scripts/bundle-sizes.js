// What each import costs in a browser: bundled by esbuild, minified and gzipped.
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/**
 * In kB of 1,000 bytes. `lite` is under the export condition `urikit-lite`. Where a target is missed, CI holds the size to `held`.
 * `rule` is one of `urikit/crawl` that is bundled too.
 */
const BUNDLES = [
  { names: "{ parse }", entry: "urikit", full: { target: 50 }, lite: { target: 30, held: 38.1 } },
  { names: "{ findLinks }", entry: "urikit/links", full: { target: 25, held: 33.5 }, lite: { target: 25, held: 28.7 } },
  { names: "{ linkify }", entry: "urikit/links", full: { target: 25, held: 33.8 }, lite: { target: 25, held: 29 } },
  {
    names: "{ normalize }",
    entry: "urikit",
    rule: "dropTrackingParams",
    full: { target: 50, held: 50.5 },
    lite: { target: 45, held: 45.5 },
  },
  { names: "{ normalize }", entry: "urikit", rule: "forceHttps", full: { target: 50 } },
  { names: "*", entry: "urikit/url", full: { target: 30 }, lite: { target: 12, held: 12.4 } },
  { names: "*", entry: "urikit/uri-js", full: { target: 35 }, lite: { target: 16 } },
  { names: "{ parse, resolve }", entry: "urikit/rfc", full: { target: 6.2, held: 6.8 } },
  { names: "{ stripTracking }", entry: "urikit/web", full: { target: 3 } },
  { names: "{ joinPath }", entry: "urikit/web", full: { target: 2 } },
  { names: "{ getParam }", entry: "urikit", full: { target: 3 } },
  { names: "{ Seen }", entry: "urikit/lists", full: { target: 120 }, lite: {} },
  ...Object.entries({
    urikit: "setParam",
    "urikit/web": "origin sameOrigin sameSite safeRedirect classifyHost redact webUrl parseTarget setParams",
    "urikit/template": "expand",
    "urikit/curie": "expandCurie compactIri",
  }).flatMap(([entry, names]) => names.split(" ").map((name) => ({ names: `{ ${name} }`, entry, full: {}, lite: {} }))),
];

async function bytesOf({ names, entry, rule }, isLite) {
  const contents = `export ${names} from "${entry}";${rule ? `export { ${rule} } from "urikit/crawl";` : ""}`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL("..", import.meta.url)) },
    conditions: isLite ? ["urikit-lite"] : [],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length;
}

/** Packages that do a part of the same job, measured in the same way. */
const PEERS = {
  "{ linkify }": { names: "*", entry: "linkify-it" },
  "{ normalize }": { names: "{ default }", entry: "normalize-url" },
};

/** Each bundle under each condition that it has a target for. */
export const CASES = BUNDLES.flatMap((bundle) =>
  ["full", "lite"].flatMap((kind) => {
    const isLite = kind === "lite";
    const name = `${bundle.names} from ${bundle.entry}${bundle.rule ? ` with ${bundle.rule}` : ""}${isLite ? ", urikit-lite" : ""}`;
    const other = isLite ? undefined : PEERS[bundle.names];
    const peer = other && { name: other.entry, measure: () => bytesOf(other, false) };
    return bundle[kind] ? { name, ...bundle[kind], peer, measure: () => bytesOf(bundle, isLite) } : [];
  }),
);
