#!/usr/bin/env bash
# The picture of opengl.md: examples/window on a virtual screen. It needs xvfb-run, xdotool and ffmpeg.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
CGO_ENABLED=1 go -C ../../examples/window build -o "$scratch/window" .

# The window takes its title once it has drawn a frame.
xvfb-run -a -s '-screen 0 960x540x24' bash -euc '
	"$1" &
	trap "kill $!" EXIT
	timeout 120 xdotool search --sync --name Goals windowmove 0 0
	sleep 3
	ffmpeg -v error -y -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 -q:v 2 window.jpg
' screenshot "$scratch/window"
