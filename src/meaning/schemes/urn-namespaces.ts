import { uppercaseEscapes } from "../../syntax/percent/normalize.js";
import type { Shape } from "./field.js";

/** What a URN namespace adds to RFC 8141. The functions take an NSS that has the shape. */
interface Namespace {
  readonly shape: Shape;
  readonly normalize?: (nss: string) => string;
  readonly checkDigit?: (nss: string) => string;
}

const compact = (nss: string): string => nss.replaceAll("-", "").toUpperCase();

/** ISBN-10 and ISSN: weights from the length down to 1, and a sum that 11 divides. */
function modulo11(digits: string): string {
  const sum = [...digits.slice(0, -1)].reduce(
    (total, digit, index) => total + Number(digit) * (digits.length - index),
    0,
  );
  return "0123456789X".charAt((11 - (sum % 11)) % 11);
}

/** ISBN-13: weights 1 and 3 in turn, and a sum that 10 divides. */
function modulo10(digits: string): string {
  const sum = [...digits.slice(0, 12)].reduce(
    (total, digit, index) => total + Number(digit) * (index % 2 === 0 ? 1 : 3),
    0,
  );
  return String((10 - (sum % 10)) % 10);
}

// RFC 8254 §2.1
const isbn: Namespace = {
  shape: {
    pattern: { test: (nss) => /^(?:\d{9}[\dX]|\d{13})$/.test(compact(nss)) && !nss.endsWith("-") },
    expected: "an ISBN of 10 or 13 digits",
  },
  checkDigit: (nss) => (compact(nss).length === 10 ? modulo11 : modulo10)(compact(nss)),
  normalize(nss) {
    const digits = compact(nss);
    // A wrong check digit must not be mended by the conversion.
    if (digits.length === 13 || !digits.endsWith(modulo11(digits))) return digits;
    const stem = `978${digits.slice(0, 9)}`;
    return stem + modulo10(stem);
  },
};

// RFC 8254 §2.2
const issn: Namespace = {
  shape: { pattern: /^\d{4}-?\d{3}[\dX]$/i, expected: "an ISSN of 8 digits" },
  checkDigit: (nss) => modulo11(compact(nss)),
  normalize: (nss) => compact(nss).replace(/^.{4}/, "$&-"),
};

// RFC 4122 §3
export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const uuid: Namespace = {
  shape: { pattern: UUID, expected: "8-4-4-4-12 hex digits" },
  normalize: (nss) => nss.toLowerCase(),
};

// RFC 3121 §2
const oasis: Namespace = {
  shape: {
    pattern: /^(?:names:(?:specification|tc|technical)|member):./,
    expected: 'under "names:specification", "names:tc", "names:technical" or "member"',
  },
};

// RFC 2648 §2. The series are extensible, and "params" (RFC 3553) has names in which case counts.
const ietf: Namespace = {
  shape: {
    pattern: /^(?:(?:rfc|fyi|std|bcp):\d+$|(?!(?:rfc|fyi|std|bcp)(?::|$)).)/i,
    expected: "a series and, for rfc, fyi, std and bcp, a number",
  },
  normalize: (nss) => (/^params:/i.test(nss) ? `params${nss.slice(6)}` : uppercaseEscapes(nss.toLowerCase())),
};

export const NAMESPACES: ReadonlyMap<string, Namespace> = /* @__PURE__ */ new Map(
  /* @__PURE__ */ Object.entries({ isbn, issn, uuid, oasis, ietf }),
);
