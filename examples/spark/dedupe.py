"""De-duplicates a list that is too big for one machine.

    spark-submit dedupe.py INPUT OUTPUT_FOLDER [--by KEY] [--preset NAME] [--rule RULE] [--rules FILE] [--skip-rule NAME]

The options are those that choose the key in `urikit dedupe`, so --standard, --level and --base work too.
Each partition is piped through `urikit normalize`, which every executor must have, with node, on the driver's PATH.
A rule file is read on the driver and broadcast, so the executors need no copy of it.
The output has a line `key<TAB>row` for each group, with the row that came first in the input. Invalid rows are kept,
under an empty key.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from pyspark import SparkContext


# --key prints what `urikit dedupe` compares, and --json keeps each row beside its key. The format is named,
# or else it would be guessed for each partition from the lines that happen to start it.
COMMAND = ["urikit", "normalize", "--key", "--json", "--format", "lines", "--invalid", "keep"]


def keyed(partition, lines, options, rule_files, path):
    """Runs on an executor, and gives (key, (place, row)) for each line."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as rows:
        command = [*COMMAND, *options]
        for number, (name, content) in enumerate(rule_files):
            copy = Path(folder, f"{number}-{name}")
            copy.write_bytes(content)
            command += ["--rules", str(copy)]
        rows.writelines(f"{line}\n".encode() for line in lines)
        rows.seek(0)
        with subprocess.Popen(command, stdin=rows, stdout=subprocess.PIPE, env={"PATH": path}) as process:
            for record in map(json.loads, process.stdout):
                yield record.get("result"), ((partition, record["line"]), record["input"])
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)


def main(source, target, *arguments):
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--rules", action="append", type=Path, default=[])
    own, options = parser.parse_known_args(arguments)
    contents = [(file.name, file.read_bytes()) for file in own.rules]
    path = os.environ["PATH"]
    with SparkContext(appName="urikit dedupe") as spark:
        rule_files = spark.broadcast(contents)
        rows = spark.textFile(source, spark.defaultParallelism)
        rows = rows.mapPartitionsWithIndex(lambda index, lines: keyed(index, lines, options, rule_files.value, path))
        rows = rows.cache()
        firsts = rows.filter(lambda row: row[0] is not None).reduceByKey(min)
        invalid = rows.filter(lambda row: row[0] is None)
        firsts.union(invalid).map(lambda row: f"{row[0] or ''}\t{row[1][1]}").saveAsTextFile(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
