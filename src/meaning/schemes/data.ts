import { URI_LITERALS } from "../../syntax/core/char-set.js";
import { fail } from "../../syntax/core/error.js";
import { cut, trimEnd } from "../../syntax/core/text.js";
import { decodeBytes } from "../../syntax/percent/decode.js";
import { escapeByte } from "../../syntax/percent/escape.js";
import { recompose } from "../../syntax/uri/components.js";
import { parseUrl } from "../../syntax/whatwg/parser.js";
import { dataEquivalence } from "./data-equivalence.js";
import { definitionOf, schemeBy } from "./definition.js";
import { boundedText, Field, type Shape } from "./field.js";
import { ESSENCE, type MimeType, parseMimeType, serializeMimeType, TOKEN } from "./mime-type.js";
import type { Reader, Scheme, Spelled } from "./scheme.js";
import { asUri } from "./spelling.js";
import { type Draft, refuseValue, required, shaped } from "./write.js";

/**
 * RFC 2397, as the Fetch Standard §6 reads it.
 *
 * @example
 * data.parse("data:,Hi"); // => { scheme: "data", mediaType: "text/plain", params: { charset: "US-ASCII" }, base64: false, bytes: new Uint8Array([72, 105]) }
 */
export interface DataFields extends MimeType, Spelled {
  scheme: "data";
  base64: boolean;
  bytes: Uint8Array;
}

const MEDIA_TYPE: Shape = { pattern: ESSENCE, expected: "type/subtype" };
const PARAMETER_NAME: Shape = { pattern: TOKEN, expected: "named by tokens" };
const NOT_LITERAL = /* @__PURE__ */ new RegExp(`[^${URI_LITERALS.path}]`, "g");

/** A character for each byte, as `atob` and `btoa` want. */
function binaryOf(bytes: Uint8Array): string {
  let binary = "";
  for (let start = 0; start < bytes.length; start += 8192)
    binary += String.fromCharCode(...bytes.subarray(start, start + 8192));
  return binary;
}

/** `atob` is the Infra Standard's forgiving-base64 decode. */
function decodeBase64(body: string, payload: Field): Uint8Array {
  let binary: string;
  try {
    binary = atob(body.includes("%") ? binaryOf(decodeBytes(body)) : body);
  } catch {
    return payload.refuse("bytes", "is not base64");
  }
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

export const dataReader: Reader<DataFields, Draft<DataFields, "bytes">> = {
  parse(identifier) {
    const input = boundedText(identifier);
    const whole = new Field(input, 0, input);
    const url = parseUrl(input, null) ?? fail(input, (report) => parseUrl(input, null, report));
    if (url.scheme !== "data") whole.cut(":")[0].refuse("scheme", "must be data");
    const [header, body] = cut(recompose({ ...url, fragment: null }).slice("data:".length), ",");
    if (body === null) return whole.missing("bytes");

    const type = trimEnd(header, " ").trimStart();
    const marker = type.search(/; *base64$/i);
    const written = marker < 0 ? type : type.slice(0, marker);
    const mimeType = parseMimeType(written.startsWith(";") ? `text/plain${written}` : written);
    return {
      scheme: "data",
      ...(mimeType ?? { mediaType: "text/plain", params: { charset: "US-ASCII" } }),
      base64: marker >= 0,
      bytes: marker < 0 ? decodeBytes(body) : decodeBase64(body, whole.cut(",")[1] ?? whole),
    };
  },
};

export const dataDefinition = /* @__PURE__ */ definitionOf(dataReader, {
  // Fetch decodes no escape in the media type, so that gets only those that the URL Standard would give it.
  asUri(text) {
    const [header, payload] = cut(text.toWellFormed(), ",");
    return header.replace(/[^ -~]+/g, encodeURI) + asUri(`data:,${payload}`).slice("data:".length);
  },
  equivalence: () => dataEquivalence,
  format({ mediaType, params = {}, base64 = false, bytes }) {
    for (const name of Object.keys(params)) shaped("params", name, PARAMETER_NAME);
    const isDefault = mediaType === undefined && Object.keys(params).length === 0;
    const type = isDefault
      ? ""
      : serializeMimeType({ mediaType: shaped("mediaType", mediaType ?? "text/plain", MEDIA_TYPE), params });
    // Fetch decodes no escape in the media type, so what would need one cannot be written.
    if (/[^ -~]|[,#?]/.test(type))
      refuseValue("params", 'and mediaType can hold only printable ASCII, without ",", "#" or "?"');
    const binary = binaryOf(required("bytes", bytes));
    return base64
      ? `data:${type};base64,${btoa(binary)}`
      : `data:${type},${binary.replace(NOT_LITERAL, (byte) => escapeByte(byte.charCodeAt(0)))}`;
  },
});

/**
 * data URLs. A media type that cannot be read becomes `text/plain;charset=US-ASCII`.
 *
 * @example
 * data.format({ mediaType: "image/gif", base64: true, bytes: new Uint8Array([71, 73, 70]) }); // => "data:image/gif;base64,R0lG"
 */
export const data: Scheme<DataFields, Draft<DataFields, "bytes">> = /* @__PURE__ */ schemeBy(dataDefinition);
