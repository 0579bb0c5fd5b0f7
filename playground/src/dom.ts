export type Child = Node | string | false | null | undefined;

/** More of one text would slow the page, and nobody reads it. Copying takes all of it. */
const MAX_SHOWN_LENGTH = 400;

/** Builds an element. A string becomes a text node, so what is typed can never be markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className !== "") node.className = className;
  node.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return node;
}

export function find<T extends HTMLElement>(selector: string): T {
  return document.querySelector(selector) as T;
}

export function field<T extends HTMLElement = HTMLInputElement>(name: string): T {
  return find(`[name="${name}"]`);
}

/** Sets a field only if it differs, or the caret would jump while typing. */
export function fill(name: string, value: string): void {
  if (field(name).value !== value) field(name).value = value;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The text with a name for each invisible character, which could hide or reorder the text around it. */
export function named(text: string): string {
  return text.replace(
    /(?! )[\p{Cc}\p{Bidi_Control}\p{Z}\u200B\u2060\uFEFF\xAD]/gu,
    (character) => `⟨U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`,
  );
}

/** The start and the end of a text that is well over `maxLength`, and the count of the characters between them. */
function endsOf(text: string, maxLength: number): { head: string; leftOut: string; tail: string } | undefined {
  if (text.length <= maxLength * 1.25) return undefined;
  // Neither may keep half of a surrogate pair.
  const head = text.slice(0, maxLength / 2).replace(/\p{Cs}$/u, "");
  const tail = text.slice(-maxLength / 2).replace(/^\p{Cs}/u, "");
  return { head, leftOut: counted(text.length - head.length - tail.length, "character"), tail };
}

/** The text cut short, with its invisible characters named. */
export function visible(text: string): string {
  const ends = endsOf(text, MAX_SHOWN_LENGTH);
  return named(ends ? `${ends.head} ⟨${ends.leftOut} not shown⟩ ${ends.tail}` : text);
}

/** Text as code. If it is long, a button stands for its middle and shows that. */
export function abridged(text: string, maxLength: number, show: (part: string) => Child[]): HTMLElement {
  // A space at either end could not be seen.
  const marked = text.replace(/^ | $/g, "⟨space⟩");
  const whole = (): HTMLElement => element("code", "", ...show(marked));
  const ends = endsOf(marked, maxLength);
  if (ends === undefined) return whole();
  const more = button(`Show the other ${ends.leftOut}`, () => {
    node.replaceChildren(...whole().childNodes);
    Object.assign(node, { tabIndex: -1 }).focus({ preventScroll: true });
  });
  more.className = "middle";
  const node = element("code", "", ...show(ends.head), more, ...show(ends.tail));
  return node;
}

export function code(text: string): HTMLElement {
  return abridged(text, MAX_SHOWN_LENGTH, (part) => [named(part)]);
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const node = element("button", "", label);
  node.type = "button";
  node.addEventListener("click", onClick);
  return node;
}

export function card(title: string, width: "half" | "full", ...children: Child[]): HTMLElement {
  const node = element("section", width, element("h2", "", title), ...children);
  node.ariaLabel = title;
  return node;
}

export function definitions(pairs: readonly (readonly [string, ...Child[]])[]): HTMLElement {
  const entries = pairs.flatMap(([name, ...value]) => [element("dt", "", name), element("dd", "", ...value)]);
  return element("dl", "", ...entries);
}

export function remark(...children: Child[]): HTMLElement {
  return element("p", "faint", ...children);
}

export function notice(...children: Child[]): HTMLElement {
  return element("p", "notice", ...children);
}

/** Stands in for a view's result when making that has thrown, so that the last input's is not left on show. */
export function faultNotice(error: unknown): HTMLElement {
  return notice("This is a fault of urikit, not of your input: ", code(String(error)));
}

const PAGE_ITEMS = 50;

/** A list that shows its first items, and more of them on request. */
export function pagedList<T>(items: readonly T[], itemOf: (item: T) => Child[]): HTMLElement {
  const list = element("ul", "");
  const more = button("", () => {
    const first = list.children.length;
    showPage();
    // The button may be gone now.
    Object.assign(list.children[first] as HTMLElement, { tabIndex: -1 }).focus();
  });
  function showPage(): void {
    const page = items.slice(list.children.length, list.children.length + PAGE_ITEMS);
    list.append(...page.map((item) => element("li", "", ...itemOf(item))));
    const left = items.length - list.children.length;
    more.textContent = `Show more (${left.toLocaleString("en")} left)`;
    if (left === 0) more.remove();
  }
  const node = element("div", "paged", list, more);
  showPage();
  return node;
}
