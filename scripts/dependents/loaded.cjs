const assert = require("node:assert/strict");
const { join } = require("node:path");

/** Asserts that this process has loaded a package under the name, and that every copy it loaded is the stand-in. */
exports.assertStandInLoaded = (name) => {
  const marker = join("/node_modules", name, "/");
  const files = Object.keys(require.cache).filter((file) => file.includes(marker) && file.endsWith(".js"));
  assert.notEqual(files.length, 0, `nothing loaded ${name}`);
  for (const file of files) {
    const folder = file.slice(0, file.lastIndexOf(marker) + marker.length);
    assert.equal(require(join(folder, "package.json")).name, "urikit-uri-js", `${file} is not the stand-in`);
  }
};
