# shellcheck shell=bash disable=SC2154
# Checks the jars that were copied from images. Such an image need hold no program but cp.
while read -r expected jar; do
  actual=$(sha256sum <"$here/../jars/$jar")
  [[ ${actual%% *} == "$expected" ]] ||
    fail "$jar has the SHA-256 ${actual%% *}, not the pinned $expected. Check the image, or pin the new hash."
done <"$here/jars.sha256"
