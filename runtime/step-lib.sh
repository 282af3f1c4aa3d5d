# shellcheck shell=bash
# Links the image's jars into /tmp/lib, less those that a pattern in BROKEN_JARS names.
read -ra patterns <<<"$BROKEN_JARS"
kept=()
for jar in "$PWD"/lib/*.jar; do
  for pattern in "${patterns[@]}"; do
    # shellcheck disable=SC2053
    [[ ${jar##*/} != $pattern ]] || continue 2
  done
  kept+=("$jar")
done
rm -rf /tmp/lib
mkdir /tmp/lib
ln -s "${kept[@]}" /tmp/lib/
