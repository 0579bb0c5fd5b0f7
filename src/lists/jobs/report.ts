// `report` is two jobs in a row. The first turns each row into facts, on any thread. The second groups and counts those.
import type { BlockEntry } from "../block-entry.js";
import { FactFinder } from "../report/facts.js";
import { Fact, Round, type Survey } from "../report/survey.js";
import type { Row } from "../row.js";
import type { Job } from "./job.js";

export function factsJob<R>(): Job<R, string> {
  return {
    needs: {},
    spec: { name: "facts", options: {}, ranks: 0, readsEachRow: true },
    start() {
      const finder = new FactFinder<R>();
      return { take: (entry) => entry.kind !== "passive" && [{ value: finder.of(entry), order: entry.order }] };
    },
  };
}

export function surveyJob(survey: Survey): Job<Row> {
  return {
    needs: { groups: true },
    start() {
      const round = new Round(survey);
      const fact = new Fact();
      return {
        take(entry) {
          const { block, index, group, rank } = entry as BlockEntry;
          const start = block.starts[index] as number;
          const keyStart = block.keyStarts[index] as number;
          round.add(fact.moveTo(block, start, keyStart, block.ends[index] as number, group, rank === 0));
          return false;
        },
        finish() {
          round.finish();
          return [];
        },
        byteLength: () => round.byteLength(),
      };
    },
  };
}
