import type { Span } from "./passwords.js";

/** Each matches what stands before a secret that no parameter names, and captures the secret. */
const SHAPES = [
  // A JSON Web Token: its header and its claims both start with `{"`.
  /(?<![\w-])(eyJ[\w-]{8,1024}\.eyJ[\w.-]+)/g,
  // The webhooks of Slack and Discord, and a bot of Telegram.
  /\/services\/T[A-Z\d]{2,16}\/B[A-Z\d]{2,16}\/(\w+)/g,
  /\/api\/(?:v\d{1,2}\/)?webhooks\/\d{16,20}\/([\w-]+)/g,
  /\/bot\d{5,16}:([\w-]+)/g,
  // The headers that carry credentials.
  /\bauthorization: ?(?:(?:basic|bearer|token) )?([\w.~+/=-]+)/gi,
  /\b(?:api-key|(?:access|auth|csrf|private|security)-token): ?([\w.~+/=-]+)/gi,
];

/** Found wherever one of the shapes is. */
export const ANY_SHAPE = new RegExp(SHAPES.map(({ source }) => source).join("|"), "i");

/** The secrets that are known by their own shape, or by that of the text before them. */
export function* shapedSecretsIn(text: string): Generator<Span> {
  for (const shape of ANY_SHAPE.test(text) ? SHAPES : []) {
    shape.lastIndex = 0;
    for (let match = shape.exec(text); match !== null; match = shape.exec(text))
      yield [shape.lastIndex - (match[1] as string).length, shape.lastIndex];
  }
}
