#!/bin/sh
# Installs what is missing of the named goals' lists in requirements/. A goal need not have one.
set -eu
. scripts/apt.sh
. scripts/steps.sh

goals="$*"

# Prints the lines of one kind from every list, without their first word.
lines() {
    for goal in $goals; do
        if [ -f "requirements/$goal.txt" ]; then sed -n "s/^$1 //p" "requirements/$goal.txt"; fi
    done
}

lines apt | sort -u | apt_install

[ -x .deps/venv/bin/pip ] || python3 -m venv .deps/venv
PATH="$PWD/.deps/venv/bin:$PATH"
installed=.deps/venv/installed.txt
touch $installed
missing=$(lines pip | grep -vxFf $installed || true)
if [ -n "$missing" ]; then
    # shellcheck disable=SC2086 # the list is split into names on purpose
    pip install --quiet --disable-pip-version-check $missing
    echo "$missing" >>$installed
fi

# shellcheck disable=SC2086 # as above
lines wheels | while read -r arguments; do wheels $arguments --only-binary :all: </dev/null; done

for step in $(lines step); do
    ("$step")
done
