#!/bin/sh
# Installs what is missing of the named folders of requirements/, and skips names that have none.
set -eu
. scripts/apt.sh

files() {
    for group in $groups; do
        for file in requirements/"$group"/*."$1"; do
            if [ -f "$file" ]; then echo "$file"; fi
        done
    done
}

groups="$*"
files apt | xargs cat | sort -u | apt_install

[ -x .deps/venv/bin/pip ] || python3 -m venv .deps/venv
PATH="$PWD/.deps/venv/bin:$PATH"
for file in $(files pip); do
    installed=".deps/venv/$(echo "$file" | tr / -)"
    cmp -s "$file" "$installed" && continue
    pip install --quiet --disable-pip-version-check -r "$file"
    cp "$file" "$installed"
done

for file in $(files sh); do
    sh "$file"
done
