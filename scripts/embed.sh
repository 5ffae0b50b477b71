#!/bin/sh
# Prints a C file that holds the named files, as declared in src/base/embedded.h.
set -eu

echo '#include "base/embedded.h"'
echo 'const EmbeddedFile embedded_files[] = {'
for file in "$@"; do
    echo "{\"$file\", \"\""
    od -An -v -tx1 "$file" | sed -e 's/ *\([0-9a-f][0-9a-f]\)/\\x\1/g' -e 's/ //g' -e 's/.*/"&"/'
    echo '},'
done
echo '{NULL, NULL}};'
