// `instanceof` fails on what another realm made: an iframe, or under Jest, Node's own modules.

const tagOf = (value: unknown): string => Object.prototype.toString.call(value);

export const isBytes = (value: unknown): value is Uint8Array => tagOf(value) === "[object Uint8Array]";

export const isArrayBuffer = (value: unknown): value is ArrayBuffer => tagOf(value) === "[object ArrayBuffer]";

export const isDate = (value: unknown): value is Date => typeof value === "object" && tagOf(value) === "[object Date]";

export const isErrorNamed = (value: unknown, name: "RangeError" | "TypeError"): value is Error =>
  (value as Partial<Error> | null | undefined)?.name === name;
