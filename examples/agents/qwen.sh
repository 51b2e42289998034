#!/bin/sh
# Runs Qwen Code against the scripted model: qwen.sh --model deepseek-v4-pro --prompt Hello
. "$(dirname "$0")/scratch_home.sh"
export OPENAI_BASE_URL="$HOPREPLAY_URL/v1" OPENAI_API_KEY=dummy
mkdir -p "$HOME/.qwen"
cat >"$HOME/.qwen/settings.json" <<JSON
{
  "security": {"auth": {"selectedType": "openai"}},
  "general": {"enableAutoUpdate": false},
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false}
}
JSON
exec qwen "$@"
