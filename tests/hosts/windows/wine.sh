# Sourced by the scripts beside it. Defines `wine`, with a prefix that nothing else uses.
host=$PWD/build/hosts/windows
export WINEPREFIX=$host/prefix WINEDEBUG=-all
# numpy needs Microsoft's C runtime. The rest keeps Wine from offering downloads and adding menus.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe="
export LC_ALL=C.UTF-8  # For file names. Programs still get Windows-1252.
unset PYTHONDONTWRITEBYTECODE PYTHONPATH PYTHONIOENCODING PYTHONUTF8 DISPLAY

# Windows Python does not start when its output is a Linux file.
wine() {
  LD_LIBRARY_PATH=$host/wine/usr/lib/x86_64-linux-gnu "$host/wine/usr/lib/wine/wine64" "$@" \
    </dev/null 2>&1 | cat
}
stop_wine() { "$host/wine/usr/lib/wine/wineserver" --kill || true; }
