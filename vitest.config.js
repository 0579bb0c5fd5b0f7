import { defineConfig } from "vitest/config";

const COMMON = {
  // Tests of internals import src/. Those of the public surface import the build, which Node loads as it does for users.
  server: { deps: { external: [/\/dist\//] } },
  maxWorkers: "100%",
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

const projects = ["chromium", "firefox"].map((browser) => ({
  test: { ...COMMON, name: browser, include: ["test/browser/*.test.js"], provide: { browser } },
}));

// `--mode browser` runs the tests that need a browser, and only those, once in each.
export default defineConfig(({ mode }) => ({
  test: mode === "browser" ? { projects } : { ...COMMON, include: ["test/**/*.test.js", "!test/browser"] },
}));
