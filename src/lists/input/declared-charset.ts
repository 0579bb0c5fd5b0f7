// The charset that a document declares: XML §4.3.3, and HTML §13.2.3.2.
import { readTag } from "../../find/html/tag.js";
import { decode } from "../bytes.js";
import type { Input } from "./input.js";
import { feedStart, headOf } from "./markup.js";

/** HTML's prescan stops here. A browser still honours a later `meta` in the head, and starts again. */
const PRESCAN_LENGTH = 1024;

const XML_DECLARATION = /^<\?xml\s[^>]{0,256}?encoding\s{0,16}=\s{0,16}["']([^"'>]{1,64})["']/;
/** HTML's "algorithm for extracting a character encoding from a meta element". */
const IN_CONTENT = /charset\s{0,16}=\s{0,16}["']?([^\s"';]{1,64})/i;
const RAW_TEXT = ["script", "style", "title", "textarea"];

/** The labels of the `meta` elements that are not in a comment or a script. */
function* labelsInPage(page: string): Generator<string> {
  const text = page.toLowerCase();
  for (let index = text.indexOf("<"); index >= 0; index = text.indexOf("<", index)) {
    if (text.startsWith("<!--", index)) {
      index = text.indexOf("-->", index + 2);
      if (index < 0) return;
    }
    if (!/[a-z]/.test(text.charAt(++index))) continue;
    const attributes = new Map<string, string>();
    const tag = readTag(text, index, (name, start, end) => {
      if (!attributes.has(name)) attributes.set(name, text.slice(start, end));
    });
    if (tag === undefined || (tag.name === "body" && index > PRESCAN_LENGTH)) return;
    const content = attributes.get("http-equiv") === "content-type" ? attributes.get("content") : undefined;
    const label = attributes.get("charset") ?? IN_CONTENT.exec(content ?? "")?.[1];
    if (tag.name === "meta" && label !== undefined) yield label;
    index = RAW_TEXT.includes(tag.name) ? text.indexOf(`</${tag.name}`, tag.end) : tag.end;
    if (index < 0) return;
  }
}

/** Undefined for UTF-8, and if no charset is declared that the Encoding Standard knows. */
export async function declaredCharset(input: Input, isPage: boolean): Promise<string | undefined> {
  const start = await feedStart(input);
  const { text } = await headOf(input);
  const declaration = start > 0 ? decode((await input.peek(() => true)).subarray(start, start + PRESCAN_LENGTH)) : text;
  const ofXml = XML_DECLARATION.exec(declaration)?.[1];
  // In XML, ASCII is no label of windows-1252, and so is read as UTF-8.
  const labels = [...(isPage ? labelsInPage(text) : []), ...(ofXml && !/ascii/i.test(ofXml) ? [ofXml] : [])];
  for (const label of labels) {
    if (/^utf-?8$/i.test(label)) return undefined;
    const charset = (await import("../../syntax/charsets/encoding.js")).charsetOfLabel(label);
    if (charset === undefined || charset === "replacement") continue;
    // A declaration that was readable as ASCII cannot really be in UTF-16, so the file is read as UTF-8.
    if (charset.startsWith("utf-")) return undefined;
    return charset === "x-user-defined" ? "windows-1252" : charset;
  }
  return undefined;
}
