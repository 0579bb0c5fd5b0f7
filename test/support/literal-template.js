// RFC 6570 §2, transcribed rule by rule, with "'" among the literals and without the reserved operators.
const planes = Array.from("123456789ABCD", (plane) => `\\u{${plane}0000}-\\u{${plane}FFFD}`).join("");
const ucschar = `[\\xA0-\\uD7FF\\uF900-\\uFDCF\\uFDF0-\\uFFEF${planes}\\u{E1000}-\\u{EFFFD}]`;
const iprivate = "[\\uE000-\\uF8FF\\u{F0000}-\\u{FFFFD}\\u{100000}-\\u{10FFFD}]";
const pctEncoded = "%[\\dA-Fa-f]{2}";
const literals = `[\\x21\\x23-\\x24\\x26-\\x3B\\x3D\\x3F-\\x5B\\x5D\\x5F\\x61-\\x7A\\x7E]|${ucschar}|${iprivate}|${pctEncoded}`;
const varchar = `(?:\\w|${pctEncoded})`;
const varspec = `${varchar}(?:\\.?${varchar})*(?::[1-9]\\d{0,3}|\\*)?`;
const expression = `\\{[+#./;?&]?${varspec}(?:,${varspec})*\\}`;

export const TEMPLATE = new RegExp(`^(?:${literals}|${expression})*$`, "u");

export const TEMPLATES = ["/users{/id}{?a,b*}", "http://h/é/{+a.b:12}{#%41}", "{.a}{;b_1:9999}{&c}%20'"];
