#!/usr/bin/env bash
# Installs the system packages that a make target needs, on Debian or Ubuntu, and makes .venv.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:-}
packages=(libntru-0.5 verilator g++ make python3-dev python3-venv libmagic1)
trees=(mmdebstrap bubblewrap debian-archive-keyring)
case $target in
demo) ;;
test)
    packages+=(ccache git iverilog z3 "berkeley-abc | yosys-abc" debian-archive-keyring tcl qemu-user valgrind
        gcc-arm-linux-gnueabihf libc6-dev-armhf-cross gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
    ;;
long) packages+=("${trees[@]}" qemu-user-static arch-test) ;;
overlays) packages+=("${trees[@]}") ;;
*) echo "usage: $0 demo | test | long | overlays" >&2 && exit 2 ;;
esac

as_root=()
((EUID == 0)) || as_root=(sudo)

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Assuming that you have: ${packages[*]}" >&2
        return
    fi
    local satisfy=(apt-get -qq satisfy --no-install-recommends "${packages[@]}") plan
    plan=$("${satisfy[@]}" --simulate 2>/dev/null) && [[ $plan != *"Inst "* ]] && return
    echo "Installing what is missing of: ${packages[*]}"
    # A broken third-party source fails the update; only the install has to work.
    "${as_root[@]}" apt-get -qq update || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive "${satisfy[@]}" --no-remove >/dev/null
}

make_venv() {
    if ! python=$(scripts/find-python.sh 3.10 3.11 3.12 3.13); then
        echo "This needs Python 3.10 to 3.13, and none of those was found." >&2
        echo "Get one, with \`uv python install 3.13\` or \`pyenv install 3.13\`, and run this again." >&2
        exit 1
    fi
    "$python" -m venv --clear .venv
}

# No Debian has the Python of the PYNQ images. Without one, their tests say what to do.
fetch_the_images_python() {
    scripts/find-python.sh 3.10 >/dev/null && return
    command -v micromamba >/dev/null || return 0
    micromamba create --quiet --yes --prefix "$PWD/.venv-python3.10" \
        --override-channels --channel conda-forge python=3.10 ||
        echo "micromamba could not fetch Python 3.10, so the PYNQ images cannot be tested." >&2
}

# systemd does this as qemu is installed, but a container has no systemd.
let_the_kernel_run_armhf() {
    arch-test armhf >/dev/null && return
    local formats=/proc/sys/fs/binfmt_misc
    [[ -e $formats/register ]] || "${as_root[@]}" mount -t binfmt_misc binfmt_misc $formats
    "${as_root[@]}" tee $formats/register </usr/lib/binfmt.d/qemu-arm.conf >/dev/null
}

install_packages
[[ -x .venv/bin/pip ]] || make_venv
case $target in
test) fetch_the_images_python ;;
long) let_the_kernel_run_armhf ;;
esac
