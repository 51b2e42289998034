#!/bin/sh
# Runs `codex exec` against the scripted model: codex.sh Hello
. "$(dirname "$0")/scratch_home.sh"
export CODEX_HOME="$HOME" OPENAI_API_KEY=dummy
cat >"$CODEX_HOME/config.toml" <<TOML
model_provider = "scripted"
sandbox_mode = "read-only"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false

[model_providers.scripted]
name = "scripted"
base_url = "$HOPREPLAY_URL/v1"
env_key = "OPENAI_API_KEY"
TOML
exec codex exec --skip-git-repo-check "$@"
