#!/usr/bin/env bash
# Prints an interpreter of one of the given versions, the default one if it will do.
set -u
shopt -s nullglob

candidates=(python3)
for version in "$@"; do
    candidates+=("python$version" "${PYENV_ROOT:-$HOME/.pyenv}/versions/$version".*/bin/python
        "${XDG_DATA_HOME:-$HOME/.local/share}/uv/python/cpython-$version".*/bin/python
        "$(dirname "$0")/../.venv-python$version/bin/python")
done
for candidate in "${candidates[@]}"; do
    "$candidate" -c '
import ensurepip, sys
if "%d.%d" % sys.version_info[:2] not in sys.argv[1:]:
    sys.exit(1)
print(sys.executable)' "$@" 2>/dev/null && exit 0
done
exit 1
