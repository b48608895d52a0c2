#!/usr/bin/env bash
# The pictures of weather.md.
set -eu

snow() { "$YUNZI" render snow --samples 16 "$@"; }
snow --size 1100x620 -o snow.jpg
snow --time 0 --size 480x320 -o snow-bare.jpg
snow hours=1.8 --size 480x320 -o snow-half.jpg
snow hours=4 --size 480x320 -o snow-buried.jpg
snow preset=thunderstorm --size 1100x620 -o thunderstorm.jpg
"$YUNZI" compare snow preset=flurry,blizzard,sleet,rain,hail,fog --size 400x260 -o snow-presets.jpg
snow on=football --size 480x320 -o snow-football.jpg
snow on=goban --zoom 1.1 --size 480x320 -o snow-goban.jpg
snow deposit=flakes flake=square flakes=5000 --size 480x320 -o snow-classic.jpg
