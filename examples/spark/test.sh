#!/usr/bin/env bash
# Runs the job on Spark in local mode, and compares its keys and rows with those of `urikit dedupe`.
# Usage: npm run test:spark [-- LIST [OPTION…]]. Without options it tries several keys and rules.
# It needs Java and spark-submit, which comes with pyspark.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
list=${1:-$root/examples/links.txt}
command -v spark-submit >/dev/null || { echo "spark-submit is not on PATH: install pyspark" >&2; exit 2; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ln -s "$root/dist/bin/urikit.js" "$work/urikit"
export PATH=$work:$PATH LC_ALL=C SPARK_LOCAL_IP=127.0.0.1

compare() {
  rm -rf "$work/out"
  spark-submit --master 'local[2]' --conf spark.ui.enabled=false "$root/examples/spark/dedupe.py" \
    "$list" "$work/out" "$@" >"$work/log" 2>&1 || { grep -v -e " INFO " -e "^\sat " "$work/log" >&2; exit 1; }

  urikit dedupe "$@" --format lines --invalid keep "$list" >"$work/rows"
  urikit normalize --key "$@" --format lines --invalid drop -f "$work/rows" >"$work/keys"
  diff <(cut -f 2- "$work"/out/part-* | sort) <(sort "$work/rows")
  diff <(cut -f 1 "$work"/out/part-* | grep . | sort) <(grep . "$work/keys" | sort)
  echo "With $*, Spark and urikit dedupe agree on all $(wc -l <"$work/rows") rows and their keys."
}

if (($# > 1)); then
  compare "${@:2}"
else
  compare --preset crawl
  compare --by site
  compare --by '{host} {path} {query:id}' --preset loose --skip-rule drop-www --rule drop-params=id@example.com
  urikit learn -q "$root/examples/evidence.csv" -o "$work/learned.json"
  compare --preset crawl --rules "$work/learned.json" --rule force-https --rules="$root/test/fixtures/rules-1.json"
fi
