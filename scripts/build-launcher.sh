#!/usr/bin/env bash
# Lints and builds the launcher, and writes its jar to the given path: by default, the one that is committed.
# It needs Maven and JDK 17, since another JDK writes other class files.
set -euo pipefail

launcher=$(cd "$(dirname "$0")/../runtime/launcher" && pwd)
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

mvn -B -q -f "$launcher/pom.xml" "-Dlauncher.output=$build" compiler:compile pmd:check jar:jar
cp "$build/launcher.jar" "${1:-$launcher/launcher.jar}"
