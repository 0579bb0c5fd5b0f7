import { defineConfig } from "vitest/config";

// `--mode browser` runs the tests that need Chromium, and only those.
export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "browser" ? ["test/browser/*.test.js"] : ["test/**/*.test.js", "!test/browser"],
    // Tests import the built package, and Node itself loads it, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
