#!/bin/bash
# Spreads one job over a Slurm job array, in a folder that the nodes share:
#
#   mkdir world
#   sbatch --array=0-15 slurm.sh world.ini --size 32768 --tiles 16x16 -o 'world/height_x{x}_y{y}.tif'
#
# The array must be one range without gaps. Submit the same array again to finish an interrupted job.
#SBATCH --job-name=ridgewarp
#SBATCH --array=0-15
#SBATCH --cpus-per-task=8
#SBATCH --mem=4G
#SBATCH --requeue
set -euo pipefail

first=${SLURM_ARRAY_TASK_MIN:?submit this with sbatch}
shard=$((SLURM_ARRAY_TASK_ID - first))/$((SLURM_ARRAY_TASK_MAX - first + 1))
exec "${RIDGEWARP:-ridgewarp}" render --resume --threads "${SLURM_CPUS_PER_TASK:-1}" "$@" \
    --shard "$shard"
