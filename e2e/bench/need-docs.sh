#!/bin/sh
# Unpacks Python's manual, which has the two large pages, into the folder given. It installs nothing.
set -eu

[ ! -d "$1/html" ] || exit 0
mkdir -p "$1"
cd "$1"
name() { apt-cache depends python3-doc 2>/dev/null | grep -o 'python3\.[0-9]*-doc' | head -n 1; }
download() { apt-get download -qq "$(name)" libjs-jquery libjs-underscore; }
# The lists of packages may be missing or out of date.
download 2>/dev/null || { apt-get update -qq && download; }
for archive in ./*.deb; do dpkg -x "$archive" root; done
cp -RL root/usr/share/doc/python3.*[0-9]/html html.new
mv html.new html
rm -rf root ./*.deb
