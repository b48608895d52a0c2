#!/usr/bin/env bash
# The pictures of shapes.md.
set -eu

"$YUNZI" render stone --size 960x540 -o stone.jpg
"$YUNZI" compare stone material=yunzi,glass colour=black,white,seagreen --size 380x250 -o stone-materials.jpg
"$YUNZI" compare stone profile=double colour=black,white --size 520x340 -o stone-lenses.jpg
"$YUNZI" render stone backlit=true --size 960x540 -o stone-backlit.jpg
"$YUNZI" compare stone blend=0,1 mode=fill,normals,zebra --zoom 1.05 --size 400x260 --samples 16 -o stone-band.jpg
"$YUNZI" compare stone mapping=polar,wrap --mode uv --pitch 50 --yaw 160 --size 380x300 -o stone-mapping.jpg
"$YUNZI" compare --size 320x320 -o spheres.jpg
"$YUNZI" compare football inflate=0,0.5,1 --size 360x360 -o football.jpg
"$YUNZI" render football net=true --size 1100x550 -o football-net.png
"$YUNZI" compare impostors style=exact,flat --size 440x440 -o impostors.jpg
"$YUNZI" render impostors count=36 radius=3cm lines=9 --size 560x420 -o impostors-lines.jpg
"$YUNZI" render teapot --size 960x540 -o teapot.jpg
