#!/bin/sh
# Runs `opencode run` against the scripted model: opencode.sh --model deepseek/deepseek-v4-pro Hello
. "$(dirname "$0")/scratch_home.sh"
export OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_SHARE=1
export OPENCODE_DISABLE_DEFAULT_PLUGINS=1 OPENCODE_DISABLE_LSP_DOWNLOAD=1 npm_config_offline=true
export OPENCODE_CONFIG_CONTENT='{
  "enabled_providers": ["deepseek", "anthropic", "openai", "google"],
  "provider": {
    "deepseek": {"options": {"baseURL": "{env:HOPREPLAY_URL}/v1", "apiKey": "dummy"}},
    "anthropic": {"options": {"baseURL": "{env:HOPREPLAY_URL}/v1", "apiKey": "dummy"}},
    "openai": {"options": {"baseURL": "{env:HOPREPLAY_URL}/v1", "apiKey": "dummy"}},
    "google": {"options": {"baseURL": "{env:HOPREPLAY_URL}/v1beta", "apiKey": "dummy"}}
  }
}'
exec opencode run "$@"
