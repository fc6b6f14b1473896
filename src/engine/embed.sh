#!/bin/sh
# Builds files into the program, as a C table that base/built-in.h describes.
# Usage: embed.sh TABLE [--folder NAME FILE...]...
set -eu
echo '#include "base/built-in.h"'
echo "const BpBuiltIn $1[] = {"
shift
while [ $# -gt 0 ]; do
  if [ "$1" = --folder ]; then
    folder=$2
    shift
  else
    echo "{\"$folder/${1##*/}\", $(wc -c <"$1"), \"\""
    od -An -v -to1 "$1" | sed 's/  */\\/g; s/\\$//; s/.*/"&"/'
    echo '},'
  fi
  shift
done
echo '{0}};'
