#!/bin/sh
# Unpacks Python's manual, which has the two large pages, into the folder given. It installs nothing.
set -eu

[ ! -d "$1/html" ] || exit 0
mkdir -p "$1"
cd "$1"
name() { apt-cache depends python3-doc 2>/dev/null | grep -o 'python3\.[0-9]*-doc' | head -n 1; }
[ -n "$(name)" ] || apt-get update -qq
package=$(name)
apt-get download -qq "$package" libjs-jquery libjs-underscore 2>/dev/null
for archive in ./*.deb; do dpkg -x "$archive" root; done
cp -RL root/usr/share/doc/python3.*[0-9]/html html.new
mv html.new html
rm -rf root ./*.deb
