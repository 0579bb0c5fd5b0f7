// Makes all that derives from the ES modules in dist and the list of entries.
import { buildCommonJs } from "./build/commonjs.js";
import { writeExports } from "./build/exports.js";
import { buildJoined } from "./build/joined.js";
import { buildStandIn } from "./build/stand-in.js";

writeExports();
// First, since it copies declarations that the CommonJS build then moves.
await buildStandIn();
await buildJoined();
await buildCommonJs();
