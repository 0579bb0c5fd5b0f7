// Makes the package build the regexes that it leaves until their first use.

import * as urikit from "urikit";
import { Keyer } from "../../dist/lists/keys/keyer.js";
import { Where } from "../../dist/lists/where.js";
import { keepParts } from "../../dist/meaning/rules/keep-parts.js";
import { Kernel } from "../../dist/node/kernel.js";
import { DRIVERS } from "../../test/support/drivers.js";
import { attempt } from "../../test/support/outcomes.js";

// Between them, these need each component escaped, and the rules for labels.
const PIECES = ["é", "%C3%A9", " |é\uE000", "%EE%80%80"];
const URLS = PIECES.map((piece) => `http://u${piece}@é.example/${piece}?${piece}#${piece}`);

export async function exercise() {
  for (const { samples, calls } of DRIVERS) {
    const texts = [...samples.slice(0, 8), ...PIECES, ...URLS];
    for (const call of calls) for (const text of texts) attempt(() => call(text));
  }
  for (const standard of urikit.standards.flatMap(({ id, aliases }) => [id, ...aliases])) {
    for (const call of [urikit.check, urikit.normalize, urikit.toUri, urikit.toIri])
      for (const url of [...URLS, "xmpp://é@h/é@h/é?é;k=é"]) attempt(() => call(url, { standard }));
  }
  Where.of("title~a", {});
  keepParts(["/*-{id}.html", "/{id}-*", "/*{id}", "/*/{id}?a=*"]);
  keepParts(["/{name}", "/a/{name}.html"]);
  keepParts(["/{id:3}-{name}.html", "/{name}_{id}"]);
  Kernel.create(new Keyer({}), 1);
}
