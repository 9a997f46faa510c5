#!/usr/bin/env bash
# Installs the system packages that a make target needs, on Debian or Ubuntu, and makes .venv.
# Usage: scripts/setup.sh demo | test | overlays
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(libntru-0.5 verilator g++ make python3-dev python3-venv)
case "${1:-}" in
demo) ;;
test)
    packages+=(git iverilog z3 berkeley-abc tcl qemu-user gcc-arm-linux-gnueabihf libc6-dev-armhf-cross
        gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
    ;;
overlays) packages+=(mmdebstrap bubblewrap debian-archive-keyring) ;;
*) echo "usage: $0 demo | test | overlays" >&2 && exit 2 ;;
esac

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Assuming that you have: ${packages[*]}" >&2
        return
    fi
    local missing=() as_root=()
    for package in "${packages[@]}"; do
        [[ $(dpkg-query -Wf '${Status}' "$package" 2>/dev/null) == *"ok installed" ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    # A broken third-party source fails the update; only the install has to work.
    "${as_root[@]}" apt-get -qq update || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

install_packages
if [[ ! -x .venv/bin/pip ]]; then
    if ! python=$(scripts/find-python.sh 3.10 3.11 3.12 3.13); then
        echo "This needs Python 3.10 to 3.13, and none of those was found." >&2
        echo "Get one, with \`uv python install 3.13\` or \`pyenv install 3.13\`, and run this again." >&2
        exit 1
    fi
    "$python" -m venv --clear .venv
fi
