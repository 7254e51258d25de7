# What `.ci/run`, `.ci/lint` and `.ci/speed` share, and the compilers that they need beside the stable one.

OLDEST_RUST=1.63
WINDOWS=x86_64-pc-windows-msvc
SIDE_WORKSPACES=(shared-io/peers shared-io/fuzz xtask/analysis/fuzz xtask/draft/fuzz)

step() { printf '\n== %s\n' "$*"; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

need_components() {
    { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 || rustup component add rustfmt clippy
}

# A version manager's `python3` is a script that looks for the real one at each start, which slows every run.
# The real one's folder may hold another rustc, so only a link goes on the PATH.
use_real_python() {
    mkdir "$scratch/real-python"
    ln -s "$(python3 -c 'import sys; print(sys.executable)')" "$scratch/real-python/python3"
    PATH=$scratch/real-python:$PATH
}

# Prints the folder that a conda-forge package is installed in.
from_conda_forge() {
    local prefix="$scratch/${1%%=*}"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2 && echo "$prefix"
}

# Sets the array `oldest_rustc`. Debian 12's own rustc is that version.
find_oldest_rustc() {
    oldest_rustc=(/usr/bin/rustc)
    is_oldest() { "${oldest_rustc[@]}" --version 2>/dev/null | grep -qF "rustc $OLDEST_RUST."; }
    is_oldest && return
    if [ "$(id -u)" = 0 ] && grep -qs bookworm /etc/os-release; then
        apt-get update -qq && apt-get install -y -qq --no-install-recommends rustc >/dev/null && is_oldest && return
    fi
    if rustup toolchain install $OLDEST_RUST --profile minimal --no-self-update; then
        oldest_rustc=(rustup run $OLDEST_RUST rustc)
    else
        oldest_rustc=("$(from_conda_forge "rust=$OLDEST_RUST")/bin/rustc")
    fi
    is_oldest
}

# Sets `windows_flags` to what rustc needs to find std for Windows.
find_windows_std() {
    windows_flags=
    timeout --foreground 120 rustup target add $WINDOWS 2>/dev/null && return
    windows_flags="--sysroot $(from_conda_forge "rust-std-$WINDOWS=$(rustc --version | cut -d' ' -f2)" --no-deps)"
}
