#!/bin/bash
# Spreads one job over processes with GNU parallel. Run it again to finish an interrupted job.
#
#   mkdir world
#   parallel.sh 8 world.ini --size 32768 --tiles 16x16 -o 'world/height_x{x}_y{y}.tif'
#
# For several machines that share the working folder: PARALLEL='--sshlogin a,b --workdir .'
set -euo pipefail

shards=${1:?usage: parallel.sh SHARDS RENDER-OPTIONS...}
shift
render=("${RIDGEWARP:-ridgewarp}" render --resume)

# parallel starts one process per processor, so each takes one thread. --quote keeps the options
# from being read by a shell again.
seq 0 $((shards - 1)) | parallel --quote "${render[@]}" --threads 1 "$@" --shard "{}/$shards"
