import fc from "fast-check";
import { findLinks } from "urikit/links";

export const textsIn = (text, options) => findLinks(text, options).map((link) => link.text);

/** The text with each link between ⸠ and ⸡, as the test file of UTS #58 writes them. Marks in the input are ignored. */
export function marked(line, options) {
  return findLinks(line.replace(/[⸠⸡]/g, ""), options).reduceRight(
    (text, { start, end }) => `${text.slice(0, start)}⸠${text.slice(start, end)}⸡${text.slice(end)}`,
    line.replace(/[⸠⸡]/g, ""),
  );
}

export const runOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((chosen) => chosen.join(""));

const words = (text) => text.trim().split(/\s+/);

/** Pieces of links, of prose and of markup, in any order. */
export const prose = runOf(
  [
    ...words(`\\n \\/ \\u0026 \x1B[0m \x1B[4m [/url] \u2066 ❤ … s3:// 192.0.2.1`),
    ...words(`https:// http://example.com example.com www. .org .рф 例子 。中国 a b@ @ mailto: news:a.b urn:a1:b tel:+1
      doi:10.1/a ftp://h/ irc://h/#c javascript: data: [::1] :80 <URL: <https://example.com/ ]( ** ~~ &amp; %41 は 에서 <b>`),
    ..."/?#=&.,:!()[]<>\"'`*_|\\-、。é😀\u202E",
    ...["\uD800", " ", " ", " ", "\n", "\r\n", "\r", "\t"],
  ],
  24,
);

/** Pieces of tags, attributes and entities, in any order. */
export const markup = runOf(
  [
    ...[
      "<a href=",
      '<a href="',
      "<img srcset='",
      " src=",
      '<meta http-equiv=refresh content="0;url=',
      "\r\n",
      "\n",
      " ",
    ],
    ...words(`"> '> > > /> " ' a /b ?c=d , 2x &amp; &amp &#x1F600; &NotEqualTilde; &no; & é <!-- --> <script> </script>
      <svg> </svg> <title/> <body> </a> <`),
  ],
  24,
);
