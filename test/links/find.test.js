import { findLinks, formatLink, linkify } from "urikit/links";
import { describe, expect, it } from "vitest";
import { errorOf } from "../support/outcomes.js";
import { reported } from "../support/reported.js";
import { marked, textsIn } from "./support.js";

const HASH = "0123456789ABCDEF0123456789ABCDEF";

const PROSE = {
  Japanese: [
    "詳細は⸠https://example.com/a⸡を見て",
    "詳細は⸠https://ja.wikipedia.org/wiki/東京⸡",
    "⸠https://ja.wikipedia.org/wiki/フィンセント・ファン・ゴッホ⸡",
    "トップは⸠https://example.com/⸡です",
    "検索は⸠https://example.com/?q=東京⸡ と ⸠https://example.com/b⸡、どちらでも",
    "「⸠https://example.com/a⸡」と（⸠example.org⸡）",
    "⸠https://日本語.jp⸡を見て",
    "連絡は⸠taro@example.co.jp⸡か⸠tel:+81-3-1234-5678⸡まで",
    "⸠http://localhost:3000⸡で確認",
    "今日は晴れ。みんな",
  ],
  Korean: [
    "⸠https://example.com⸡에서",
    "자세한 내용은 ⸠example.co.kr⸡을 참고하세요.",
    "⸠https://ko.wikipedia.org/wiki/서울특별시⸡ 문서",
    "주소는⸠https://example.com/a⸡입니다",
    "⸠hong@example.com⸡으로 보내세요",
  ],
  Chinese: [
    "请访问⸠https://example.com/a⸡，然后看⸠https://example.org/b⸡。",
    "见⸠example.com⸡和⸠example.org⸡！",
    "见⸠https://example.com⸡或⸠a@example.org⸡",
    "⸠https://例子.中国/路径⸡",
    "请看 ⸠例子。中国⸡ 吧",
    "我爱你。中国",
    "他说完了。中国 很大",
  ],
  Russian: [
    "Смотри «⸠https://пример.рф/путь⸡», т.е. ⸠сайт.рф⸡.",
    "(⸠https://ru.wikipedia.org/wiki/Мир_(станция)⸡)",
    "Пишите на ⸠иван@пример.рф⸡!",
    "См.также и.о.директора",
  ],
  English: [
    "Is it ⸠https://example.com/a⸡? Or ⸠www.example.org⸡'s?",
    "News:⸠https://example.com/a⸡ Data:⸠https://example.com/b⸡",
    "⸠o'brien@example.com⸡, '⸠a@example.com⸡'",
    'He said "see ⸠https://example.com/a⸡","twice"',
    "⸠http://[2001:db8::1]:8080/a⸡.",
    "⸠https://i❤.ws⸡ and ⸠http://✪df.ws/a⸡",
  ],
  Markdown: [
    '[a](⸠https://example.com/a_(b)⸡) ![b](⸠https://example.com/b.png⸡ "title")',
    "[⸠https://example.com/a⸡](⸠https://example.com/b⸡)",
    "[a](⸠https://en.wikipedia.org/wiki/Yahoo!⸡).",
    "[a](CONTRIBUTING.md) [b](docs/a.md)",
    "*⸠https://example.com/a⸡* _⸠https://example.com/a_b⸡_ ~~⸠example.com/~a⸡~~",
    "**see ⸠https://example.com/a⸡**, **⸠https://example.com/b⸡**です",
    "run `curl ⸠https://example.com/a⸡` first",
    "**a** `b` ⸠https://example.com/**/`c`⸡",
    "|⸠https://example.com/a⸡|b|",
  ],
  "other schemes": [
    "⸠news:comp.lang.c⸡, ⸠irc://irc.example.com/#a⸡, ⸠urn:isbn:0451450523⸡, ⸠doi:10.1000/182⸡.",
    `(⸠ed2k://|file|a.txt|12|${HASH}|/⸡)`,
    "⸠ftp://example.com/a⸡; ⸠file:///etc/hosts⸡; ⸠geo:1,2⸡; ⸠xmpp:a@example.com⸡; ⸠wss://example.com/a⸡",
    "⸠mailto:a@example.com,b@example.org?subject=hi⸡.",
  ],
  "angle brackets": [
    "<URL:⸠http://example.com/a.⸡> <⸠https://example.com/b)⸡>",
    "<URL:⸠http://example.com/a/\n   b⸡>",
    "a <⸠https://example.com/a⸡ or b> c",
  ],
  "what is no link": [
    "Note:this 10:30 v1.2.3 file:line news:today tel:me node.js",
    "javascript:alert(1) VBScript:a data:text/html,example.com <javascript:a>",
    "https://example.com@example.org/ https://имя:пароль@example.com/ https://例@example.com/",
    "@name@example.social /etc/example.com",
  ],
};

describe("findLinks", () => {
  describe.each(Object.entries(PROSE))("%s", (_, lines) => {
    it.each(lines)("%j", (line) => expect(marked(line)).toBe(line));
  });

  it.each(reported("findLinks"))("meets the reported case $args", ({ args, expect: links }) => {
    expect(textsIn(...args)).toEqual(links);
  });

  it.each([
    ["example.com/é", "https://example.com/%C3%A9"],
    ["a@пример.рф", "mailto:a@xn--e1afmkfd.xn--p1ai"],
    ["<URL:http://example.com/a-\r\n  b>", "http://example.com/a-b"],
    [`ed2k://|file|a|1|${HASH}|/`, `ed2k://|file|a|1|${HASH}|/`],
  ])("gives %j the href %s", (text, href) => {
    expect(findLinks(text).map((link) => link.href)).toEqual([href]);
  });

  it.each([
    [{ urls: false }, "https://example.com/a ⸠example.org⸡ ⸠a@example.net⸡"],
    [{ domains: false }, "⸠https://example.com/a⸡ example.org ⸠a@example.net⸡"],
    [{ emails: false }, "⸠https://example.com/a⸡ ⸠example.org⸡ a@example.net"],
    [{ tailoring: false }, "詳細は⸠https://example.com/aを見て⸡"],
  ])("follows %j", (options, line) => expect(marked(line, options)).toBe(line));

  it("refuses what is no string", () => expect(errorOf(() => findLinks(null)).code).toBe("not-a-string"));
});

describe("linkify", () => {
  it("escapes the text, the link and its attributes", () => {
    expect(linkify("<i> example.com/?a&b", { rel: '"', target: "_blank" })).toBe(
      '&lt;i&gt; <a href="https://example.com/?a&amp;b" rel="&quot;" target="_blank">example.com/?a&amp;b</a>',
    );
  });
});

describe("formatLink", () => {
  it.each([
    ["https://example.com/%CE%B1%20b.", "https://example.com/α%20b%2E"],
    ["https://example.com/a)(b)%2F", "https://example.com/a%29(b)%2F"],
    ["https://example.com/%E2%80%AEa", "https://example.com/%E2%80%AEa"],
    ["https://example.com/a。b", "https://example.com/a%E3%80%82b"],
    ["urn:example:%C3%A9%41", "urn:example:%C3%A9%41"],
  ])("writes %s as %s", (url, written) => {
    expect(formatLink(url)).toBe(written);
    expect(textsIn(written)).toEqual([written]);
  });
});
