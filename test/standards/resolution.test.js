import { resolve } from "urikit";
import { describe, expect, it } from "vitest";

// A reference and its target, then RFC 2396's target if that differs. A target with no scheme is on "http://a".
// biome-ignore format: a table
const EXAMPLES = [
  ["g:h", "g:h"], ["g", "/b/c/g"], ["./g", "/b/c/g"], ["g/", "/b/c/g/"], ["/g", "/g"], ["//g", "http://g"],
  ["?y", "/b/c/d;p?y", "/b/c/?y"], ["g?y", "/b/c/g?y"], ["g?y/./x", "/b/c/g?y/./x"], ["#s", "/b/c/d;p?q#s"],
  ["g#s", "/b/c/g#s"], ["g#s/./x", "/b/c/g#s/./x"], ["g?y#s", "/b/c/g?y#s"], [";x", "/b/c/d;x", "/b/c/;x"],
  ["g;x", "/b/c/g;x"], ["g;x?y#s", "/b/c/g;x?y#s"], [".", "/b/c/"], ["./", "/b/c/"], ["..", "/b/"], ["../", "/b/"],
  ["../g", "/b/g"], ["../..", "/"], ["../../", "/"], ["../../g", "/g"], ["", "/b/c/d;p?q#f", "/b/c/d;p?q"],
  ["../../../g", "/../g"], ["../../../../g", "/../../g"], ["/./g", "/./g"], ["/../g", "/../g"], ["g.", "/b/c/g."],
  [".g", "/b/c/.g"], ["g..", "/b/c/g.."], ["..g", "/b/c/..g"], ["./../g", "/b/g"], ["./g/.", "/b/c/g/"],
  ["g/./h", "/b/c/g/h"], ["g/../h", "/b/c/h"], ["g;x=1/./y", "/b/c/g;x=1/./y", "/b/c/g;x=1/y"],
  ["g;x=1/../y", "/b/c/g;x=1/../y", "/b/c/y"], ["g?y/../x", "/b/c/g?y/../x"], ["g#s/../x", "/b/c/g#s/../x"],
];

const onA = (target) => (target.startsWith("/") ? `http://a${target}` : target);
const BASE = "http://a/b/c/d;p?q#f";

describe.each(["rfc1738", "http-rfc2068"])("%s resolves as RFC 1808 §5", (standard) => {
  it.each(EXAMPLES)("%j", (reference, target) => {
    expect(resolve(reference, BASE, { standard })).toBe(onA(target));
  });
});

describe.each(["rfc2396", "xlink", "html4"])("%s resolves as RFC 2396 Appendix C", (standard) => {
  it.each([...EXAMPLES, ["http:g", "http:g"]].map((row) => [row[0], row.at(-1)]))("%j", (reference, target) => {
    expect(resolve(reference, BASE, { standard })).toBe(onA(target));
  });
});

describe.each(["rfc3986", "leiri", "xml-system-id", "x509"])("%s resolves as RFC 3986 §5.4", (standard) => {
  it.each([
    ["?y", "/b/c/d;p?y"],
    [";x", "/b/c/;x"],
    ["../../../g", "/g"],
  ])("%j", (reference, path) => {
    expect(resolve(reference, "http://a.example/b/c/d;p?q", { standard })).toBe(`http://a.example${path}`);
  });
});
