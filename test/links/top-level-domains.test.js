import { domainToASCII } from "node:url";
import { parse } from "tldts";
import { expect, it } from "vitest";
import { isTopLevelDomain } from "../../src/meaning/sites/top-level-domain.js";

it("knows the same top-level domains as the Public Suffix List", () => {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const short = letters.flatMap((a) => letters.flatMap((b) => ["", ...letters].map((c) => a + b + c)));
  const long = [
    "international",
    "travelersinsurance",
    "localhost",
    "example",
    "рф",
    "中国",
    "vermögensberatung",
    "пример",
  ];
  const isListed = (label) => label === "za" || parse(`a.a.${label}`, { extractHostname: false }).isIcann === true;
  const labels = [...short, ...long, ...long.map(domainToASCII), "xn--com-", "xn--"];
  expect(labels.filter((label) => isTopLevelDomain(label) !== isListed(label))).toEqual([]);
});
