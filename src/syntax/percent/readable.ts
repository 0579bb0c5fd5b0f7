/** Decodes the escapes that are UTF-8. A run of bytes that is not, such as a word in a legacy charset, stays as written. */
export function decodeReadable(text: string): string {
  if (!text.includes("%")) return text;
  return text.replace(/%[0-7][\da-f]|(?:%[89a-f][\da-f])+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}
