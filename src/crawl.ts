export { type DedupeOptions, dedupe } from "./crawl/dedupe.js";
export * from "./crawl/loose-rules.js";
export { registrableDomain } from "./crawl/registrable-domain.js";
export { dropParams, keepParams, onHosts } from "./crawl/rule-factories.js";
export * from "./crawl/safe-rules.js";
export { surt } from "./crawl/surt.js";
