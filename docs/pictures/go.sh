#!/usr/bin/env bash
# The pictures of go.md.
set -eu

game=$(dirname "$0")/../../subject/goban/testdata/full.sgf
"$YUNZI" render "$game" --samples 16 -o go-final.jpg
"$YUNZI" render "$game" move=150 segments=64 last=false --yaw 12 --pitch 32 --zoom 2.1 --caption=false --size 1024x576 --samples 16 -o go-close.jpg
"$YUNZI" render goban set=shell --yaw=-18 --pitch 40 --size 1024x576 --samples 16 -o go-shell.jpg
"$YUNZI" render "$game" view=top numbers=1-60 captured=keep --size 640x710 -o go-diagram.jpg
"$YUNZI" render goban board=19 view=top crop=auto last=false labels=B1:a,B2:b \
	try=A3,A4,B3,B4,C3,C4,C2,D3,D2,E3,D1,E2,w:F1,w:D5 --caption=false --size 420x380 -o go-problem.jpg
"$YUNZI" render goban from=86 move=100 pace=0.5 hold=1.5 --size 560x316 -o go-replay.gif
