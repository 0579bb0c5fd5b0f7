import { webUrl } from "urikit/web";
import { describe, expect, it } from "vitest";

const validate = (input, options) => webUrl(options)["~standard"].validate(input);
const https = { defaultScheme: "https" };

describe("webUrl's messages", () => {
  const TABLE = {
    "Enter a web address": [[undefined], [1], [""], ["  ", https]],
    "Enter a web address, such as example.com": [
      ["example", https],
      ["/a", https],
    ],
    "Enter a web address, not an email address": [["ada@example.com"], ["ada@example.com", https]],
    "The address must start with http:// or https://": [
      ["example.com"],
      ["localhost:3000"],
      ["htps://example.com"],
      ["tel:112", https],
    ],
    "The address must start with https://": [["http://example.com", { schemes: ["https"] }]],
    'The address must have exactly two slashes after "https:"': [
      ["https:example.com"],
      ["https:/a.com"],
      ["https:///a.com"],
    ],
    "The address starts twice; remove the extra beginning": [["https://https://example.com"]],
    "The address is too long": [
      ["https://example.com/", { maxLength: 19 }],
      ["example.com", { ...https, maxLength: 18 }],
    ],
    "The address cannot contain spaces or line breaks": [
      ["https://exa mple.com"],
      [" example.com", https],
      ["https://a.com/\n"],
    ],
    "The address contains an invisible character; try typing it again": [
      ["https://a.com/\u200B"],
      ["\uFEFFhttps://a.com"],
    ],
    "The address cannot contain a user name or password": [["https://u:p@example.com/"]],
    "The address needs the name of a site, such as example.com": [
      ["https://"],
      ["https://u@/"],
      ["app:a", { schemes: ["app"] }],
    ],
    "A colon after the site's name must be followed by a number up to 65535": [
      ["https://a.com:8o"],
      ["a.com:99999", https],
    ],
    "Check the site's name for typing errors": [
      ["https://a<b.com"],
      ["https://1.2.3.999"],
      ["https://[::g]"],
      ["https://3221225985"],
      ["https://a.example\\@b.example/"],
    ],
    'The site\'s name cannot hold ","': [["www.example,com", https]],
    "The site's name has a dot too many": [["example..com", https]],
    "The site's name has a part that starts or ends with a hyphen": [["https://example-.com"]],
    "The site's name has more than 63 characters without a dot": [[`https://${"a".repeat(64)}.com`]],
    "The site's name is longer than 253 characters": [[`https://${"a.".repeat(127)}com`]],
    "That site is not allowed here": [["example.org", { ...https, hosts: ["example.com"] }]],
    "The address must lead to a site on the public internet": [
      ["localhost:3000", { ...https, public: true }],
      ["http://nas.lan", { public: true }],
    ],
  };

  it.each(Object.entries(TABLE))("%s", (message, cases) => {
    for (const [input, options] of cases) expect(validate(input, options).issues, input).toMatchObject([{ message }]);
  });
});

describe("webUrl with defaultScheme", () => {
  it.each([
    ["Example.com", "https://Example.com"],
    ["localhost:3000/a", "https://localhost:3000/a"],
    ["//example.com", "https://example.com"],
    ["http://example.com", "http://example.com"],
  ])("gives %s the value %s", (input, value) => expect(validate(input, https)).toEqual({ value }));

  it.each([
    ["example.com:99999", "99999"],
    ["example..com/a", "example..com"],
    ["//u:p@example.com", "u:p@"],
    ["example.com/a b", " "],
  ])("places the issue of %s in that text", (input, span) => {
    expect(validate(input, https).issues.map(({ start, end }) => input.slice(start, end))).toEqual([span]);
  });

  it.each(["ftp", "https://"])("refuses the scheme %s at once", (defaultScheme) => {
    expect(() => webUrl({ defaultScheme })).toThrow("defaultScheme must be");
  });
});
