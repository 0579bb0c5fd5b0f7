// Compiled, never run: what a user of urikit/lists may write, and the mistakes that its types must refuse.
import type { Identifier } from "urikit";
import {
  type CountOptions,
  count,
  type DedupeOptions,
  type DiffOptions,
  dedupe,
  diff,
  filter,
  type JoinOptions,
  join,
  keyOf,
  learn,
  type RedirectsOptions,
  type Row,
  readList,
  redirects,
  Seen,
  type Tally,
} from "urikit/lists";
import * as files from "urikit/node";

interface Page {
  link: string;
  canonical?: string | null;
  views: number;
  "Status Code": number;
}

declare const urls: string[];
declare const pages: Page[];
declare const laterPages: AsyncIterable<Page>;
declare const eitherPages: Iterable<Page> | AsyncIterable<Page>;
declare const eitherUrls: Iterable<string> | AsyncIterable<string>;
declare const clicks: { link: string; clicks: number }[];
declare const loose: Record<string, unknown>[];
declare const parsed: ReturnType<typeof JSON.parse>[];
declare const name: string;
declare const flag: boolean;
const rows = readList("");

/** `is<A>()(value)` compiles if the value's type is exactly A. */
declare function is<A>(): <B>(
  value: B,
  ...same: 0 extends 1 & B ? [never] : [A, B] extends [B, A] ? [] : [never]
) => void;

// Records that need no `url`.
is<Generator<string, void>>()(dedupe(urls));
is<AsyncGenerator<Row, void>>()(dedupe(rows));
dedupe([]);
dedupe(new Set(urls), { max: 2 });
dedupe(["a:b", null, undefined]);
dedupe(parsed);
dedupe(JSON.parse(name));
dedupe(urls, flag ? { max: 2 } : undefined);

// Records that do.
is<Generator<Page, void>>()(dedupe(pages, { url: "link" }));
dedupe(pages, { url: "canonical" });
dedupe<Page>(laterPages, { url: (page) => page.link, onMerge: (page, { into }) => page.views + into.views });
dedupe(JSON.parse(name), { url: "link" });
dedupe([...urls, ...pages], { url: flag ? String : undefined });
dedupe([["a:b", 1]], { url: 0 });
// @ts-expect-error: no `url`
dedupe(pages);
// @ts-expect-error: nor here
dedupe(laterPages, { max: 2 });
// @ts-expect-error: nor here
diff(pages, pages);
// @ts-expect-error: nor here
count(pages, { sum: "views" });
// @ts-expect-error: nor here
filter(pages, { host: "example.com" });
// @ts-expect-error: nor here
join([pages, clicks]);
// @ts-expect-error: one of the two lists needs it
diff(urls, pages);
// @ts-expect-error: no such property
dedupe(pages, { url: "lnik" });
// @ts-expect-error: no such option
dedupe(pages, { url: "link", maxx: 2 });
// @ts-expect-error: nor here
count(pages, { url: "link", summ: "views" });

// Names are checked where the type has them.
dedupe(pages, { url: "link", prefer: "max:views", where: ["views>=10", "Status Code = 200", '"link"!~^http:'] });
count(pages, { url: "link", sum: ["views", "Status Code"], sort: "views" });
join([pages, clicks], { url: "link", sum: "clicks", where: `views>${urls.length}` });
redirects([{ was: "/a", is: "/b" }], { column: ["was", "is"] });
redirects([["a:b", "a:c"]]);
// @ts-expect-error: misspelt
count(pages, { url: "link", sum: "viewz" });
// @ts-expect-error: misspelt
count(pages, { url: "link", sum: ["views", "viewz"] });
// @ts-expect-error: misspelt
count(pages, { url: "link", sum: "views", sort: "viewz" });
// @ts-expect-error: misspelt
dedupe(pages, { url: "link", prefer: "max:viewz" });
// @ts-expect-error: misspelt
filter(pages, { url: "link", where: "viewz>1" });
// @ts-expect-error: misspelt
diff(pages, pages, { url: "link", where: ["views>1", "view=2"] });
// @ts-expect-error: misspelt
join([pages, clicks], { url: "link", sum: "clickz" });
// @ts-expect-error: misspelt
redirects([{ was: "/a", is: "/b" }], { column: ["was", "iz"] });
// @ts-expect-error: strings have no columns
count(urls, { sum: "views" });

// They are free where it has none.
count(rows, { url: name, sum: [name, 2], sort: name, where: name });
count(loose, { url: name, sum: name, sort: name, where: name });
count(parsed, { url: name, sum: name });
dedupe(rows, { prefer: `max:${name}` });
join([pages, rows], { url: "link", sum: name });

// Keys.
for (const by of ["url", "surt", "host", "site", "path", "params", "pattern", "folder", "folder:2", "ext"] as const)
  keyOf("a:b", { by });
new Seen({ by: "{host} {query:id}" });
dedupe(urls, { by: `{site}/{query:${name}}` });
count(urls, { by: "param" });
files.count("a.csv", "-", { by: "param", sum: name, sort: name });
// @ts-expect-error: no such key
dedupe(urls, { by: "sight" });
// @ts-expect-error: nor here
keyOf("a:b", { by: "sight" });
// @ts-expect-error: nor here
files.dedupe("a.csv", "-", { by: "sight" });
// @ts-expect-error: no such field
new Seen({ by: "{hots}" });
// @ts-expect-error: no depth
count(urls, { by: "folder:two" });
// @ts-expect-error: only `count` takes it
dedupe(urls, { by: "param" });
// @ts-expect-error: nor here
files.diff("a.csv", "b.csv", "-", { by: "param" });

// A total that was asked for is there.
is<(number | null)[]>()(count(pages, { url: (page) => page.link, sum: "views" }).map(({ sum }) => sum));
is<(number | null)[]>()(count(pages, { url: "link", sum: ["views"] }).map(({ sums }) => sums.views));
is<Promise<(number | null)[]>>()(count(rows, { sum: name }).then((all) => all.map(({ sum }) => sum)));
is<Tally[]>()(count(urls));
is<Tally[]>()(count(pages, { url: "link" }));
is<Tally[]>()(count(pages, { url: "link", sum: flag ? "views" : undefined }));

// Sync, async, or either.
type Either<T> = Generator<T, void> | AsyncGenerator<T, void>;
is<Either<string>>()(dedupe(eitherUrls));
is<Either<Page>>()(filter(eitherPages, { url: (page) => page.link }));
is<Either<string>>()(diff(eitherUrls, urls));
is<AsyncGenerator<string | Row, void>>()(diff(rows, eitherUrls));
is<Tally[] | Promise<Tally[]>>()(count(eitherUrls));
is<Generator<Record<string, unknown>, void>>()(join([pages, clicks], { url: (record) => record.link }));
is<AsyncGenerator<Record<string, unknown>, void>>()(join([urls, rows]));
is<Either<Record<string, unknown>>>()(join([urls, eitherUrls]));
redirects(eitherPages);
learn(eitherPages);

// A string is no list.
// @ts-expect-error: a path
dedupe("links.txt");
// @ts-expect-error: paths
diff("old.txt", "new.txt");
// @ts-expect-error: paths
join(["a.csv", "b.csv"]);
// @ts-expect-error: a path
keyOf("a:b", { follow: "map.csv" });
// @ts-expect-error: one key
Seen.from("a:b");
is<string[]>()([...Seen.from(new Seen(), { by: "host" })]);

// Options that are declared apart from the call.
const forUrls: DiffOptions = { by: "site" };
const forPages: CountOptions<Page> = { url: (page) => page.link, sum: "views" };
const forLinks: DedupeOptions<{ link: string }> = { url: ({ link }) => link };
const forJoin: JoinOptions<Page> = { url: "link", sum: "views" };
const forMaps: RedirectsOptions<object> = { column: ["was", "is"] };
interface OwnOptions extends DedupeOptions {
  verbose?: boolean;
}
declare const own: OwnOptions;
is<Generator<string, void>>()(diff(urls, urls, forUrls));
is<Generator<string, void>>()(dedupe(urls, own));
is<Tally[]>()(count(pages, forPages));
is<Generator<Page, void>>()(dedupe(pages, forLinks));
join([pages, pages], forJoin);
redirects([{ was: "/a", is: "/b" }], forMaps);

// Callers that are generic themselves.
export const unique = <T extends Identifier>(all: T[]): T[] => [...dedupe(all), ...dedupe(all, { by: "site" })];
export const uniqueBy = <T>(all: Iterable<T>, url: (record: T) => string): T[] => [...dedupe(all, { url })];
export const uniqueAs = <T>(all: T[], options: DedupeOptions<T>): T[] => [...dedupe(all, options)];
export const tally = <T extends Page>(all: T[]): Tally[] => count(all, { url: (page) => page.link, sum: "views" });
export const best = <T extends Page>(all: T[]): T[] => [
  ...dedupe(all, { url: "link", prefer: "max:views", where: "views>1" }),
];
export const total = <T>(all: T[], url: keyof T & string, sum: keyof T & string): Tally[] => count(all, { url, sum });
