// A file stands in for the text while it is open. The text stays, and is back when the file is closed.
import { field, find, visible } from "../dom.js";
import { announce } from "../handing.js";

let file: File | undefined;

export const openFile = (): File | undefined => file;

function show(next: File | undefined): void {
  file = next;
  find("#pasting").hidden = next !== undefined;
  find("#file").hidden = next === undefined;
  // A link could not hold the file.
  find("#clean .share").hidden = next !== undefined;
  find("#file code").textContent = visible(next?.name ?? "");
  field("charset").value = "";
}

export function watchFile(onChange: (isNew: boolean) => void): void {
  function take(next: File | undefined): void {
    show(next);
    onChange(true);
  }
  const hasFile = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes("Files") ?? false;

  // Anywhere on the page, or the browser would leave it to show the file.
  addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 1) announce("The page reads one file at a time. The command reads several.");
    else take(files[0]);
  });
  // The text of a link must not stay hidden behind a file. This listens before the page is drawn anew.
  addEventListener("popstate", () => new URLSearchParams(location.hash.slice(1)).has("text") && show(undefined));
  find("#open").addEventListener("click", () => field("file").click());
  field("file").addEventListener("change", () => {
    take(field("file").files?.[0]);
    field("file").value = "";
  });
  field("charset").addEventListener("input", () => onChange(false));
  find("#file button").addEventListener("click", () => {
    take(undefined);
    field("text").focus();
  });
}
