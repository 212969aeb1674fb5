#!/usr/bin/env bash
# Redraws the PNG icons and the social picture in public/. It needs rsvg-convert and ImageMagick.
# The picture has no words, so that it suits a site under any title.
set -euo pipefail
cd "$(dirname "$0")/.."

draw() { rsvg-convert --width "$2" | convert - -strip -dither None -colors 255 "public/$1"; }
body() { sed 's/<svg[^>]*>//; s/<\/svg>//' "$1"; }

# Home screens crop an icon to a circle or a rounded square, so the cube keeps a margin.
for size in 192 512; do
  draw "icon-$size.png" "$size" <<<"<svg xmlns='http://www.w3.org/2000/svg' viewBox='-6 -6 76 76'>
    <rect x='-6' y='-6' width='76' height='76' fill='#171b3a'/>$(body public/icon.svg)</svg>"
done

board=$(cargo run --quiet --package xenoboard-render --example draw <<<'[Game "superial"] d1-c1=X a5-a6=X c2-c3=H c5-c4=H e2-e3 e5-e4' |
  sed '1s/<svg /<svg x="-255" y="-255" width="510" height="510" /')
draw social.png 1200 <<<"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1200 630'><rect width='1200' height='630' fill='#0d1027'/>
  <g fill='none' stroke='#9d8cff' transform='translate(600 315) rotate(-16)'>
    <circle r='400' fill='#171b3a' stroke='none'/><ellipse rx='560' ry='190' opacity='.5' stroke-width='2'/><ellipse rx='720' ry='290' opacity='.25' stroke-width='2'/>
    <g stroke='none'><circle cx='-520' cy='70' r='26' fill='#ffd479'/><circle cx='500' cy='-86' r='15' fill='#5ff2e0'/><circle cx='440' cy='230' r='34' fill='#9d8cff'/></g>
  </g><g transform='translate(600 315) rotate(-6)'>$board</g></svg>"
