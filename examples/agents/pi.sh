#!/bin/sh
# Runs `pi --print` against the scripted model: pi.sh --model deepseek/deepseek-v4-pro Hello
. "$(dirname "$0")/scratch_home.sh"
export PI_CODING_AGENT_DIR="$HOME" PI_OFFLINE=1 PI_TELEMETRY=0
cat >"$HOME/models.json" <<JSON
{
  "providers": {
    "deepseek": {"baseUrl": "$HOPREPLAY_URL/v1", "apiKey": "dummy"},
    "anthropic": {"baseUrl": "$HOPREPLAY_URL", "apiKey": "dummy"},
    "openai": {"baseUrl": "$HOPREPLAY_URL/v1", "apiKey": "dummy"},
    "google": {"baseUrl": "$HOPREPLAY_URL/v1beta", "apiKey": "dummy"}
  }
}
JSON
exec pi --print "$@"
