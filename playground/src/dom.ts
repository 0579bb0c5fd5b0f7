export type Child = Node | string | false | null | undefined;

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

/** Names each invisible character, which could otherwise hide or reorder the text around it. */
export function visible(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u200B\uFEFF\xAD]/gu,
    (character) => `⟨U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`,
  );
}

export function code(text: string): HTMLElement {
  return element("code", "", visible(text));
}

export function button(label: string, onClick: (button: HTMLButtonElement) => void): HTMLButtonElement {
  const node = element("button", "", label);
  node.type = "button";
  node.addEventListener("click", () => onClick(node));
  return node;
}

export function card(title: string, width: "half" | "full", ...children: Child[]): HTMLElement {
  const node = element("section", width, element("h2", "", title), ...children);
  node.ariaLabel = title;
  return node;
}

export function definitions(pairs: readonly (readonly [string, Child])[]): HTMLElement {
  return element("dl", "", ...pairs.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

export function remark(text: string): HTMLElement {
  return element("p", "faint", text);
}
