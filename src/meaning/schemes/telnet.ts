import { definitionOf, schemeBy } from "./definition.js";
import { open } from "./field.js";
import type { Equivalence, Reader, Scheme, Spelled } from "./scheme.js";
import { type Credentials, readLogin, type Server, splitAuthority, writeLogin } from "./server.js";
import type { Draft } from "./write.js";

/**
 * RFC 4248 §2. The credentials are only hints for the user.
 *
 * @example
 * telnet.parse("telnet://example.com").port; // => 23
 */
export interface TelnetFields extends Credentials, Server, Spelled {
  scheme: "telnet";
}

const PORT = 23;

export const telnetReader: Reader<TelnetFields, Draft<TelnetFields, "host">> = {
  sent: ["user", "password"],
  parse(input) {
    const [authority, path] = splitAuthority(open(input, "telnet").body);
    if (path?.text) path.refuse("path", "is not allowed in this scheme");
    return { scheme: "telnet", ...readLogin(authority, PORT) };
  },
};

export const telnetDefinition = /* @__PURE__ */ definitionOf(telnetReader, {
  equivalence: () => telnetEquivalence,
  format: (fields) => `telnet://${writeLogin(fields, PORT)}/`,
});

/**
 * telnet URLs.
 *
 * @example
 * telnet.format({ user: "a@b", host: "example.com" }); // => "telnet://a%40b@example.com/"
 */
export const telnet: Scheme<TelnetFields, Draft<TelnetFields, "host">> = /* @__PURE__ */ schemeBy(telnetDefinition);

export const telnetEquivalence: Equivalence = { defaultPort: PORT };
