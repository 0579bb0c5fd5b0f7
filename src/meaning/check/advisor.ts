import type { ProblemCode } from "../../syntax/core/codes.js";
import type { Advisor } from "../../syntax/uri/read.js";
import { advise } from "./advise.js";

/** `strict` must go on accepting what it did, so newer warnings stay warnings. */
const NEVER_ERRORS: readonly ProblemCode[] = ["entity-in-query", "field-unsafe", "field-irregular", "earlier-edition"];

export const ADVISOR: Advisor = { advise, failsStrict: ({ code }) => !NEVER_ERRORS.includes(code) };
