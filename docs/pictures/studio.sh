#!/usr/bin/env bash
# The screenshots of studio.md, which a test takes in Chromium.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
CI=true go test ../../internal/studio -run 'TestPageFitsItsWindow/studio' -artifacts -outputdir "$scratch"
find "$scratch" -name 'studio*.jpg' -exec install -m 644 {} . ';'
