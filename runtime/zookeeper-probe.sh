#!/bin/bash
# zookeeper-probe.sh PORT COMMAND TEXT: passes if the answer to a four-letter command has TEXT in it.
set -euo pipefail

exec 3<>"/dev/tcp/127.0.0.1/$1"
printf %s "$2" >&3
[[ $(cat <&3) == *"$3"* ]]
