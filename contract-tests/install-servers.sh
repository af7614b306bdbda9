#!/bin/sh
# Installs the test servers into .servers. It never fails the build: a variable, Docker or the
# PATH may supply the servers instead, and tests that find none say what to install.
servers="$(cd "$(dirname "$0")/.." && pwd)/.servers"

if [ -e "$servers" ]; then
  exit 0
elif ! command -v micromamba >/dev/null; then
  echo "micromamba is not installed, so the test servers will not be."
elif ! micromamba create --yes --quiet --prefix "$servers" --override-channels -c conda-forge \
  postgresql=18 valkey-server=9.1.0 moto=5.1.22; then
  rm -rf "$servers"
  echo "The test servers could not be installed; the next build tries again."
fi
