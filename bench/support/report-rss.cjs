// Preloaded by peakMegabytes, which reads descriptor 3. Worker threads share the process, so only the main one reports.
const { writeSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");

if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));
