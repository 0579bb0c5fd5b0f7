import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    // Tests import the built package, and Node itself loads it, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 60_000,
  },
});
