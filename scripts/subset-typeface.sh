#!/usr/bin/env bash
# Remakes public/fonts/ from Space Grotesk. It needs npm, and Python's fonttools and brotli.
# The licence reserves no name, so the subset keeps the typeface's own.
set -euo pipefail
out="$(cd "$(dirname "$0")/.." && pwd)/public/fonts"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

tar --extract --gzip --file "$(npm pack --silent @fontsource-variable/space-grotesk@5.3.1)"
fonttools varLib.instancer --quiet package/files/space-grotesk-latin-wght-normal.woff2 wght=400:700 --output weights.ttf
subset() {
  fonttools subset weights.ttf --unicodes="$2" --layout-features=kern,tnum --name-IDs='*' --no-hinting \
    --flavor=woff2 --output-file="$out/$1.woff2"
}
# What the site's own words use, and the rest of Latin-1, which is fetched only for a name that needs it.
# style/typeface.css repeats the ranges.
subset space-grotesk 20-7e,a0,b7,d7,e9,2013-2014,2018-2019,201c-201d,2026
subset space-grotesk-more a1-b6,b8-d6,d8-e8,ea-ff,152-153,2022,20ac,2212
cp package/LICENSE "$out/OFL.txt"
