// What parse5, which follows the HTML Standard's parser, makes of a page.
import { Parser } from "parse5";

const HTML = "http://www.w3.org/1999/xhtml";

/** Notes the start tags as they are tokenized, since the tree drops some and copies others. */
class Recorder extends Parser {
  tags = [];

  onStartTag(token) {
    this.tags.push({ name: token.tagName, attrs: token.attrs.map((attribute) => ({ ...attribute })) });
    super.onStartTag(token);
  }
}

/** HTML §13.2.5.42 starts a CDATA section in any element that is not HTML's. parse5 leaves out integration points. */
function allowCdataInIntegrationPoints(parser) {
  const { tokenizer } = parser;
  const original = tokenizer._stateMarkupDeclarationOpen;
  tokenizer._stateMarkupDeclarationOpen = (codePoint) => {
    // Pending text may reopen a formatting element.
    tokenizer._emitCurrentCharacterToken(null);
    const { inForeignNode } = tokenizer;
    tokenizer.inForeignNode = (parser.openElements.current.namespaceURI ?? HTML) !== HTML;
    original.call(tokenizer, codePoint);
    tokenizer.inForeignNode = inForeignNode;
  };
}

export function* descendants(node) {
  for (const child of node.childNodes ?? []) {
    yield child;
    yield* descendants(child);
  }
}

export const attributeOf = ({ attrs }, wanted) => attrs?.find(({ name }) => name === wanted)?.value;

/** The tree; each `href` and `src` as `[element, attribute, value]`; and the `href` of each `base` that counts. */
export function parsed(html) {
  const parser = new Recorder({ scriptingEnabled: false });
  allowCdataInIntegrationPoints(parser);
  parser.tokenizer.write(html, true);
  const references = parser.tags
    .filter(({ name }) => name !== "base")
    .flatMap(({ name, attrs }) => attrs.map((attribute) => [name, attribute.name, attribute.value]))
    .filter(([, attribute, value]) => ["href", "src"].includes(attribute) && /[^\t\n\f\r ]/.test(value));
  const bases = [...descendants(parser.document)]
    .filter(({ tagName, namespaceURI }) => tagName === "base" && namespaceURI === HTML)
    .flatMap((element) => attributeOf(element, "href") ?? []);
  return { document: parser.document, references, bases };
}
