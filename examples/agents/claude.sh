#!/bin/sh
# Runs `claude --print` against the scripted model: claude.sh Hello
. "$(dirname "$0")/scratch_home.sh"
export CLAUDE_CONFIG_DIR="$HOME" CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_AUTOUPDATER=1
export ANTHROPIC_BASE_URL="$HOPREPLAY_URL" ANTHROPIC_API_KEY=dummy
exec claude --print "$@"
