import { tryParse } from "urikit";
import { expect, it } from "vitest";
import { missesOf } from "../support/outcomes.js";
import { describeShared, readWpt } from "../support/shared.js";

const ATTRIBUTES = ["href", "protocol", "username", "password", "hostname", "port", "pathname", "search", "hash"];

/** The components as the URL class shows them (URL Standard §6.1), in the order of ATTRIBUTES. */
function attributesOf({ href, scheme, userinfo, host, port, path, query, fragment }) {
  const [username, password = ""] = (userinfo ?? "").split(":");
  const search = query ? `?${query}` : "";
  const hash = fragment ? `#${fragment}` : "";
  return [href, `${scheme}:`, username, password, host ?? "", port ?? "", path, search, hash];
}

describeShared("web-platform-tests", () => {
  it.each([
    ["urltestdata.json", 891],
    ["urltestdata-javascript-only.json", 1],
  ])("parses %s (%i cases)", (file, count) => {
    const cases = readWpt(file);
    const actual = ({ input, base }) => {
      const uri = tryParse(input, { base: base ?? undefined });
      return uri && attributesOf(uri);
    };
    const expected = (record) => (record.failure ? null : ATTRIBUTES.map((name) => record[name]));
    expect(cases).toHaveLength(count);
    expect(missesOf(cases, actual, expected)).toEqual([]);
  });

  it.each([
    ["toascii.json", 87],
    ["IdnaTestV2.json", 2670],
    ["IdnaTestV2-removed.json", 20],
  ])("reads the hosts of %s (%i cases)", (file, count) => {
    // An empty host cannot be written in this URL: "x" would become the host.
    const cases = readWpt(file).filter(({ input }) => input !== "");
    const actual = ({ input }) => tryParse(`https://${input}/x`)?.href ?? null;
    const expected = ({ output }) => (output === null ? null : `https://${output}/x`);
    expect(cases).toHaveLength(count);
    expect(missesOf(cases, actual, expected)).toEqual([]);
  });
});
