# shellcheck shell=bash
# Installing and building, shared by the scripts. Everything here writes to standard error.

ROOT=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
JOBS=$(nproc)
TOOLS=${QUEENSTONE_TOOLS:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/queenstone/tools}

# Debian's Python packages are seen by this interpreter, which may not be the first on PATH.
PYTHON=/usr/bin/python3

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# packages_for GROUP...: the names that packages.txt lists under these groups.
packages_for() {
    local group
    for group; do
        awk -v group="$group" '$1 == group { print $2 }' "$ROOT/scripts/packages.txt"
    done
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# Asks for a password only where there is a terminal to type it in.
as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif ! command -v sudo >/dev/null; then
        return 1
    elif [ -t 0 ]; then
        sudo "$@"
    else
        sudo --non-interactive "$@"
    fi
}

# need_packages GROUP...: installs what is missing, or exits with the command that would.
need_packages() {
    local package missing=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian; assuming that you have: $(packages_for "$@" | xargs)" >&2
        return
    fi
    for package in $(packages_for "$@"); do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Installing ${missing[*]}" >&2
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    # One unreachable source fails the update, though the others may have all that we need.
    as_root "${apt[@]}" update >&2 || true
    as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
        fail "Some packages are missing and could not be installed. Run this, then try again:" "" \
            "    sudo apt-get update && sudo apt-get install -y ${missing[*]}"
}

# Makes $TOOLS/bin hold what tools.txt lists.
need_tools() {
    local list=$ROOT/scripts/tools.txt specs
    cmp -s "$list" "$TOOLS/tools.txt" && return
    mapfile -t specs < <(grep -v '^#' "$list")
    command -v micromamba >/dev/null ||
        fail "The linters for Python and the page come from conda-forge. Install micromamba, then try again."
    echo "Installing ${specs[*]} in $TOOLS" >&2
    local verb=create
    [ ! -d "$TOOLS/conda-meta" ] || verb=install
    micromamba "$verb" --quiet --yes --prefix "$TOOLS" --channel conda-forge "${specs[@]}" >&2 ||
        fail "micromamba could not install them from conda-forge."
    cp "$list" "$TOOLS/tools.txt"
}

web_npm() {
    (cd "$ROOT/clients/web" && PATH=$TOOLS/bin:$PATH npm --silent "$@")
}

# Makes clients/web/node_modules hold the page's linters and axe-core.
need_page_tools() {
    local web=$ROOT/clients/web
    need_tools
    [ "$web/node_modules/.package-lock.json" -nt "$web/package-lock.json" ] ||
        web_npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
}

# configure CMAKE_ARGUMENT...: a folder that is already configured keeps its generator.
configure() {
    local generator="Unix Makefiles"
    ! command -v ninja >/dev/null || generator=Ninja
    CMAKE_GENERATOR=${CMAKE_GENERATOR:-$generator} \
        cmake -S "$ROOT" --log-level=WARNING "$@" >&2
}

# compile FOLDER [TARGET...]
compile() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$JOBS" ${1+--target "$@"} >&2
}

# unit_tests FOLDER [CTEST_ARGUMENT...]
unit_tests() {
    ctest --test-dir "$1" --parallel "$JOBS" --output-on-failure --no-tests=error --timeout 300 \
        "${@:2}"
}

# end_to_end_tests FOLDER [PYTEST_ARGUMENT...]: these wait a lot, so two share each core.
end_to_end_tests() {
    (cd "$ROOT" && QUEENSTONE_BUILD=$1 "$PYTHON" -m pytest --quiet --dist loadgroup \
        --numprocesses "$((JOBS < 4 ? 2 * JOBS : 8))" "${@:2}")
}
