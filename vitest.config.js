import { defineConfig } from "vitest/config";

// `--mode browser` runs the tests that need Chromium, and only those.
export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "browser" ? ["test/browser/*.test.js"] : ["test/**/*.test.js", "!test/browser"],
    // Tests of internals import src/. Those of the public surface import the build, which Node loads as it does for users.
    server: { deps: { external: [/\/dist\//] } },
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
