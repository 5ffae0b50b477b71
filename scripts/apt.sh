# shellcheck shell=sh
# Sourced by the set-up scripts.

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

is_installed() {
    for name in "$@"; do
        dpkg-query -W -f '${Status}\n' "$name" 2>/dev/null | grep -q 'ok installed' && return
    done
    return 1
}

first_offered() {
    for name in "$@"; do
        apt-cache policy "$name" 2>/dev/null | grep -q 'Candidate: [^(]' && break
    done
    echo "$name"
}

# Installs the packages on standard input that are missing. A line is `a` or `a | b`.
# shellcheck disable=SC2086 # the lists are split into names on purpose
apt_install() {
    missing=$(tr -d '|' | while read -r names; do is_installed $names || echo "$names"; done)
    [ -n "$missing" ] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "setup: this is not Debian or Ubuntu. Install your system's form of these packages," >&2
        printf 'and then run make without setup:\n%s\n' "$missing" >&2
        exit 1
    fi
    as_root apt-get update -qq
    packages=$(echo "$missing" | while read -r names; do LC_ALL=C first_offered $names; done)
    echo "setup: installing" $packages
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends $packages >/dev/null
}
