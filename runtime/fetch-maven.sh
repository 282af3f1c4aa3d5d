#!/bin/bash
# fetch-maven.sh (GROUP:ARTIFACT:VERSION SHA256 FILE)...: downloads jars with Maven's own client, which knows its
# default repository, and checks each against its pinned hash.
set -euo pipefail
here=${0%/*}
fail() {
  echo "cdk8s-shardingsphere: $*" >&2
  exit 1
}
export MAVEN_OPTS='-Duser.home=/tmp -XX:TieredStopAtLevel=1'
if [[ -d $here/../certificates ]]; then
  # shellcheck source=/dev/null
  (source "$here/step-certificates.sh")
  MAVEN_OPTS+=' -Djavax.net.ssl.trustStore=/tmp/truststore -Djavax.net.ssl.trustStorePassword=changeit'
fi
repository=$(mktemp -d)
trap 'rm -rf "$repository"' EXIT
cd "$repository"
cp "$here/fetch-maven.xml" pom.xml
while (($# > 0)); do
  IFS=: read -r group artifact version <<<"$1"
  mvn --batch-mode --quiet "-Dmaven.repo.local=$repository" "-Dg=$group" "-Da=$artifact" "-Dv=$version" validate ||
    fail "could not download $1. Check the coordinates, and that this pod may reach Maven's repository, or set mavenRepository."
  jar=${group//.//}/$artifact/$version/$artifact-$version.jar
  actual=$(sha256sum <"$jar")
  [[ ${actual%% *} == "$2" ]] ||
    fail "$1 has the SHA-256 ${actual%% *}, not the pinned $2. The download is corrupt, or the pin is wrong."
  mv "$jar" "$here/../jars/$3"
  shift 3
done
