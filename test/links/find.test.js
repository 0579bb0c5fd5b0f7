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
  "tags and brackets": [
    "<loc>⸠https://example.com/shop/⸡</loc><td>⸠example.org/a⸡<br>⸠a@example.net⸡</td>",
    "[url]⸠https://example.com/41⸡[/url] [IMG]⸠https://example.com/a.png?s=1⸡[/IMG] [url=⸠https://example.com/b⸡]c[/url]",
    "&lt;⸠https://example.com/?a&amp;b⸡&gt; &quot;⸠https://example.com/a⸡&quot;",
    "⸠https://example.com/guide⸡[the guide], ⸠https://example.com/a⸡[API], ⸠https://example.com/b⸡[] ⸠https://example.com/c⸡.[1]",
    "⸠https://example.com/a⸡(see also) ⸠https://example.com/?a=1⸡{or not}",
    "⸠https://example.com/[id]⸡ ⸠https://example.com/a[1].txt⸡ ⸠https://example.com/?ids=[1,2]⸡ ⸠https://example.com/a(b⸡ c",
    "<⸠https://example.com/pull/12⸡|the patch> <⸠https://example.com⸡|example.org> <⸠mailto:a@example.com⸡|a@example.com>",
    "| Docs | ⸠https://example.com/docs⸡|live |",
    "⸠https://example.com/css?family=A|B⸡",
    '[a](⸠https://example.com/Ltd.⸡ "title")',
    "[a](install.sh) ![b](<setup.py>) <a href='main.rs'>\n[c]: build.sh",
  ],
  "source code": [
    "load('⸠https://example.com/lib.js⸡','main'); get('⸠https://example.com/?q=⸡'+q)",
    "f('see ⸠https://example.com/a⸡',1) '⸠https://example.com/O'Brien⸡'",
    "the users' ⸠https://example.com/Users('a')⸡ to='⸠a@example.com⸡'",
    'puts("At ⸠https://example.com/bugs⸡\\n⸠https://example.org⸡\\tor\\n⸠a@example.com⸡\\n");',
    'msg="fetch \\"⸠https://example.com/v1⸡\\" failed"',
    'cut off ⸠https://example.com/a⸡","b":1}\n⸠https://example.com/?q="a"b⸡',
    "“⸠https://example.com/a⸡”x «⸠https://example.com/é⸡»y",
    "C:\\new.com dir\\readme.md",
  ],
  "colour codes": [
    "\x1B[36m⸠https://example.com/7⸡\x1B[0mdone \x1B[1;4m⸠example.com⸡\x1B[m \x1B[4m⸠a@example.com⸡\x1B(B\x1B[m",
    'echo "\\033[4m⸠example.com/a⸡\\033[0m \\u001b[36m⸠https://example.com⸡\\u001b[39m"',
    "\x1B]8;;⸠https://example.com/a⸡\x1B\\label\x1B]8;;\x1B\\ \x0304⸠example.org⸡\x03",
  ],
  "what touches a link": [
    "\u2066⸠https://example.com/help⸡\u2069 \u202A⸠example.com/é⸡\u202Cx \u200B⸠https://example.com/é⸡\u200Bx",
    "⸠https://example.com/a⸡,⸠https://example.org/b?c⸡;⸠https://example.net/東京⸡、⸠www.example.com/d⸡,⸠example.org/e⸡",
    "⸠https://example.com/?u=https://example.org,https://example.net⸡ ⸠https://example.com/1,2.5/a.js,b.js⸡",
    "⸠https://example.com/a⸡… ⸠https://example.com/b⸡—or ⸠https://example.com/c⸡🎉 ⸠https://example.com/d⸡🇯🇵",
    "⸠https://example.com/Bose–Einstein⸡ ⸠https://example.com/tag/🎉⸡ ⸠https://example.com/Game™⸡",
    "新 ⸠https://example.com/Rz7⸡（转自某频道） ⸠https://example.com/⸡【图】",
    "a ⸠https://example.jp/start⸡を見て ⸠https://example.jp/start⸡参照して ⸠https://example.jp/docs/⸡を見て",
    "a ⸠https://example.jp/wiki/Jewel_(BENIのアルバム)⸡ ⸠https://example.jp/BEST〜1〜⸡",
    "a ⸠https://example.kr/12⸡에서 ⸠https://example.co.th/a⸡ครับ",
    "a ⸠https://example.jp/wiki/C言語の歴史⸡ ⸠https://example.kr/wiki/2020년⸡ ⸠https://example.cn/vue教程⸡ ⸠https://example.jp/はてな⸡",
    "⸠https://i❤.example.com/a⸡ ⸠https://www.i❤️.ws⸡. ⸠https://example.com⸡👉⸠example.org⸡ ⸠https://example.com⸡🎉.",
  ],
  "logs, comments and wikis": [
    "[1;32m⸠www.example.com⸡[0m ESC[32m⸠https://example.com/a⸡ESC[0m \\33[4m⸠example.org⸡\\E[0m",
    "⸠https://example.com/?q=rate(a[5m])⸡ a\\n⸠example.com/a⸡\\n",
    "⸠https://ex\x1B[01;31m\x1B[Kamp\x1B[m\x1B[Kle.com/a⸡ ⸠https://exam\x1B[1mple.com⸡",
    "<!--⸠https://example.com/a⸡--> /* ⸠https://example.com/b⸡*/",
    "⸠https://example.com/*/⸡ ⸠https://example.com/a⸡&nbsp;b",
    "[h1]⸠https://example.com/a⸡[/h1][*]⸠https://example.com/b⸡[*]⸠https://example.com/c⸡[br]d",
    "[[⸠https://example.com/a⸡|b]] {{cite|url=⸠https://example.com/b⸡|title=c}} &lt;⸠https://example.com/c⸡|d&gt;",
    "⸠https://example.com/a⸡[CI/CD] ⸠https://example.com/b⸡[1][2]",
    "⸠https://example.com⸡--and ⸠https://example.org⸡⸠https://example.net⸡ ⸠https://a.xn--p1ai⸡",
    "⸠https://example.com/a⸡・⸠https://example.com/b⸡｜題 ⸠https://example.com/c⸡←ここ ⸠https://example.com/d/⸡です",
    "email=⸠a@example.com⸡/⸠b@example.com⸡ --to=⸠c@example.com⸡ 1|Ann|⸠d@example.com⸡ ⸠list-e=example.org@example.com⸡",
  ],
  "a host that is cut short": [
    "https://user:p#ss@example.com/a https://{user}:{pw}@example.com https://oauth2:$(TOKEN)@example.com/a.git",
    "https://api{n}.example.com https://api$N.example.com https://api.[region].example.com http://localhost:$PORT/a",
    "https://exam\xADple.com/a exam\xADple.com https://www.exam\u200Bple.com https://www.exam… git@example.com:app",
    "⸠http://localhost:3000?to=a@b⸡ ⸠http://localhost⸡[Home] ⸠http://localhost⸡…",
    "  [a]:run.sh [b]( run.sh )",
  ],
  "a symbol in a host": [
    "i❤u.example.com i❤️u.example.com i👍🏽u.com i👩‍👧u.com i🇫🇷u.com a€b.com a±b.com m²x.com a1️⃣b.com m\uFFFDnchen.de",
    "i❤-u.com i-❤u.com www.❤u.com ❤️.ws €.example.com 我❤你.com a.i❤u.b❤c.com shop.love❤you.com a.co❤.example.com",
    "a@i❤u.example.com a@mail.co❤x.com a@i➡u.com mailto:a@mail.co❤x.com mailto:a@example.com,b@c.co❤x.com",
    "https://i❤u/ https://我❤你.com https://shop.love❤you.com https://i➡u.com ftp://i❤u.example.com/a xmpp:a@b.co❤u.com",
    "⸠https://i❤u.example.com/a⸡ ⸠https://i❤ü.example.com⸡ ⸠https://i❤u.COM⸡ ⸠https://a€b.com⸡ ⸠https://➡.ws⸡",
  ],
  "a symbol beside a host": [
    "🌐⸠example.com⸡ ➡️⸠example.com⸡ 1️⃣⸠example.com⸡ see👉⸠example.com⸡ a→⸠example.com⸡ │⸠example.com⸡│⸠example.org⸡│",
    "hi🔥⸠www.example.com⸡ 请看🔥⸠example.com⸡ ⸠example.com⸡❤️great ⸠a@example.com⸡🎉 ⸠ftp://example.com⸡👍",
    "⸠https://localhost⸡👍 ⸠https://example.com⸡😀.then ⸠https://example.com⸡🔥⸠https://example.org⸡",
  ],
  "names of files": [
    "README.md setup.py run.sh a.zip clip.MOV _a.py_ setup.py:12 README.md#a/b README.md?plain=1 请看README.md",
    "⸠www.example.md⸡ ⸠example.py/⸡ ⸠example.sh:80/a⸡ ⸠https://example.zip⸡ ⸠docs.example.sh⸡ ⸠a@example.md⸡",
    "README.md详见⸠example.com⸡",
  ],
  "what is no link": [
    "matrix:r/a:example.org @a:example.org #room:example.org sip:a@example.com stun:example.com",
    "git@example.com:team/app.git git@example.com:app.sh root@example.com:~ example.com:team/a.py u:p@example.com:5432/db",
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the case
    "https://api.${stage}.example.com/a https://{s}.tile.example.org *.example.com https://example[.]com i❤.example.com",
    "s3://key@example.com/a 192.0.2.1",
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
    ['"https:\\/\\/example.com\\/a?b\\u0026c"', "https://example.com/a?b&c"],
    ["https://example.com/user\\_guide", "https://example.com/user_guide"],
    ["\x1B[36mhttp://localhost:\x1B[1m5173\x1B[22m/\x1B[39m", "http://localhost:5173/"],
    ["https://www.\x1B[01;31m\x1B[Kexample\x1B[m\x1B[K.com/a", "https://www.example.com/a"],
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
    [{ schemes: ["ssh", "s3"] }, "git+ssh://h/a arn:aws:s3:::b did:web:example.com <⸠s3://b/k⸡|label>"],
    [{ tailoring: false }, "⸠README.md⸡ i❤u.example.com"],
    [{ ips: true, schemes: ["ssh"] }, "192.0.2.1❤.example.com ssh://git@i❤u.com ⸠192.0.2.1⸡👍ok"],
    [{ domains: "www" }, "example.net ⸠WWW.example.org/a⸡ ⸠https://example.com⸡"],
    [{ ips: true }, "⸠192.0.2.1⸡, ⸠192.0.2.1:80/a⸡ ⸠[2001:db8::1]:80⸡ ⸠http://192.0.2.1/⸡ ⸠192.0.2.1/12/a⸡."],
    [
      { ips: true },
      "v1.2.3.4 1.2.3.4.5 256.1.1.1 01.2.3.4 10.0.0.0/8 Chrome/120.0.0.0 a@192.0.2.1 192.0.2.1:/srv [12:30:45] a[::1]",
    ],
    [
      { schemes: ["SSH", "s3://", "git+ssh:"] },
      "⸠ssh://git@example.com:22/a⸡, (⸠S3://b/k⸡) ⸠git+ssh://h/a⸡ xssh://h s3://",
    ],
    [{ schemes: ["myapp", "h323"], urls: false }, "⸠myapp:open?id=1⸡. ⸠h323:a@example.com⸡ myapp: https://example.com"],
  ])("follows %j", (options, line) => expect(marked(line, options)).toBe(line));

  it.each(["javascript", "a b", ""])("refuses the scheme %j", (scheme) => {
    expect(errorOf(() => findLinks("", { schemes: [scheme] })).code).toBe("unknown-choice");
  });

  it("refuses what is no string", () => expect(errorOf(() => findLinks(null)).code).toBe("not-a-string"));
});

describe("linkify", () => {
  it("escapes the text, the link and its attributes", () => {
    expect(linkify("<i> example.com/?a&b", { rel: '"', target: "_blank" })).toBe(
      '&lt;i&gt; <a href="https://example.com/?a&amp;b" rel="&quot;" target="_blank">example.com/?a&amp;b</a>',
    );
  });

  it("gives each link its own attributes, escaped", () => {
    const attributes = ({ text, href }) =>
      href.startsWith("mailto:") ? undefined : { "data-text": `"><${text}`, REL: "me", target: undefined };
    expect(linkify("example.com a@example.com", { rel: "ugc", target: "_top", attributes })).toBe(
      '<a href="https://example.com/" rel="me" data-text="&quot;&gt;&lt;example.com">example.com</a> ' +
        '<a href="mailto:a@example.com" rel="ugc" target="_top">a@example.com</a>',
    );
  });

  it.each(["", "a b", 'a"', "a>", "a=b", "a/", "a\n", "onclick", "ONfocus"])("refuses the attribute %j", (name) => {
    expect(() => linkify("example.com", { attributes: () => ({ [name]: "" }) })).toThrow(/names of attributes/);
  });

  it("refuses attributes that are no function", () => {
    expect(() => linkify("", { attributes: { class: "a" } })).toThrow(/must be a function/);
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
