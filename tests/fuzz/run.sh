#!/bin/bash
# Fuzzes a reader under ASan and UBSan. Needs clang and its libFuzzer.
# Usage: tests/fuzz/run.sh sheet|lesson [SECONDS]. A failing input is left in build-fuzz/.
set -euo pipefail
cd "$(dirname "$0")/../.."
name=${1:?sheet or lesson}
build=build-fuzz
corpus=$build/corpus-$name

[ -d $build ] || CC=clang meson setup $build -Dbuildtype=debug -Doptimization=1 -Db_lundef=false \
  -Db_sanitize=address,undefined -Dc_args='-fsanitize=fuzzer-no-link -fno-sanitize-recover=all'
ninja -C $build "tests/fuzz/fuzz-$name"

mkdir -p "$corpus"
if [ "$name" = lesson ]; then
  cp lessons/*.yaml "$corpus"
  for notation in src/lesson/notations/*.yaml; do
    { cat lessons/first-step.yaml; echo notation:; sed 's/^/  /' "$notation"; } \
      >"$corpus/notation-${notation##*/}"
  done
else
  for sheet in tests/data/sheets/*/* tests/data/published/cs589-small/printed.txt tests/unit/sheet.c; do
    sed 's/\\n/\n/g; s/\\\\/\\/g' "$sheet" | split -l 8 - "$corpus/${sheet##*/}-"
  done
fi
G_DEBUG=fatal-warnings G_SLICE=always-malloc "$build/tests/fuzz/fuzz-$name" "$corpus" \
  -max_total_time="${2:-600}" -max_len=2048 -timeout=10 -artifact_prefix=$build/
