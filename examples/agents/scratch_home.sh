# Gives an agent a home of its own, so that it reads and changes none of your settings.
: "${HOPREPLAY_URL:?run this through hopreplay try}"
export HOME="${AGENT_HOME:-$PWD/.agent-home}" DO_NOT_TRACK=1
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME XDG_STATE_HOME
mkdir -p "$HOME"
exec </dev/null # an agent would add standard input to its prompt, and wait for its end
