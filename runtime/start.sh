#!/bin/bash
# Prepares the container, then becomes the command in its arguments, so that java is PID 1 and gets SIGTERM.
# The ConfigMap holds only the steps that this proxy needs.
set -euo pipefail
shopt -s nullglob
readonly here=${0%/*}
fail() {
  echo "cdk8s-shardingsphere: $*" >&2
  exit 1
}
for step in "$here"/step-*.sh; do
  # shellcheck source=/dev/null
  (source "$step")
done
exec "$@"
