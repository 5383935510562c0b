#!/bin/sh
# Runs `mud` with the container's arguments.
set -eu

# Builders write to the world, so a new game gets its own copy of the starter world, in the volume.
if [ "${1:-}" = serve ] && [ ! -e "$MUD_DATA/world" ]; then
    rm -rf "$MUD_DATA/.new-world"
    cp -R "$(dirname "$0")/../../world" "$MUD_DATA/.new-world"
    mv "$MUD_DATA/.new-world" "$MUD_DATA/world"
fi
exec mud "$@"
