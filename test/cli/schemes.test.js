import { expect, it } from "vitest";
import { records, succeeded, urikit } from "./support.js";

const OWN_GRAMMARS = ["ed2k://|server|192.0.2.1|4661|/", "pack://application:,,,/a.xaml"];

it("parse shows the scheme's fields", () => {
  expect(urikit(["parse", "mailto:a@example.com?subject=1+1"]).stdout).toMatch(
    /^fields\s+to +\["a@example.com"\]\s+subject +"1\+1"$/m,
  );
});

it("parse --json has the fields, or null where the scheme gives none", () => {
  const { stdout } = urikit(["parse", "--json", "data:,Hi", "gopher://h/0/../a", "doi:10.1000/182", "geo:91,0", "x:y"]);
  expect(records(stdout).map(({ fields }) => fields)).toMatchObject([
    { bytes: "SGk=" },
    { selector: "/../a" },
    { suffix: "182" },
    null,
    null,
  ]);
});

it.each(["parse", "check", "normalize"])("%s accepts ed2k and pack unless a standard is named", (command) => {
  expect(urikit([command, ...OWN_GRAMMARS]).status).toBe(0);
  expect(urikit([command, "--standard", "whatwg", ...OWN_GRAMMARS]).status).toBe(1);
});

it.each([
  ["path", "posix", "file:///a%20b", "/a b"],
  ["path", "windows", "file://nas/a/b", "\\\\nas\\a\\b"],
  ["file-url", "posix", "/a#b", "file:///a%23b"],
  ["file-url", "windows", "C:\\a b", "file:///C:/a%20b"],
])("convert --to %s --platform %s %s", (form, platform, input, output) => {
  expect(urikit(["convert", "--to", form, "--platform", platform, input])).toEqual(succeeded(output));
});

it("convert --to path refuses an escaped slash", () => {
  expect(urikit(["convert", "--to", "path", "file:///a%2Fb"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no-path"),
  });
});
