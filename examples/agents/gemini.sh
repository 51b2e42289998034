#!/bin/sh
# Runs Gemini CLI against the scripted model: gemini.sh --prompt Hello
. "$(dirname "$0")/scratch_home.sh"
export GEMINI_CLI_HOME="$HOME" GEMINI_CLI_TRUST_WORKSPACE=true
export GOOGLE_GEMINI_BASE_URL="$HOPREPLAY_URL" GEMINI_API_KEY=dummy
mkdir -p "$HOME/.gemini"
cat >"$HOME/.gemini/settings.json" <<JSON
{
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false}
}
JSON
exec gemini "$@"
