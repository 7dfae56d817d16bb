#!/bin/sh
# Makes sure that adb is on PATH: installs it if that needs no password, and otherwise names the command that does.
set -eu

! command -v adb >/dev/null || exit 0
! command -v brew >/dev/null || exec brew install --cask android-platform-tools

install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends adb"
if command -v apt-get >/dev/null; then
  [ "$(id -u)" != 0 ] || exec sh -c "$install"
  ! sudo -n true 2>/dev/null || exec sudo sh -c "$install"
fi
echo "adb was not found. Put Android's platform tools on PATH; on Debian: sudo sh -c '$install'" >&2
exit 1
