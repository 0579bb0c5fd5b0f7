#!/usr/bin/env bash
# Runs the job on Spark in local mode, and compares its keys and rows with those of `urikit dedupe`.
# Usage: npm run test:spark [-- LIST]. It needs Java and spark-submit, which comes with pyspark.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
list=${1:-$root/examples/links.txt}
command -v spark-submit >/dev/null || { echo "spark-submit is not on PATH: install pyspark" >&2; exit 2; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ln -s "$root/dist/bin/urikit.js" "$work/urikit"
export PATH=$work:$PATH LC_ALL=C SPARK_LOCAL_IP=127.0.0.1

spark-submit --master 'local[2]' --conf spark.ui.enabled=false "$root/examples/spark/dedupe.py" \
  "$list" "$work/out" --preset crawl >"$work/log" 2>&1 || { grep -v -e " INFO " -e "^\sat " "$work/log" >&2; exit 1; }

urikit dedupe --preset crawl --invalid keep "$list" >"$work/rows"
diff <(cut -f 2- "$work"/out/part-* | sort) <(sort "$work/rows")
diff <(cut -f 1 "$work"/out/part-* | grep . | sort) <(urikit normalize --key --preset crawl --invalid drop -f "$work/rows" | sort)
echo "Spark and urikit dedupe agree on all $(wc -l <"$work/rows") rows and their keys."
