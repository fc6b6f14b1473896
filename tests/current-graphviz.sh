#!/bin/bash
# Builds bpstep against conda-forge's Graphviz, which is years newer than Debian's, and runs the
# tests of the figures. Needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$PWD/build-graphviz

[ -d "$work/conda" ] || micromamba create -y -q -p "$work/conda" -c conda-forge graphviz

# Only Graphviz is taken from there. Its GLib and Cairo would clash with the system's.
mkdir -p "$work/lib/pkgconfig" "$work/include" "$work/bin"
cp -a "$work"/conda/lib/{graphviz,lib{cdt,cgraph,gvc,pathplan,xdot}.so*} "$work/lib"
cp -a "$work/conda/include/graphviz" "$work/include"
ln -sf "$work/conda/bin/dot" "$work/bin"
for name in libcdt libcgraph libgvc; do
  sed "s|$work/conda|$work|" "$work/conda/lib/pkgconfig/$name.pc" >"$work/lib/pkgconfig/$name.pc"
done

export PKG_CONFIG_PATH=$work/lib/pkgconfig PATH=$work/bin:$PATH
[ -d "$work/build" ] || meson setup "$work/build" -Dwerror=true
meson test -C "$work/build" --print-errorlogs diagram figures
echo "Passed with Graphviz $(pkg-config --modversion libgvc)"
