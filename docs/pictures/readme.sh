#!/usr/bin/env bash
# The README's gallery, and the pictures of cli.md and scene-files.md.
set -eu

wide=(--size 1000x600 --samples 16 --renderer cpu)
"$YUNZI" render goban "${wide[@]}" --caption=false --zoom 2 --yaw 32 --pitch 27 --pan 0.03,-0.1 -o gallery-goban.jpg
"$YUNZI" render snow on.colour=firebrick "${wide[@]}" --zoom 1.25 -o gallery-snow.jpg

square=(--size 500x500 --samples 16 --renderer cpu)
"$YUNZI" render impostors "${square[@]}" --background '#e9e4da' -o gallery-impostors.jpg
"$YUNZI" render stone backlit=true "${square[@]}" --zoom 1.15 -o gallery-stone.jpg
"$YUNZI" render football "${square[@]}" --zoom 0.9 --background '#7fa37a' -o gallery-football.jpg
"$YUNZI" render teapot colour=#ffd08a metallic=1 roughness=0.22 "${square[@]}" --yaw 42 --zoom 1.05 --background '#33415c' -o gallery-teapot.jpg

"$YUNZI" compare teapot segments=24 mode=fill,wire,points,normals,uv,depth,zebra,facing,corners --size 360x240 -o views.jpg >/dev/null

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
sed -n '/^# tea.yaml/,/^```/p' ../scene-files.md | sed '$d' >"$scratch/tea.yaml"
"$YUNZI" render "$scratch/tea.yaml" --time 2 --fit tight --size 960x540 -o scene-tea.jpg
