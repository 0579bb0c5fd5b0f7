import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { expect, test } from "vitest";
import { describeShared, readWpt } from "../support/shared.js";
import { launch } from "./support.js";

describeShared("the bundled library in a browser", () => {
  test("passes the web platform's parsing tests", async () => {
    const cases = readWpt("urltestdata.json");
    const input = fileURLToPath(new URL("../../dist/entries/index.js", import.meta.url));
    const { output } = await build({
      input,
      write: false,
      platform: "browser",
      output: { format: "iife", name: "urikit", minify: true },
    });
    const browser = await launch();
    try {
      const page = await browser.newPage();
      await page.addScriptTag({ content: output[0].code });
      // As JSON text both ways, since some cases hold lone surrogates.
      const hrefs = await page.evaluate(
        (json) =>
          JSON.stringify(
            JSON.parse(json).map(({ input, base }) => globalThis.urikit.tryParse(input, { base: base ?? undefined })),
          ),
        JSON.stringify(cases),
      );
      expect(cases).toHaveLength(891);
      expect(JSON.parse(hrefs)).toEqual(cases.map(({ href }) => href ?? null));
    } finally {
      await browser.close();
    }
  });
});
