#!/bin/sh
# Playwright drives the chromium on PATH. Any arguments are further packages, such as fonts.
set -eu
command -v chromium >/dev/null && [ $# = 0 ] && exit 0
if ! command -v apt-get >/dev/null; then
    command -v chromium >/dev/null && exit 0
    echo "Install Chromium, and put it on PATH as chromium." >&2
    exit 1
fi
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core "$@"
