#!/bin/sh
# A throwaway PostgreSQL on the port given. Its data goes when it stops.
set -eu
for bin in /usr/lib/postgresql/*/bin; do PATH=$PATH:$bin; done
if [ "$(id -u)" = 0 ]; then # PostgreSQL refuses to run as root
    cd /
    exec setpriv --reuid postgres --regid postgres --clear-groups \
        env TMPDIR=/tmp sh -s "$1" <"$OLDPWD/$0"
fi
data=$(mktemp -d -t orders-postgres.XXXXXX)
trap 'pg_ctl -D "$data" -m immediate stop >/dev/null 2>&1 || :; rm -rf "$data"' EXIT
trap 'exit 0' TERM INT
initdb -D "$data" -U app --auth trust --encoding UTF8 --locale C --no-sync >/dev/null
postgres -D "$data" -h 127.0.0.1 -p "$1" -k "$data" -F &
wait $!
