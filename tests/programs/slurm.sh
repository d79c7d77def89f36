#!/usr/bin/env bash
# Runs examples/cluster/slurm.sh under a Slurm of one node, and compares its tiles with a whole
# render: slurm.sh PROGRAM EMPTY-FOLDER. It needs root. Its own namespaces keep the daemons on
# loopback, and end them with it.
set -euo pipefail
(($$ == 1)) || exec unshare --net --uts --pid --fork --kill-child --mount-proc "$0" "$@"
example=$(realpath "$(dirname "$0")/../../examples/cluster/slurm.sh")
RIDGEWARP=$(realpath "$1")
cd "$2"
export RIDGEWARP SLURM_CONF=$PWD/slurm.conf

hostname localhost
ip link set lo up
ip address add 127.0.0.2 dev lo # with 127.0.0.1 alone, getaddrinfo takes IPv4 for absent
cat >slurm.conf <<EOF
ClusterName=check
SlurmctldHost=localhost
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$PWD/munge.socket
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
MailProg=/bin/true
# Room for two of the example's tasks at once, whatever the machine has.
SlurmdParameters=config_overrides
NodeName=localhost CPUs=16 RealMemory=8192
PartitionName=all Nodes=localhost Default=YES
EOF
mungekey --keyfile munge.key
munged --force --key-file "$PWD/munge.key" --socket "$PWD/munge.socket" \
    --pid-file "$PWD/munged.pid" --seed-file "$PWD/munged.seed" --log-file "$PWD/munged.log"
slurmctld -D 2>slurmctld.log &
slurmd -D 2>slurmd.log &

recipe=(--preset frontier --size 512)
submit() {
    timeout 600 sbatch --wait --array=0-3 "$example" "${recipe[@]}" --tiles 3x3 \
        -o 'world/height_x{x}_y{y}.tif'
}
mkdir world
submit
rm world/height_x1_y2.tif
submit
cat slurm-*.out
test -s world/height.manifest.json
gdal_translate -q -of ENVI world/height.vrt joined.f32
"$RIDGEWARP" render "${recipe[@]}" -o whole.f32
cmp joined.f32 whole.f32
