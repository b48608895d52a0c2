#!/usr/bin/env bash
# Remakes the pictures in the docs: all of them, or those of the topics that are named.
set -euo pipefail
cd "$(dirname "$0")"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
if [ -z "${YUNZI:-}" ]; then
	export YUNZI=$scratch/yunzi
	go build -o "$YUNZI" ../../cmd/yunzi
fi

[ $# -gt 0 ] || set -- *.sh
for topic; do
	[ "$topic" = make.sh ] || bash "${topic%.sh}.sh"
done

bytes=$(cat -- * | wc -c)
[ "$bytes" -lt 5000000 ] || { echo "The pictures take $bytes bytes; keep them under 5 MB." >&2; exit 1; }
