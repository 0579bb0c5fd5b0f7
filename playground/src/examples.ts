export const EXAMPLES = {
  "Messy URL": "HTTPS://Bücher.example:443/a/../%7eada/my notes?ids[]=4#top",
  "Japanese IRI": "https://ja.example.org/wiki/フィンセント・ファン・ゴッホ?版=最新",
  "Backslash before @": "http://a.example\\@b.example/",
  mailto: "mailto:desk+billing@Example.com?cc=lead@example.com&Subject=R%26D",
  gopher: "gopher://example.com:70/7find%09cats",
  "Look-alike host": "https://аррӏе.com/login",
};

export const CLEAN_EXAMPLE = `Prices are at https://example.com/pricing?utm_source=mail (or HTTPS://example.com:443/pricing#plans).
詳細はhttps://example.com/blog?b=2&a=1を見てください。
https://example.com/blog?a=1&b=2&fbclid=IwAR0
Read https://example.org/wiki/Mole_(unit), then write to desk@example.com.
The mirror is www.example.com/pricing/.`;
