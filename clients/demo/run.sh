#!/bin/sh
# Plays the demo against the daemon in a build folder: clients/demo/run.sh [BUILD_DIR]
set -eu
exec "${PYTHON:-/usr/bin/python3}" "$(dirname "$0")/demo.py" "${1:-build}/downranged"
