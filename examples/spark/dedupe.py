"""De-duplicates a list that is too big for one machine.

    spark-submit dedupe.py INPUT OUTPUT_FOLDER [--by KEY] [--preset NAME] [--rule RULE] [--skip-rule NAME]

The options are those that choose the key in `urikit dedupe`, so --standard, --level and --base work too.
Each partition is piped through `urikit normalize`, which every executor must have, with node, on the driver's PATH.
The output has a line `key<TAB>row` for each group, with the row that came first in the input. Invalid rows are kept,
under an empty key.
"""

import json
import os
import shlex
import sys

from pyspark import SparkContext


def keyed(partition, lines):
    for record in map(json.loads, lines):
        yield record.get("result"), ((partition, record["line"]), record["input"])


def main(source, target, *options):
    # --key prints what `urikit dedupe` compares, and --json keeps each row beside its key. The format is named,
    # or else it would be guessed for each partition from the lines that happen to start it.
    command = shlex.join(["urikit", "normalize", "--key", "--json", "--format", "lines", "--invalid", "keep", *options])
    with SparkContext(appName="urikit dedupe") as spark:
        rows = spark.textFile(source, spark.defaultParallelism)
        # A piped command inherits no environment.
        rows = rows.pipe(command, env={"PATH": os.environ["PATH"]}, checkCode=True)
        rows = rows.mapPartitionsWithIndex(keyed).cache()
        firsts = rows.filter(lambda row: row[0] is not None).reduceByKey(min)
        invalid = rows.filter(lambda row: row[0] is None)
        firsts.union(invalid).map(lambda row: f"{row[0] or ''}\t{row[1][1]}").saveAsTextFile(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
