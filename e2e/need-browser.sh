#!/bin/sh
# Makes sure that there is a Chromium-family browser: installs one if that needs no password, and
# otherwise names the command that does.
set -eu

[ -z "${LD_BROWSER:-}" ] || exit 0
for name in chromium chromium-browser google-chrome google-chrome-stable microsoft-edge brave-browser; do
  ! command -v "$name" >/dev/null || exit 0
done
for name in Chromium "Google Chrome" "Microsoft Edge" "Brave Browser"; do
  [ ! -d "/Applications/$name.app" ] || exit 0
done

if command -v apt-get >/dev/null; then
  install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-inter fonts-dejavu-core"
elif command -v dnf >/dev/null; then
  install="dnf install -y chromium"
elif command -v pacman >/dev/null; then
  install="pacman -S --noconfirm chromium"
elif command -v brew >/dev/null; then
  exec brew install --cask google-chrome
else
  echo "No browser was found. Install Chromium, or set LD_BROWSER to one." >&2
  exit 1
fi

if [ "$(id -u)" = 0 ]; then
  exec sh -c "$install"
elif sudo -n true 2>/dev/null; then
  exec sudo sh -c "$install"
fi
echo "No browser was found. Install one with: sudo sh -c '$install'" >&2
exit 1
