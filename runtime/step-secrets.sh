# shellcheck shell=bash disable=SC2154
# Copies the proxy's files into the memory-backed conf folder, with each marker replaced by its secret.
# A marker stands inside a double-quoted YAML scalar, so writing every character as \UXXXXXXXX keeps any value exact.
LC_ALL=C.UTF-8
printf -v probe '\303\251'
((${#probe} == 1)) || fail "this image lacks the C.UTF-8 locale, which reading secrets needs. Use an image that has it."
declare -A escaped
escape() {
  local file=$here/../secrets/$1 what="key \"${1#*/}\" of Secret \"${1%/*}\"" value code decoded text='' i
  [[ -r $file ]] || fail "$what is missing. Create it in this namespace."
  # read succeeds only if it meets its delimiter. It goes byte by byte, since bash can drop bytes that are not UTF-8.
  if LC_ALL=C IFS= read -r -d '' value <"$file"; then fail "$what holds a NUL byte. Store text in it."; fi
  [[ -n $value ]] || fail "$what is empty, and the proxy takes an empty password to mean any password. Give it a value."
  [[ $value != *$'\n' ]] || echo "cdk8s-shardingsphere: warning: $what ends in a newline, which counts as part of it." >&2
  for ((i = 0; i < ${#value}; i++)); do
    printf -v code '\\U%08X' "'${value:i:1}"
    text+=$code
  done
  printf -v decoded %b "$text"
  [[ $decoded == "$value" ]] || fail "$what is not valid UTF-8. Store text in it."
  escaped[$1]=$text
}
umask 077
for source in "$here"/*.yaml; do
  while IFS= read -r line || [[ -n $line ]]; do
    while [[ $line == *'<<secret:'*'>>'* ]]; do
      rest=${line#*'<<secret:'}
      reference=${rest%%'>>'*}
      [[ -n ${escaped[$reference]-} ]] || escape "$reference"
      line=${line%%'<<secret:'*}${escaped[$reference]}${rest#*'>>'}
    done
    printf '%s\n' "$line"
  done <"$source" >"conf/${source##*/}"
done
