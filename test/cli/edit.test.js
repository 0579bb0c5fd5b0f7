import { describe, expect, it } from "vitest";
import { lines, succeeded, urikit } from "./support.js";

const SITE = "https://example.com";

describe("edit", () => {
  it.each([
    ["--set host=example.org", `${SITE}/a?b#c`, "https://example.org/a?b#c"],
    ["--set query:p=2", `${SITE}/?q=%93%FA&flag&s=a%20b&p=1`, `${SITE}/?q=%93%FA&flag&s=a%20b&p=2`],
    ["--set query:p=2", "HTTP://Example.com:80/é/../x?s='&p=1", "HTTP://Example.com:80/é/../x?s='&p=2"],
    ["--append path=a/b", `${SITE}/x/?q`, `${SITE}/x/a/b?q`],
    ["--remove query:utm_*", `${SITE}/?utm_a=1&id=%7e&utm_b`, `${SITE}/?id=%7e`],
    ["--set segment:-1=a/b --remove segment:1", `${SITE}/x/y`, `${SITE}/a%2Fb`],
    ["--remove query --append query:a=#", `${SITE}/?x`, `${SITE}/?a=%23`],
  ])("%s on %s", (flags, input, output) => {
    expect(urikit(["edit", ...flags.split(" "), input])).toEqual(succeeded(output));
  });

  it.each(["--append path=../b", "--set host=example.org/x", "--remove segment:2"])("refuses %s", (flags) => {
    expect(urikit(["edit", ...flags.split(" "), `${SITE}/a`])).toEqual({
      status: 1,
      stdout: lines(`${SITE}/a`),
      stderr: expect.stringContaining("impossible-edit"),
    });
  });

  it("names the targets when given another", () => {
    const stderr = expect.stringContaining("query:NAME=VALUE");
    expect(urikit(["edit", "--set", "hostname=a", SITE])).toEqual({ status: 2, stdout: "", stderr });
  });
});
