#!/usr/bin/env bash
# Usage: setup.sh PYTHON
# Builds a Windows Python under Wine, with the Windows wheels of our dependencies.
set -euo pipefail
for program in micromamba ld; do
  command -v $program >/dev/null || { echo "make test-windows needs $program on PATH" >&2; exit 2; }
done
source tests/hosts/windows/wine.sh
trap stop_wine EXIT
rm -rf "$host"

tests/hosts/unpack.sh "$host/wine" wine64 libwine libz-mingw-w64
# Debian's wrapper, and the step that would install zlib, both assume /usr.
ln -sf wineserver64 "$host/wine/usr/lib/wine/wineserver"
install -D -t "$WINEPREFIX/drive_c/windows/system32" "$host"/wine/usr/x86_64-w64-mingw32/lib/zlib1.dll
wine winecfg -v win10

python=$WINEPREFIX/drive_c/Python
CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --prefix "$python" --platform win-64 \
  --override-channels --channel conda-forge python=3.11
# It holds packages laid out for Linux, and Windows cannot tell its name from Lib.
rm -rf "$python/lib"
"$1" -m uv pip install --quiet --target "$python/Lib/site-packages" --python "$1" \
  --python-platform windows --python-version 3.11 --requirements pyproject.toml pip pytest

# pydantic imports this function of Windows 10, which Wine 8 has only under an older name.
echo "EXPORTS ProcessPrng = advapi32.SystemFunction036" >"$host/bcryptprimitives.def"
ld -m i386pep --shared --entry 0 "$host/bcryptprimitives.def" -o "$python/bcryptprimitives.dll"

# As users have it: there, python.exe and device_agent.exe are launchers of another process.
wine 'C:\Python\python.exe' -m venv --system-site-packages --without-pip 'C:\Test bench\venv'
