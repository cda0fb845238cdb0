#!/usr/bin/env bash
# Installs Gazebo Harmonic from conda-forge into the folder given, for the tests that drive it.
set -euo pipefail
prefix=$1
# With an older SQLite it runs but publishes no frames. Harmonic's own Python transport is not
# packaged, and the next release's talks to it.
packages=(gz-sim8 'sqlite>=3.45' gz-transport14-python gz-msgs11-python)

[ "$(cat "$prefix/installed" 2>/dev/null)" != "${packages[*]}" ] || exit 0
command -v micromamba >/dev/null || {
  echo "micromamba is missing; see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
  exit 1
}
missing=()
command -v ip >/dev/null || missing+=(iproute2)
compgen -G '/usr/lib/*/libEGL_mesa.so.0' >/dev/null || missing+=(libegl1 libegl-mesa0 libgl1-mesa-dri)
[ ${#missing[@]} = 0 ] || { echo "System packages are missing. Run: sudo apt install ${missing[*]}"; exit 1; }

micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}"
echo "${packages[*]}" >"$prefix/installed"
