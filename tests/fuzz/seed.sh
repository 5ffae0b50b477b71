#!/bin/sh
# Fills a folder with a corpus for each fuzz target: seed.sh SDKBIND FOLDER
set -eu

sdkbind=$1
cd "$2"
root=$OLDPWD
mkdir -p binary doxygen macros model profile versions

cp "$root"/tests/support/hard-headers/macros_*.h "$root"/tests/golden/constants/constants.h macros/
cp "$root"/tests/support/hard-headers/comments_encoding.h "$root"/tests/golden/documented/documented.h doxygen/
# Every command and tag that the reader knows.
sed -n 's/^ *{"\([a-z]*\)", MARKUP.*/ * \\\1 x <\1>y<\/\1>/p' "$root"/src/pass/doc/doxygen.c > doxygen/markup
cp "$root"/allowlists/*.json profile/
for header in "$root"/tests/support/hard-headers/*.h; do
    case $header in *c23.h) standard=gnu2x ;; *) standard=gnu11 ;; esac
    "$sdkbind" "$header" --library x -o "model/$(basename "$header" .h).json" -- -std=$standard 2>/dev/null
done
printf '>=12.4,<13' > versions/range
printf '# define V (12040U) /* x */\n' > versions/header
echo 'int f(void) { return 1; }' > f.c
cc -shared -s -nostdlib -Wl,-z,noseparate-code,-rpath,/x,-soname,libf.so f.c -lc -o binary/elf
clang-19 -target arm64-apple-macos11 -c f.c -o f.o
ld64.lld-19 -arch arm64 -platform_version macos 11.0 11.0 -dylib -fixup_chains -rpath /x f.o -o binary/mach-o
clang-19 -target x86_64-pc-windows-msvc -c f.c -o f.o
lld-link-19 /dll /noentry /export:f f.o /out:binary/pe.dll /implib:f.lib
