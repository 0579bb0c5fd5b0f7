import fc from "fast-check";
import { crawl } from "urikit/crawl";
import { describe, expect, it } from "vitest";
import { KEYED } from "../../dist/lists/batch-fields.js";
import { gather } from "../../dist/lists/jobs/output.js";
import { Keyer } from "../../dist/lists/keys/keyer.js";
import { Kernel } from "../../dist/node/kernel/kernel.js";
import targets, { batchOfLines, sieveAgrees } from "../fuzz/targets/lists.js";
import { forAll, host, mutated, SETTINGS, webUrl } from "../support/arbitraries.js";
import { describeShared, readText } from "../support/shared.js";

const sample = (arbitrary) => fc.sample(arbitrary, SETTINGS).join("\n");

describe("the sieve answers as the general path does, or declines", () => {
  it("on URLs that are nearly normal", () => {
    const nearly = fc.oneof(
      webUrl,
      mutated(webUrl),
      host.map((name) => `http://${name}/`),
    );
    expect(sieveAgrees(batchOfLines(sample(nearly)))).toBeGreaterThan(1000);
  });

  it("on queries that rules act on", () => {
    const names =
      "a b ab A a+ %61 ref_x utm_id UTM_x _GA sid Session_ID cfid cftoken asp.net_sessionid mtm_ pk_kwd z".split(" ");
    const pair = fc.tuple(fc.constantFrom(...names, ""), fc.constantFrom("", "=", "=1", "=a=b", `=${"a".repeat(32)}`));
    const paths = fc.constantFrom("/", "/a;jsessionid=1", `/(S(${"a".repeat(24)}))/b`, "./");
    const urls = fc
      .tuple(paths, fc.array(pair, { maxLength: 3 }))
      .map(([path, pairs]) => `https://example.com${path}?${pairs.map((each) => each.join("")).join("&")}`);
    expect(sieveAgrees(batchOfLines(sample(urls)))).toBeGreaterThan(1000);
  });

  it("for every byte in every component, on either side of a vector's end", () => {
    const units = [...Array(256).keys()].flatMap((byte) => [
      String.fromCharCode(byte),
      `%${byte.toString(16).padStart(2, "0").toUpperCase()}`,
    ]);
    const places = ["$/", "a$/", "a.$/", "h/$", "h/.$a/", "h/abcdefghijklmn/$", "h/?$", "h/?a=$", "h/#$"];
    const urls = units.flatMap((unit) => places.map((place) => `http://${place.split("$").join(unit)}`));
    expect(
      sieveAgrees(batchOfLines([...urls, "https://doi.org/10.1/A", "http://dx.doi.org/10.1/A"].join("\n"))),
    ).toBeGreaterThan(1000);
  });
});

describeShared("the sieve", () => {
  it("takes most of a real crawl under the crawl preset", () => {
    const [batch, kernel] = [batchOfLines(readText("corpus/web-crawl.txt")), Kernel.create()];
    sieveAgrees(batch);
    kernel.setTrigger(new Keyer({ rules: crawl }).trigger);
    kernel.sieve(batch);
    expect(
      [...Array(batch.count).keys()].filter((index) => batch.has(index, KEYED)).length / batch.count,
    ).toBeGreaterThan(0.7);
  });
});

it("the kernel splits lines as splitLines does", () => {
  forAll(fc.string({ unit: fc.constantFrom("\r", "\n", "a", "abcdefg"), maxLength: 20 }), (text) =>
    targets.split.run(Buffer.from(text)),
  );
});

it("the kernel gathers as gather does", () => {
  const kernel = Kernel.create();
  const copyOf = ({ bytes, ends }) => [[...bytes], [...ends]];
  forAll(fc.array(fc.uint8Array({ maxLength: 40 }), { maxLength: 3 }), fc.array(fc.nat()), (sources, numbers) => {
    const size = sources.reduce((sum, { length }) => sum + length, 0);
    const cuts = numbers.map((number) => number % (size + 1)).sort((a, b) => a - b);
    const spans = Uint32Array.from(cuts.slice(cuts.length % 2));
    expect(copyOf(kernel.gather(sources, spans))).toEqual(copyOf(gather(sources, spans)));
  });
});
