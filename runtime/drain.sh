#!/bin/bash
# drain.sh PORT DELAY TIMEOUT: the preStop hook. The proxy cuts every connection on SIGTERM, so this waits for
# the endpoints to drop the pod, and then until no client is connected.
printf -v port %04X "$1"
sleep "$2"
deadline=$((SECONDS + $3))
# 01 is ESTABLISHED.
while ((SECONDS < deadline)) && grep -qsE "^ *[0-9]+: [0-9A-F]+:$port [0-9A-F:]+ 01 " /proc/net/tcp /proc/net/tcp6; do
  sleep 0.5
done
