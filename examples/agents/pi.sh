#!/bin/sh
# Runs `pi --print` against the scripted model: pi.sh --model deepseek/deepseek-v4-pro Hello
. "$(dirname "$0")/scratch_home.sh"
export PI_CODING_AGENT_DIR="$HOME" PI_OFFLINE=1 PI_TELEMETRY=0
# pi knows DeepSeek's roles by its host name, so at another address `compat` has to say them.
cat >"$HOME/models.json" <<JSON
{
  "providers": {
    "deepseek": {
      "baseUrl": "$HOPREPLAY_URL/v1",
      "apiKey": "dummy",
      "compat": {"supportsDeveloperRole": false}
    },
    "anthropic": {"baseUrl": "$HOPREPLAY_URL", "apiKey": "dummy"},
    "openai": {"baseUrl": "$HOPREPLAY_URL/v1", "apiKey": "dummy"},
    "google": {"baseUrl": "$HOPREPLAY_URL/v1beta", "apiKey": "dummy"}
  }
}
JSON
exec pi --print "$@"
