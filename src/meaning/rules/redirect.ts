import { cut } from "../../syntax/core/text.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import { decodeField } from "./web-rule.js";

/** The decoded value of the first parameter of a name, also if a page's "&amp;" was left before it. */
export function valueIn(query: string | null, name: string): string | undefined {
  const pairs = query?.split("&").map((pair) => cut(pair.replace(/^amp;/, ""), "="));
  const value = pairs?.find(([written]) => written === name)?.[1];
  return value ? decodeField(value) : undefined;
}

/** The UTF-8 text that base64 of either alphabet stands for (RFC 4648 §4 and §5), if any. */
export function fromBase64(text: string | undefined): string | undefined {
  try {
    const binary = atob((text ?? "").replace(/[- ]/g, "+").replaceAll("_", "/"));
    return new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

/** Where a redirect from `uri` leads, under the same standard. Undefined unless that is a valid http(s) URL. */
export function redirected({ definition, fragment }: Uri, target: string | undefined): Uri | undefined {
  // A parser would take tabs and line breaks out, and so join what was apart.
  if (target === undefined || !/^https?:\/\/[^/\\]/i.test(target) || /[\0-\x1F]/.test(target)) return undefined;
  // RFC 9110 §10.2.2: a target without a fragment inherits one.
  const url = whatwg.parse(fragment === null || target.includes("#") ? target : `${target}#${fragment}`, null);
  if (url === null || definition === whatwg) return url ?? undefined;
  return definition.parse(whatwg.toUri(url) ?? "", null) ?? undefined;
}
