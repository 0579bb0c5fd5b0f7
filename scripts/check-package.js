// Lints both tarballs: the manifest with publint, and how TypeScript resolves each entry, in every mode, with attw.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { checkout, pack, packStandIn } from "./packing.js";

const lint = (tool, ...args) => execFileSync(join(checkout, "node_modules/.bin", tool), args, { stdio: "inherit" });

for (const tarball of [pack(), packStandIn()]) {
  lint("publint", "run", tarball, "--strict");
  lint("attw", tarball, "--no-definitely-typed", "--format", "table-flipped");
}
