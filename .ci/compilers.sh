# Installs the compilers of the built-in languages, and the other tools that the
# tests use, where they are missing. A test that still lacks one then fails, and is not skipped.

need_compilers() {
    local pair missing=()
    for pair in gcc:gcc g++:g++ python3:python3 javac:default-jdk-headless git:git chromium:chromium; do
        "${pair%%:*}" --version >/dev/null 2>&1 || missing+=("${pair#*:}")
    done
    [ ${#missing[@]} = 0 ] && return
    if ! command -v apt-get >/dev/null; then
        echo "The tests need these, or your system's packages of the same: ${missing[*]}" >&2
        return 1
    fi
    local install=(apt-get -qq)
    [ "$(id -u)" = 0 ] || install=(sudo "${install[@]}")
    "${install[@]}" update
    "${install[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

need_compilers
use_real_python
export GRIDWALK_TESTS_REQUIRE_TOOLS=1
