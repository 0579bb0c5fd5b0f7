import fc from "fast-check";
import { Parser } from "htmlparser2";
import { parse, tryParse, UriError } from "urikit";
import { display } from "urikit/display";
import { findHtmlLinks } from "urikit/html";
import { findLinks, formatLink, linkify } from "urikit/links";
import { parseScheme } from "urikit/schemes";
import { describe, expect, it } from "vitest";
import { HtmlStream } from "../../src/find/html/stream.js";
import { linksInText } from "../../src/find/links/stream.js";
import { anyText, forAll, SETTINGS } from "../support/arbitraries.js";
import { markup, prose, runOf, textsIn } from "./support.js";

const base = "https://example.com/";

function expectSlicesInOrder(input, links) {
  let done = 0;
  for (const { text, start, end } of links) {
    expect(text).toBe(input.slice(start, end));
    expect(start).toBeGreaterThanOrEqual(done);
    expect(end).toBeGreaterThan(start);
    done = end;
  }
}

/** Each segment, key and value, as bytes. `equivalent` is stricter: it tells a final "!" from the "%21" that UTS #58 writes. */
function partsOf(url) {
  const { scheme, host, port, path, query, fragment } = parse(url);
  const bytes = (text) =>
    text.replace(/%[\da-f]{2}/gi, (escaped) => String.fromCharCode(Number(`0x${escaped.slice(1)}`)));
  return [scheme, host, port, path.split("/").map(bytes), query?.split(/[&=]/).map(bytes), fragment && bytes(fragment)];
}

describe("links in text", () => {
  it("are slices of the input that never overlap, each with an href that parses", () => {
    forAll(prose, fc.boolean(), (text, tailoring) => {
      const links = findLinks(text, { tailoring });
      expectSlicesInOrder(text, links);
      for (const { href } of links) expect((tryParse(href) ?? parseScheme(href)).scheme).not.toMatch(/script|data/);
    });
  });

  it("are all the markup of linkify, whose text is the input", () => {
    forAll(prose, (input) => {
      const seen = { text: "", markup: [] };
      new Parser({
        ontext: (text) => {
          seen.text += text;
        },
        onopentag: (name, attributes) => seen.markup.push([name, attributes]),
        oncomment: (comment) => seen.markup.push(comment),
      }).end(linkify(input));
      expect(seen).toEqual({ text: input, markup: findLinks(input).map(({ href }) => ["a", { href }]) });
    });
  });

  it("are found whole, and keep every part, when formatLink wrote them", () => {
    const start = fc.constantFrom(
      "https://example.com",
      "HTTP://пример.рф:81",
      "http://[::1]",
      "ftp://h",
      "https://a.com日本.jp",
    );
    const rest = runOf(
      [
        ..."a/?#=&.,!:()[]<>\"'`*_~|% \\é東は。（）😀\u202E",
        ":~:",
        "http://",
        "www.",
        "[/b]",
        "\u200B",
        "…",
        "%2F",
        "%2e",
        "%22",
        "%29",
        "%FF",
        "%C3%A9",
      ],
      10,
    );
    forAll(start, rest, (start, rest) => {
      const url = `${start}/${rest}`;
      const { query, fragment } = parse(url);
      // The "?" of an empty query can be neither escaped nor told from a question mark.
      fc.pre(query !== "" || fragment !== null);
      // RFC 1738 allows an ftp URL no query and no stray "%".
      fc.pre(!url.startsWith("ftp") || /^[^?%]*$/.test(rest));
      const written = formatLink(url);
      expect(textsIn(`See ${written} now`)).toEqual([written]);
      expect(partsOf(written)).toEqual(partsOf(url));
    });
  });
});

describe("links in HTML", () => {
  it("are slices of the page that never overlap", () => {
    forAll(markup, (html) => expectSlicesInOrder(html, findHtmlLinks(html, { base })));
  });
});

describe("display", () => {
  it("keeps the host of a web URL, and throws only UriError", () => {
    forAll(anyText, (input) => {
      let shown;
      try {
        shown = display(input);
      } catch (error) {
        expect(error).toBeInstanceOf(UriError);
        expect(tryParse(input)).toBeNull();
        return;
      }
      expect(shown).not.toMatch(/[\p{C}\p{Z}]/u);
      const { scheme, host } = parse(input);
      if (/^(?:https?|wss?|ftp|file)$/.test(scheme)) expect(parse(shown)).toMatchObject({ host, userinfo: null });
    });
  });
});

describe("a stream, however it is cut", () => {
  function placeOf(input, offset) {
    const lines = input.slice(0, offset).split(/\r\n?|\n/);
    return { line: lines.length, column: lines.at(-1).length + 1 };
  }

  async function streamed(stream, input, size) {
    const chunks = Array.from({ length: Math.ceil(input.length / size) }, (_, n) =>
      input.slice(n * size, (n + 1) * size),
    );
    const found = [];
    for await (const batch of stream(chunks, { base })) found.push(...batch);
    return found;
  }

  async function* linksInHtml(chunks, options) {
    const stream = new HtmlStream(options);
    const shown = (links) => Array.from(links, ({ link }) => link);
    for await (const chunk of chunks) yield shown(stream.write(chunk));
    yield shown(stream.end());
  }

  const whole = (find, input) =>
    find(input, { base }).map(({ start, end, ...link }) => ({ ...link, ...placeOf(input, start) }));

  it.each([
    ["text", prose, linksInText, findLinks],
    ["HTML", markup, linksInHtml, findHtmlLinks],
  ])("gives the links, lines and columns of the whole %s", async (_, inputs, stream, find) => {
    const property = fc.asyncProperty(inputs, fc.integer({ min: 1, max: 30 }), async (input, size) => {
      expect(await streamed(stream, input, size)).toEqual(whole(find, input));
    });
    await fc.assert(property, SETTINGS);
  });

  it("loses no link in megabytes without white space", async () => {
    const input = `${"文".repeat(990)}https://example.com/aと、`.repeat(2500);
    const found = await streamed(linksInText, input, 65_536);
    expect(found.map(({ text, column }) => [text, column])).toEqual(
      Array.from({ length: 2500 }, (_, n) => ["https://example.com/a", n * 1013 + 991]),
    );
  });
});
