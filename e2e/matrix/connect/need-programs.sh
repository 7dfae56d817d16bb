#!/bin/sh
# Makes sure of Firefox and a Secret Service, or names the command that installs them.
set -eu

if command -v firefox-esr >/dev/null && command -v gnome-keyring-daemon >/dev/null && command -v dbus-daemon >/dev/null; then
  exit 0
fi
install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends firefox-esr gnome-keyring dbus"
[ "$(id -u)" != 0 ] || exec sh -c "$install"
! sudo -n true 2>/dev/null || exec sudo sh -c "$install"
echo "Firefox or gnome-keyring is missing. Install them with: sudo sh -c '$install'" >&2
exit 1
