"""De-duplicates a list or a table that is too big for one machine.

    spark-submit dedupe.py INPUT OUTPUT_FOLDER [--format lines|csv|tsv|parquet] [--column NAME|NUMBER] [--delimiter TEXT]
        [--by KEY] [--preset NAME] [--rule RULE] [--rules FILE] [--skip-rule NAME]

The options are those that choose the key in `urikit dedupe`, so --standard, --level, --base and --base-column work too.
Each partition is piped through `urikit normalize`, which every executor must have, with node, on the driver's PATH.
A rule file is read on the driver and broadcast, so the executors need no copy of it.

Of each group, the row that came first in the input is kept. So is every invalid row. The output is in no order.
A plain list gives a line `key<TAB>row` for each, with an empty key for an invalid row. A table gives the rows with all
their columns, in its own format. It may be a folder of files, which count in the order of their names. CSV and TSV
must have a header and be UTF-8, and a row with too many or too few cells ends the job. Spark reads each such file as one
partition, since a cell may hold a line break.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from pyspark.sql import SparkSession
from pyspark.sql import functions as sql

# --key prints what `urikit dedupe` compares, and --json keeps each row beside its key.
COMMAND = ["urikit", "normalize", "--key", "--json", "--invalid", "keep"]
TABLES = ["csv", "tsv", "parquet"]
# The names that urikit looks for, the likeliest first.
URL_NAMES = [["url", "uri", "iri", "link", "href"], ["address", "loc"]]
# Where a row stands in the input. Spark hands out the parts of files by size, so its own numbers do not give the order.
PLACE = {"_urikit_file": "string", "_urikit_part": "long", "_urikit_row": "long"}
# RFC 4180. By default Spark takes a backslash for an escape, ends a row inside quotes, and trims the cells that it writes.
CSV = {
    "header": True,
    "escape": '"',
    "multiLine": True,
    "ignoreLeadingWhiteSpace": False,
    "ignoreTrailingWhiteSpace": False,
    "emptyValue": "",
    "mode": "FAILFAST",
}


class Keyer:
    """Goes to the executors, and runs urikit there."""

    def __init__(self, options, rule_files):
        self.options = options
        self.rule_files = rule_files
        self.path = os.environ["PATH"]

    def records(self, lines, *reading):
        """Gives urikit's record for each line that is not blank. `reading` names the format, which would otherwise be
        guessed for each partition from the lines that happen to start it."""
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as rows:
            command = [*COMMAND, *reading, *self.options]
            for number, (name, content) in enumerate(self.rule_files.value):
                copy = Path(folder, f"{number}-{name}")
                copy.write_bytes(content)
                command += ["--rules", str(copy)]
            rows.writelines(f"{line}\n".encode() for line in lines)
            rows.seek(0)
            with subprocess.Popen(command, stdin=rows, stdout=subprocess.PIPE, env={"PATH": self.path}) as process:
                yield from map(json.loads, process.stdout)
            if process.returncode != 0:
                raise subprocess.CalledProcessError(process.returncode, command)

    def of_lines(self, partition, lines):
        """Gives (key, (place, row)) for each line."""
        for record in self.records(lines, "--format", "lines"):
            yield record.get("result"), ((partition, record["line"]), record["input"])

    def of_cells(self, rows):
        """Gives (key, place) for each (url, base, *place). The cells go as JSON, since they may hold line breaks."""
        with tempfile.TemporaryFile("w+") as places:

            def lines():
                for url, base, *place in rows:
                    print(json.dumps(place), file=places)
                    yield json.dumps({"url": url or "", "base": base or ""})
                places.seek(0)

            records = self.records(lines(), "--format", "jsonl", "--column", "url", "--base-column", "base")
            for record, place in zip(records, places, strict=True):
                yield record.get("result"), tuple(json.loads(place))


def firsts(keyed):
    """Of (key, value) pairs, the least of each key, and all that have no key."""
    keyed = keyed.cache()
    valid = keyed.filter(lambda pair: pair[0] is not None)
    return valid.reduceByKey(min).union(keyed.filter(lambda pair: pair[0] is None))


def cells_of(table, wanted, flag):
    """The column of that name or number, as text. With nothing wanted, it is the one that has a usual name."""
    names = table.columns
    if wanted is None:
        named = ([name for name in names if name.strip().lower() in usual] for usual in URL_NAMES)
        found = next(filter(None, named), [])
    elif wanted.isdecimal():
        found = [name for number, name in enumerate(names, 1) if number == int(wanted)]
    else:
        found = [name for name in names if name.strip().lower() == wanted.strip().lower()]
    if len(found) != 1:
        sys.exit(f"choose one column with {flag} from: {', '.join(names)}")
    # Without the backticks, a dot in a name would mean a field of a struct.
    return table["`" + found[0].replace("`", "``") + "`"].cast("string")


def dedupe_lines(spark, keyer, own):
    lines = spark.sparkContext.textFile(own.source, spark.sparkContext.defaultParallelism)
    kept = firsts(lines.mapPartitionsWithIndex(keyer.of_lines))
    kept.map(lambda row: f"{row[0] or ''}\t{row[1][1]}").saveAsTextFile(own.target)


def dedupe_table(spark, keyer, own):
    kind = "parquet" if own.format == "parquet" else "csv"
    options = {} if kind == "parquet" else {**CSV, "sep": own.delimiter or ("\t" if own.format == "tsv" else ",")}
    table = spark.read.format(kind).options(**options, enforceSchema=False).load(own.source)
    url = cells_of(table, own.column, "--column")
    base = cells_of(table, own.base_column, "--base-column") if own.base_column else sql.lit("")
    place = [sql.col("_metadata.file_path"), sql.col("_metadata.file_block_start"), sql.monotonically_increasing_id()]
    rows = table.withColumns(dict(zip(PLACE, place))).persist()
    # Only the URL goes through Python, so the other columns keep their types and values.
    kept = firsts(rows.select(url, base, *PLACE).rdd.mapPartitions(keyer.of_cells)).values()
    places = spark.createDataFrame(kept, ", ".join(f"{name} {type_}" for name, type_ in PLACE.items()))
    rows.join(places, list(PLACE), "left_semi").drop(*PLACE).write.format(kind).options(**options).save(own.target)


def format_of(spark, source):
    """By the extension of the first file, which may be in a folder or be compressed."""
    extensions = Path(min(spark.read.text(source).inputFiles(), default="")).suffixes[-2:]
    return next((name for name in TABLES if f".{name}" in map(str.lower, extensions)), "lines")


def main():
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("source")
    parser.add_argument("target")
    parser.add_argument("--format", choices=["lines", *TABLES])
    parser.add_argument("--column")
    parser.add_argument("--base-column")
    parser.add_argument("--delimiter")
    parser.add_argument("--rules", action="append", type=Path, default=[])
    own, options = parser.parse_known_args()
    contents = [(file.name, file.read_bytes()) for file in own.rules]
    with SparkSession.builder.appName("urikit dedupe").getOrCreate() as spark:
        own.format = own.format or format_of(spark, own.source)
        if own.format == "lines" and (own.column or own.base_column or own.delimiter):
            sys.exit("columns need a table; name its format with --format")
        keyer = Keyer(options, spark.sparkContext.broadcast(contents))
        (dedupe_lines if own.format == "lines" else dedupe_table)(spark, keyer, own)


if __name__ == "__main__":
    main()
