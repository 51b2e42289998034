#!/bin/sh
# The tests start their own PostgreSQL and Redis, so only the programs are needed.
set -eu
if command -v redis-server >/dev/null; then
    if command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1; then
        exit 0
    fi
fi
if ! command -v apt-get >/dev/null; then
    echo "Install PostgreSQL and Redis, with initdb and redis-server on PATH." >&2
    exit 1
fi
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends postgresql redis-server
