#!/usr/bin/env bash
# Usage: unpack.sh FOLDER PACKAGE...
# Unpacks Debian 12 packages into FOLDER, with whatever they need that this host lacks.
# Nothing is installed, so no service starts and root is not needed.
set -euo pipefail

folder=$(realpath -m "$1")
shift
apt=$folder.apt
rm -rf "$folder" "$apt"
mkdir -p "$folder" "$apt"/{lists,archives}/partial

mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sed -n 1p)
for suite in bookworm bookworm-backports; do
  echo "deb ${mirror:?this needs a Debian 12 host} $suite main"
done >"$apt/sources.list"
options=(-qq -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt" -o Debug::NoLocking=1
  -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts=-)

apt-get "${options[@]}" update
apt-get "${options[@]}" install --download-only --reinstall --no-install-recommends "$@"
for package in "$apt"/archives/*.deb; do
  dpkg --extract "$package" "$folder"
done
rm -rf "$apt"
