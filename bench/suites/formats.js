// Reading must take no more memory for ten times the rows, in any format. `normalize` holds no keys.
import { FORMATS } from "../support/format-files.js";
import { isInstalled, peakMegabytes, urikit } from "../support/processes.js";
import { row } from "../support/row.js";

/** Room for the heap and the buffers to reach their working size, and for a second thread. */
const AT_MOST = 1.5;

export default function* () {
  for (const [format, { file, rows = 100_000, flags = [], program }] of Object.entries(FORMATS)) {
    if (program !== undefined && !isInstalled(program)) continue;
    const peak = (count) => peakMegabytes(urikit("normalize", ...flags, "-f", file(count)));
    yield row({
      work: `urikit normalize, peak RSS, ${format}, ${(10 * rows).toLocaleString("en")} rows`,
      peer: "a tenth of them",
      unit: "MB",
      ours: peak(10 * rows),
      theirs: peak(rows),
      atMost: AT_MOST,
    });
  }
}
