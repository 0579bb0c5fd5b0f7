// Reading must take no more memory for ten times the rows, in any format. `normalize` holds no keys.
import { FORMATS } from "../support/format-files.js";
import { isInstalled, peakMegabytes, urikit } from "../support/processes.js";
import { row } from "../support/row.js";

/** Room for the heap and the buffers to reach their working size. */
const AT_MOST = 1.5;

export default function* () {
  for (const [format, { file, rows = 100_000, flags = [], program }] of Object.entries(FORMATS)) {
    if (program !== undefined && !isInstalled(program)) continue;
    // By default only the longer file gets a second thread, whose heap would be counted as growth.
    const peak = (count) => peakMegabytes(urikit("normalize", "--threads", "1", ...flags, "-f", file(count)));
    yield row({
      work: `urikit normalize on one thread, peak RSS, ${format}, ${(10 * rows).toLocaleString("en")} rows`,
      peer: "a tenth of them",
      unit: "MB",
      ours: peak(10 * rows),
      theirs: peak(rows),
      atMost: AT_MOST,
    });
  }
}
