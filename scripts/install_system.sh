#!/bin/sh
# Installs whichever of the programs that the tests need are missing, from Debian's packages.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

missing=""
for program in chromium redis-server git curl jq sqlite3 openssl; do
    has $program || missing="$missing $program"
done
has npm || missing="$missing nodejs npm"
has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || missing="$missing postgresql"
has nginx || [ -x /usr/sbin/nginx ] || missing="$missing nginx-light"
[ -n "$missing" ] || exit 0

if ! has apt-get; then
    echo "The tests need these programs. Install them, then run make again:$missing" >&2
    exit 1
fi
sudo=""
[ "$(id -u)" = 0 ] || sudo=sudo
echo "Installing$missing"
$sudo apt-get update -qq
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing >/dev/null
