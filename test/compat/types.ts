import { Ajv } from "ajv";
import { addUriFormats, formats, uriResolver } from "urikit/ajv";
import URI, { type Options, parse, type URIComponent, type URIComponents, type URIOptions } from "urikit/uri-js";
import * as urikit from "urikit/url";

export const url: URL = new urikit.URL(new URL("https://example.com/"));
export const parsed: URL | null = urikit.URL.parse("a", url);
export const params: URLSearchParams = new urikit.URLSearchParams(new URLSearchParams());
export const fromRows: URLSearchParams = new urikit.URLSearchParams([["a", "1"]] as string[][]);

export const ajv = new Ajv({ uriResolver, formats });
export const standalone: Ajv = addUriFormats(new Ajv({ code: { source: true } }));

export const components: URIComponents & URIComponent = parse("a", { iri: true } satisfies URIOptions & Options);
URI.SCHEMES.note = {
  scheme: "note",
  parse: (fields: URIComponents & { title?: string }) => Object.assign(fields, { title: fields.path }),
};
export const text: string = URI.normalize(URI.serialize(components));

// @ts-expect-error: the origin is read-only
new urikit.URL("a:b").origin = "";
