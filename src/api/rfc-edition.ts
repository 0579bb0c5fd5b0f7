import { errorIn } from "../syntax/core/error.js";
import { rfc3986 } from "../syntax/rfc/rfc3986.js";
import { rfc3987 } from "../syntax/rfc/rfc3987.js";
import type { Edition } from "./edition.js";

/** RFC 3986 and RFC 3987 alone, which need no Unicode table. */
export const RFC: Edition = {
  standard(id) {
    if (id === undefined || id === "rfc3987") return rfc3987;
    if (id === "rfc3986") return rfc3986;
    throw errorIn(String(id), "unknown-standard", "urikit/rfc has only rfc3986 and rfc3987");
  },
};
