#!/bin/bash
# Gives the member its id, which is its ordinal in the StatefulSet plus one, and becomes the server.
set -euo pipefail

echo $((${POD_NAME##*-} + 1)) >/data/myid
exec zkServer.sh start-foreground
