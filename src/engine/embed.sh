#!/bin/sh
# Builds files into the program, as a GResource.
# Usage: embed.sh GLIB-COMPILE-RESOURCES OUTPUT.c [--folder NAME FILE...]...
set -eu
compiler=$1
source=$2
list=${source%.c}.xml
shift 2

{
  echo '<gresources><gresource prefix="/">'
  while [ $# -gt 0 ]; do
    if [ "$1" = --folder ]; then
      folder=${2#.}${2:+/}
      shift
    else
      printf '<file alias="%s">%s</file>\n' "${folder#/}${1##*/}" "$1"
    fi
    shift
  done
  echo '</gresource></gresources>'
} >"$list"

for output in "--generate-source --target=$source" "--generate-header --target=${source%.c}.h"; do
  "$compiler" --internal --c-name bp_built_in "${output%% *}" "${output#* }" "$list"
done
