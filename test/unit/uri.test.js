import { inspect } from "node:util";
import { parse, relativize } from "urikit";
import * as rfc from "urikit/rfc";
import { describe, expect, it } from "vitest";
import { errorOf, fieldsOf } from "../support/outcomes.js";

describe("Uri", () => {
  it.each([
    ["s://u:p@h:1/a?q#f", ["s", "u:p", "h", "1", "/a", "q", "f"]],
    ["s://@:?#", ["s", "", "", "", "", "", ""]],
    ["s:", ["s", null, null, null, "", null, null]],
    ["", [null, null, null, null, "", null, null]],
    ["//@[::1]", [null, "", "[::1]", null, "", null, null]],
    ["a#b?c", [null, null, null, null, "a", null, "b?c"]],
  ])("tells absent from empty in %j", (href, [scheme, userinfo, host, port, path, query, fragment]) => {
    expect(fieldsOf(rfc.parse(href))).toEqual({ href, scheme, userinfo, host, port, path, query, fragment });
  });

  it.each([
    ["", []],
    ["/", [""]],
    ["/a/b%2Fc/", ["a", "b/c", ""]],
    ["caf%C3%A9/%E9+", ["café", "%E9+"]],
  ])("decodes the segments of %j", (text, segments) => {
    expect(rfc.parse(text).segments).toEqual(segments);
  });

  it.each([
    ["http://h/?a=b+c%2B", "b c+"],
    ["mailto:x@h?a=b+c", "b+c"],
    ["http://h/?a", null],
  ])("decodes the parameter of %s", (text, value) => {
    expect(parse(text).params).toMatchObject([{ name: "a", value }]);
  });

  it("shows itself as text, as JSON and in the console", () => {
    const uri = parse("http://h/a");
    expect([`${uri}`, JSON.stringify(uri), uri.standard]).toEqual(["http://h/a", '"http://h/a"', "whatwg"]);
    expect(inspect(uri)).toMatch(/^Uri \{.*host: 'h'.*path: '\/a'/s);
  });

  it("is immutable", () => {
    const uri = parse("http://h/a");
    uri.with({ path: "/b" });
    expect(Reflect.set(uri, "path", "/b")).toBe(false);
    expect(uri.href).toBe("http://h/a");
  });

  it("keeps two lone surrogates apart when the tab between them goes", () => {
    // URL Standard §4.4: the input is a scalar value string before anything is removed from it.
    expect(parse("http://h/\uD83D\t\uDE00").path).toBe("/%EF%BF%BD%EF%BF%BD");
  });
});

describe("Uri.with", () => {
  it.each([
    ["whatwg", "http://h/a?q#f", { query: null, fragment: "", path: undefined }, "http://h/a#"],
    ["whatwg", "http://h/", { path: "a?b#c\\d%41" }, "http://h/a%3Fb%23c%5Cd%41"],
    ["whatwg", "http://h/", { userinfo: "a@b:c/d", port: 8080 }, "http://a%40b:c%2Fd@h:8080/"],
    ["whatwg", "http://h:443/", { scheme: "HTTPS", host: "É" }, "https://xn--9ca/"],
    ["rfc3986", "http://h/", { query: "é#%" }, "http://h/?%C3%A9%23%25"],
    ["rfc3987", "http://h/", { query: "é#%" }, "http://h/?é%23%25"],
    ["rfc3986", "s://h//a", { host: null }, "s:/.//a"],
    ["rfc3986", "s:a:b", { scheme: null }, "./a:b"],
  ])("under %s, edits %s with %j", (standard, text, changes, expected) => {
    expect(parse(text, { standard }).with(changes)).toMatchObject({ href: expected, standard });
  });

  it.each([
    ["http://h/a", { host: "other/x" }],
    ["http://h/a", { host: "u@other" }],
    ["http://h/a", { host: "other:1" }],
    ["http://h/a", { host: null }],
    ["http://h/a", { host: "" }],
    ["http://h/a", { port: 65536 }],
    ["http://h/a", { port: "1/" }],
    ["http://h/a", { scheme: "a:b" }],
    ["http://h/a", { scheme: null }],
    ["http://h/a", { hostname: "other" }],
    ["mailto:a@h", { port: 1 }],
    ["mailto:a@h", { host: "h" }],
    ["file:///a", { host: "C|" }],
  ])("refuses to edit %s with %j", (text, changes) => {
    expect(errorOf(() => parse(text).with(changes)).code).toBe("impossible-edit");
  });
});

describe("relativize", () => {
  it.each([
    ["http://h/a/b?q", ""],
    ["http://h/a/b?q#f", "#f"],
    ["http://h/a/b?r", "?r"],
    ["http://h/a/b", "b"],
    ["http://h/a/c:d", "./c:d"],
    ["http://h/c", "/c"],
    ["http://other/", "//other/"],
    ["https://h/a/b", "https://h/a/b"],
  ])("writes %s as %j", (target, expected) => {
    expect(relativize(target, "http://h/a/b?q")).toBe(expected);
    expect(rfc.relativize(target, "http://h/a/b?q")).toBe(expected);
  });
});
