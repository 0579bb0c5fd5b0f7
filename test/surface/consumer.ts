// Compiled, never run: what a strict user may write, and what the types must refuse.
import { type Components, compareStandards, parse, Uri } from "urikit";
import { encoding, transcode } from "urikit/charsets";
import { diff, type Row, readList } from "urikit/lists";
import * as rfc from "urikit/rfc";
import { type Draft, type MailtoFields, mailto } from "urikit/schemes";
import { setParams, webUrl } from "urikit/web";

declare const unknown: unknown;
declare const label: string | undefined;

const uri: Uri = rfc.parse("/a", { base: parse("https://example.com/", { encoding: encoding("latin1") }) });
export const host: string | null = unknown instanceof Uri ? unknown.host : null;
export const components: (Components | null | undefined)[] = [uri, compareStandards("a").readings[0]?.components];
export const write = (draft: Draft<MailtoFields>): string => mailto.format(draft);
transcode("/%E9", { from: label });
export const mixed: AsyncIterable<string | Row> = diff(["a:b"], readList("a:c"));
export const picked: Iterable<{ link: string }> = diff([{ link: "a:b" }], [], { url: ({ link }) => link });
interface Search {
  page: number;
  tags?: string[];
}
export const link = (search: Search): string => setParams("/s", search);
export const anyLink = (params: Record<string, string>): string => setParams("/s", params);
export const pageLink = <T extends Record<string, number>>(params: T): string => setParams("/s", params);

// @ts-expect-error: a value is text, a number or a boolean
setParams("/s", { since: new Date() });
// @ts-expect-error: only a plain object
setParams("/s", new Map([["a", "1"]]));
// @ts-expect-error: only parsers make one
new Uri();
// @ts-expect-error: nor is this a way to parse
new Uri("https://example.com/");
// @ts-expect-error: immutable
uri.host = "example.org";
// @ts-expect-error: internal
uri.definition;
// @ts-expect-error: internal
Uri.keepsShapeAlive;
// @ts-expect-error: only `encoding()` makes one
parse("https://example.com/", { encoding: { name: "UTF-8" } });
// @ts-expect-error: not in this entry
rfc.parse("/a", { standard: "whatwg" });
const { value, issues } = webUrl()["~standard"].validate(unknown);
export const address: string = issues ? (issues[0]?.message ?? "") : value;
