#!/usr/bin/env bash
# The README's gallery, and the pictures of cli.md and scene-files.md.
set -eu

tile=(--size 600x400 --samples 16)
"$YUNZI" render goban "${tile[@]}" --caption=false --zoom 1.6 --yaw 24 --pitch 34 --pan 0,-0.06 -o gallery-goban.jpg
"$YUNZI" render snow "${tile[@]}" -o gallery-snow.jpg
"$YUNZI" render stone backlit=true "${tile[@]}" -o gallery-stone.jpg
"$YUNZI" render impostors "${tile[@]}" -o gallery-impostors.jpg
"$YUNZI" render football "${tile[@]}" -o gallery-football.jpg
"$YUNZI" render teapot segments=36 colour=ivory --overlay wire "${tile[@]}" -o gallery-teapot.jpg

"$YUNZI" compare teapot segments=24 mode=fill,wire,points,normals,uv,depth,zebra,facing,corners --size 360x240 -o views.jpg

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
sed -n '/^# tea.yaml/,/^```/p' ../scene-files.md | sed '$d' >"$scratch/tea.yaml"
"$YUNZI" render "$scratch/tea.yaml" --time 2 --fit tight --size 960x540 -o scene-tea.jpg
