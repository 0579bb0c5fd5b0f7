const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Writes control and bidi characters as `\uXXXX`, so that text cannot steer a terminal. JSON stays JSON. */
export function visible(text: string, spared = ""): string {
  return text.replace(UNSAFE, (character) =>
    spared.includes(character)
      ? character
      : `\\u${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`,
  );
}
