# shellcheck shell=bash disable=SC2154
# Lays out the metrics agent in /tmp/agent, from the jars prop where that has it, and otherwise from the image.
# The agent looks for its config and its plug-ins beside its own jar, and follows no link.
rm -rf /tmp/agent
mkdir -p /tmp/agent/{conf,plugins}
cp "$here/agent.conf" /tmp/agent/conf/agent.yaml
main=("$here"/../jars/*.agent)
plugins=("$here"/../jars/*.plugin)
if ((${#main[@]} == 0)); then
  main=(agent/shardingsphere-agent*.jar)
  plugins=(agent/plugins/{lib,metrics}/*.jar)
fi
[[ ${#main[@]} -gt 0 && ${plugins[*]} == *prometheus* ]] ||
  fail "metrics is on, and this image has no Prometheus agent in $PWD/agent. Add the agent's jars to jars, use an image that has it, or turn metrics off."
cp "${main[0]}" /tmp/agent/agent.jar
for plugin in "${plugins[@]}"; do
  name=${plugin##*/}
  cp "$plugin" "/tmp/agent/plugins/${name%.*}.jar"
done
