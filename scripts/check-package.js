// Lints the tarball: its manifest with publint, and how TypeScript resolves each entry with attw.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { checkout, pack } from "./packing.js";

const tarball = pack();
const lint = (tool, ...args) => execFileSync(join(checkout, "node_modules/.bin", tool), args, { stdio: "inherit" });

lint("publint", "run", tarball, "--strict");
lint("attw", tarball, "--profile", "esm-only", "--format", "table-flipped");
