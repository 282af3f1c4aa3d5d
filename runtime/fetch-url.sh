#!/bin/sh
# fetch-url.sh (URL SHA256 FILE)...: downloads jars and checks each against its pinned hash.
set -eu
base=${0%/*}/..
fail() {
  echo "cdk8s-shardingsphere: $*" >&2
  exit 1
}
# curl reads the login from its standard input, where no process list shows it.
options() {
  if [ -n "${MIRROR_USER-}" ]; then
    printf 'user = "'
    { printf '%s:' "$MIRROR_USER" && cat "$base/mirror/password"; } | sed 's/[\\"]/\\&/g' | tr -d '\r\n'
    printf '"\n'
  fi
  [ ! -d "$base/certificates" ] || echo 'cacert = "/tmp/authorities.pem"'
}
[ -z "${MIRROR_USER-}" ] || [ -s "$base/mirror/password" ] || fail "$MIRROR_SECRET is missing or empty. Give it a value."
if [ -d "$base/certificates" ]; then
  for bundle in "${CURL_CA_BUNDLE:-/etc/ssl/certs/ca-certificates.crt}" "$base"/certificates/*.pem; do
    [ ! -r "$bundle" ] || { cat "$bundle" && echo; }
  done >/tmp/authorities.pem
fi
while [ $# -gt 0 ]; do
  options | curl --config - --fail --silent --show-error --location --globoff --proto '=http,https' \
    --connect-timeout 20 --speed-limit 1 --speed-time 60 --retry 3 --output "$base/jars/partial" --url "$1" ||
    fail "could not download $1. Check the URL, the login, and that this pod may reach it."
  actual=$(sha256sum <"$base/jars/partial")
  [ "${actual%% *}" = "$2" ] ||
    fail "$1 has the SHA-256 ${actual%% *}, not the pinned $2. The download is corrupt, or the pin is wrong."
  mv "$base/jars/partial" "$base/jars/$3"
  shift 3
done
