import { registrableDomain, surt } from "urikit/crawl";
import { describe, expect, it } from "vitest";
import { describeShared, readLines } from "../support/shared.js";

const TOKEN = "0123456789ABCDEF".repeat(2);

describe("surt gives the keys of the web archives", () => {
  it.each([
    ["https://www.Example.org:443/A/b?z=1&a=2", "org,example)/a/b?a=2&z=1"],
    ["http://u:p@www2.example.org.:8080/a/?#x", "org,example:8080)/a"],
    ["http://www.www.example.org", "org,example,www)/"],
    ["http://192.0.2.1/", "1,2,0,192)/"],
    ["http://[2001:db8::1]/", "2001:db8::1)/"],
    ["http://bücher.example/é é", "example,xn--bcher-kva)/%c3%a9%20%c3%a9"],
    ["http://example.org/%252541%23%/%2f//b", "org,example)/a%23%25/b"],
    ["http://example.org/a//%252e%252e/b", "org,example)/a/b"],
    ["http://example.org/?a=2&a-b=1&a=1&a&c=x%26b", "org,example)/?a&a=1&a=2&a-b=1&b&c=x"],
    [`http://example.org/?PHPSESSID=${TOKEN}&a=1`, "org,example)/?a=1"],
    [`http://example.org/?a=1&sid=${TOKEN}`, "org,example)/?&a=1"],
    ["http://example.org/?CFID=1&CFTOKEN=2", "org,example)/"],
    ["http://example.org/?cfid=1&cftoken=2&xcfid=3&cftoken=4&y", "org,example)/?cfid=1&cftoken=2&xy"],
    ["http://example.org/?cfid=1&cftoken=cfid=2&cftoken=3", "org,example)/?cftoken=3"],
    ["http://example.org/?cfid=&cftoken=2", "org,example)/?cfid=&cftoken=2"],
    [`http://example.org/?cfid=${"1".repeat(256)}&cftoken=2`, "org,example)/"],
    [`http://example.org/?cfid=${"1".repeat(257)}&cftoken=2`, `org,example)/?cfid=${"1".repeat(257)}&cftoken=2`],
    ["http://example.org/a;jsessionid=1?phpsessid=2", "org,example)/a;jsessionid=1?phpsessid=2"],
    [`http://example.org/(S(${TOKEN.slice(8)}))/a.aspx`, "org,example)/a.aspx"],
    [`http://example.org/(${TOKEN.slice(8)})/a`, `org,example)/(${TOKEN.slice(8).toLowerCase()})/a`],
    ["http://example.org:0/", "org,example)/"],
    ["filedesc://a.arc.gz", "filedesc://a.arc.gz"],
    // Where docs/reference/keys.md says that we differ.
    ["ftp://example.org:21/a", "org,example)/a"],
    ["http://[2001:DB8:0:0:0:0:0:1]/", "2001:db8::1)/"],
    ["http://example.org/a%2Fb/..", "org,example)/"],
    ["http://https://example.org", "https)/example.org"],
    ["mailto:Ada@example.org", "mailto:Ada@example.org"],
  ])("%s", (input, key) => expect(surt(input)).toBe(key));
});

describe("registrableDomain", () => {
  it.each([
    ["https://a.b.Example.co.uk:8/x", "example.co.uk"],
    ["https://a.bücher.example/", "xn--bcher-kva.example"],
    ["a.b.github.io", "b.github.io"],
    ["www.example.com.", "example.com."],
    ["http://192.0.2.1/", null],
    ["[::1]", null],
    ["mailto:a@example.com", null],
  ])("%s", (input, domain) => expect(registrableDomain(input)).toBe(domain));
});

describeShared("the Public Suffix List's own tests", () => {
  const cases = readLines("conformance/psl/tests.txt").filter((line) => !/^(?:\/\/|null )/.test(line));
  it.each(cases.map((line) => line.split(" ")))("%s", (host, domain) => {
    expect(registrableDomain(host)).toBe(domain === "null" ? null : domain);
  });
});
