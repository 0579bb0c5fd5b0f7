// The status classes differ in lightness too, so that they can be told apart in grey.
export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: #fff; --ink: #1b1f24; --soft: #565f6b; --line: #d9dee4; --well: #f3f5f7; --link: #0b57b5; --mark: #ffe28a;
  --bar: #3d7bd9; --s2xx: #3d7bd9; --s3xx: #a9c9f0; --s4xx: #f0a12b; --s5xx: #a1122b; --other: #9aa3ad; --alert: #c2570c;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #14171b; --ink: #e6e9ed; --soft: #a3acb7; --line: #333a43; --well: #1f242b; --link: #8ab8ff; --mark: #6b5310;
    --bar: #4f8ae0; --s2xx: #4f8ae0; --s3xx: #b9d3f5; --s5xx: #f2566d; --other: #66707c; --alert: #f0a12b;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 58rem; margin: 0 auto; padding: 1.5rem 1rem; background: var(--paper); color: var(--ink);
  font: 1rem/1.45 system-ui, sans-serif; overflow-wrap: anywhere; print-color-adjust: exact;
}
h1 { margin: 0 0 1rem; font-size: 1.5rem; }
h2 { margin: 2.25rem 0 .75rem; padding-top: 1rem; border-top: 1px solid var(--line); font-size: 1.25rem; }
h3 { margin: 1.5rem 0 .5rem; font-size: 1rem; }
h2, h3 { break-after: avoid; }
p { margin: .4rem 0; color: var(--soft); }
a { color: var(--link); }
small, figcaption, footer, dt, summary, thead { color: var(--soft); font-size: .85rem; }
footer { margin-top: 2.5rem; }
code, pre { font: .85rem/1.5 ui-monospace, monospace; unicode-bidi: isolate; }
figure { margin: .6rem 0; break-inside: avoid; }
pre { margin: .1rem 0 0; padding: .45rem .7rem; border-radius: .35rem; background: var(--well); white-space: pre-wrap; user-select: all; }
pre::before { content: "$ "; color: var(--soft); }
mark { background: var(--mark); color: inherit; }
em { padding: .1rem .5rem; border: 1px solid var(--link); border-radius: 1rem; color: var(--link); font: .75rem system-ui, sans-serif; }
b, td, dd { font-variant-numeric: tabular-nums; }
ol, ul { margin: 0; padding: 0; list-style: none; }
summary { padding: .4rem 0; cursor: pointer; }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: .6rem; margin: 0; }
dl div { padding: .6rem .8rem; border-radius: .5rem; background: var(--well); }
dd { margin: 0; font-size: 1.6rem; font-weight: 600; }
.headlines { margin-top: 1rem; padding-left: 1.2rem; list-style: disc; }
.headlines li { margin: .2rem 0; }
.entry { display: grid; grid-template-columns: minmax(0, 1fr) auto 30%; gap: 0 .7rem; align-items: center; padding: .15rem 0; break-inside: avoid; }
.entry h3 { margin: 0; }
.track { display: block; height: .8rem; border-radius: .2rem; background: var(--well); overflow: hidden; }
.track span { display: flex; height: 100%; min-width: 2px; background: var(--bar); }
.track .classed, .legend .classed { background: var(--other); }
.share { display: inline-block; width: 3.4em; text-align: right; }
.s2xx { background: var(--s2xx); } .s3xx { background: var(--s3xx); } .s4xx { background: var(--s4xx); } .s5xx { background: var(--s5xx); }
.legend span { margin-right: .6rem; white-space: nowrap; }
.legend i { display: inline-block; width: .8rem; height: .8rem; margin-right: .3rem; border-radius: .2rem; }
.steps > li { margin-bottom: .4rem; }
.steps p { margin: 0 0 .3rem; font-size: .9rem; }
.samples li { margin: .4rem 0; padding-left: .7rem; border-left: 2px solid var(--line); break-inside: avoid; }
.samples code, .problem code { display: block; }
.places .places .entry > :first-child { padding-left: 1.2rem; color: var(--soft); }
.places .places b { font-weight: 400; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
th, td { padding: .2rem 0 .2rem .5rem; border-bottom: 1px solid var(--line); font-weight: 400; text-align: right; }
th:first-child { width: 34%; padding-left: 0; text-align: left; }
th:last-child { width: 38%; }
td .track { float: right; width: 70%; margin: .3rem 0 0 .7rem; }
.problem { margin: 1rem 0; padding-left: .8rem; border-left: 3px solid var(--alert); break-inside: avoid; }
.problem h3 { margin-top: 0; }
.problem li { display: grid; grid-template-columns: minmax(3rem, auto) minmax(0, 1fr); gap: .7rem; margin: .3rem 0; }
.problem b { text-align: right; }
.problem code { color: var(--soft); }
@media (max-width: 36rem) {
  .entry { grid-template-columns: minmax(0, 1fr) auto; padding: .3rem 0; }
  .entry .track { grid-column: 1 / -1; height: .45rem; }
  th:last-child { width: 26%; }
  td .track { float: none; width: 100%; height: .3rem; margin: 0; }
}
@media (forced-colors: active) { .track, .legend i { forced-color-adjust: none; } }
@media print { body { font-size: 10pt; } details:not([open]) { display: none; } }
`;
