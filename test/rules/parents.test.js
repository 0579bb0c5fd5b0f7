import { normalize } from "urikit";
import { forceHttps, onHosts } from "urikit/crawl";
import { filter } from "urikit/lists";
import { describe, expect, it } from "vitest";

describe.each([
  ["a.example.com", true],
  [`${"a.".repeat(5000)}example.com`, true],
  [`${"a.".repeat(5000)}org`, true],
  ["example.com", false],
  [`${"a.".repeat(5000)}xexample.com`, false],
])("a host's parents, case %#", (host, isBelow) => {
  const [hosts, url] = [["*.example.com", "*.org"], `http://${host}/`];

  it("choose its rules", () => {
    expect(normalize(url, { rules: onHosts(hosts, [forceHttps]) }).startsWith("https:")).toBe(isBelow);
  });

  it("decide its scope", () => {
    expect([...filter([url], { scope: hosts })]).toEqual(isBelow ? [url] : []);
  });
});
