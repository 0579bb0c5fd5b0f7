import { ok, deepStrictEqual as same } from "node:assert";
import { findHtmlLinks } from "urikit/html";
import { HtmlStream } from "../../../dist/find/html/stream.js";
import { JsonStream } from "../../../dist/find/json/stream.js";
import { XmlStream } from "../../../dist/find/xml/stream.js";
import { TableStream } from "../../../dist/node/documents/table.js";
import { everyIndex, streamed, textAt } from "../../support/streams.js";

const base = "https://example.com/";

/** The chunks do not matter, and each link starts where it says. */
function readAlike(open, text) {
  const whole = streamed(open(), text);
  same(streamed(open(), text, everyIndex(text.slice(0, 300))), whole);
  for (const found of whole.links) {
    const link = found.link ?? found;
    ok(textAt(text, link).startsWith(link.text.charAt(0)), "a link is not at its place");
  }
  return whole;
}

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export default {
  page: {
    seeds: [
      "<base href=/a><table><td><a rel=b href=c>d&amp;<img alt=e></table><svg><style><![CDATA[f{g:url(h)}]]></style>",
      "<script><!--<script></script>--></script><template><b><math><mi></b></template><a ping='a b'>",
    ],
    run: (html) => readAlike(() => new HtmlStream({ base }), html),
  },
  css: {
    seeds: [String.raw`@import "a\62 ";/* b */c{d:url( e\) ) image-set('f' 1x, url("g") type("h"))}`],
    run(css) {
      const html = `<style>${css}</style><p style="${css}">`;
      for (const { text, start, end } of findHtmlLinks(html, { base })) same(text, html.slice(start, end));
    },
  },
  xml: {
    seeds: [
      `<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "http://a.example/">]><a b="&e;c">&e;<![CDATA[d]]><!-- f --></a>`,
      `<svg xmlns:l="http://www.w3.org/1999/xlink" xml:base="a/"><a l:href="b&#38;">c</a><style>d{e:url(f)}</style></svg>`,
    ],
    run: (xml) => readAlike(() => new XmlStream({ base, isPage: false, maxDepth: 512 }), xml),
  },
  json: {
    seeds: [String.raw`{"a":["https:\/\/a.example\/?b\u0026c\n",-1.5e3,true,{}]}`, '["a.com"]\n// b\n/* c */null'],
    run(json) {
      const { fault } = readAlike(() => new JsonStream({}, Number.POSITIVE_INFINITY), json);
      if (isJson(json)) same(fault, undefined);
    },
  },
  cells: {
    seeds: ['é,http://a.example/b\r\n"c ""d""\n a.com",e\n', 'a.com\t"b\tc"\n'],
    run(text) {
      // A file's chunks are whole characters, and these are cut between any two units.
      const table = text.replace(/[\uD800-\uDFFF]/g, "é");
      for (const delimiter of ",\t") readAlike(() => new TableStream({}, delimiter.charCodeAt(0)), table);
    },
  },
};
