# shellcheck shell=bash disable=SC2154
# Builds /tmp/truststore: the JDK's own authorities, and every certificate of the mounted PEM bundles.
keytool=$(readlink -f "$(command -v keytool)")
for own in "${keytool%/bin/*}"/{,jre/}lib/security/cacerts; do
  [[ ! -r $own ]] || cat "$own" >/tmp/truststore
done
total=0
for bundle in "$here"/../certificates/*.pem; do
  before=$total pem='' name=${bundle##*/}
  while IFS= read -r line || [[ -n $line ]]; do
    [[ $line != *'-----BEGIN CERTIFICATE-----'* ]] || pem=''
    pem+=$line$'\n'
    [[ $line == *'-----END CERTIFICATE-----'* ]] || continue
    total=$((total + 1))
    said=$(keytool -importcert -noprompt -alias "added-$total" -keystore /tmp/truststore -storepass changeit <<<"$pem" 2>&1) ||
      fail "trustedCertificates[${name%.pem}] holds a certificate that Java cannot read: $said"
  done <"$bundle"
  ((total > before)) || fail "trustedCertificates[${name%.pem}] holds no PEM certificate. Check its key."
done
