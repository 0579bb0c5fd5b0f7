import { decodeReadable } from "../../syntax/percent/readable.js";

/** These count anywhere in a name. */
const TELLING =
  /token|secret|passw|pwd|pass(?:phrase|code)|signature|credential|assertion|authori[sz]ation|verifier|sess(?:ion)?id|(?:api|app|access|account|auth|private|license|resource|rl)key|samlre|tempauth/;
/** These count only as a word of it, so that `keyword`, `author` and `design` do not. */
const WORDS =
  /^(?:keys?|(?:db|key|store|user)?pass|pw|psk|sig|sign|hmac|auth|bearer|jwt|[ht]?otp|pin|session|sid|ticket|csrf|xsrf)$/;
/** A code that lets someone in, as OAuth's does; a `country_code` does not. */
const CODE = /^(?:access|activation|auth|confirmation|device|invite|login|oob|recovery|reset|verification)?code$/;
/** A last word that makes it a fact about a secret, as in `token_type` and `authSource`. */
const ABOUT = /^(?:algorithm|mechanism|method|mode|name|source|type|version)$/;

/** Whether a parameter's name says that its value is secret. */
export function isSecretName(written: string): boolean {
  const name = decodeReadable(written);
  const words =
    name
      .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  if (ABOUT.test(words.at(-1) ?? "")) return false;
  return TELLING.test(name.toLowerCase()) || words.some((word) => WORDS.test(word)) || CODE.test(words.join(""));
}
