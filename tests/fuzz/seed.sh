#!/bin/sh
# Fills a folder with a corpus for each fuzz target: seed.sh SDKBIND FOLDER
set -eu

sdkbind=$1
cd "$2"
root=$OLDPWD
mkdir -p arguments binary doxygen macros model object profile prototypes roles versions

cp "$root"/tests/support/hard-headers/macros_*.h "$root"/tests/golden/constants/constants.h macros/
cp "$root"/tests/support/hard-headers/comments_encoding.h "$root"/tests/golden/documented/documented.h doxygen/
# Every command and tag that the reader knows.
sed -n 's/^ *{"\([a-z]*\)", MARKUP.*/ * \\\1 x <\1>y<\/\1>/p' "$root"/src/pass/doc/doxygen.c > doxygen/markup
cp "$root"/allowlists/*.json profile/
for header in "$root"/tests/support/hard-headers/*.h; do
    case $header in *c23.h) standard=gnu2x ;; *) standard=gnu11 ;; esac
    "$sdkbind" "$header" --library x -o "model/$(basename "$header" .h).json" -- -std=$standard 2>/dev/null
done
for header in "$root"/tests/support/cpp/*.hpp "$root"/tests/support/bodies/constructs.h; do
    "$sdkbind" "$header" --allowlist-file "$header" --library x -o "model/$(basename "$header").json" 2>/dev/null
done
sed -n 's/^ *"\(sh_.*:.*=.*\)",*$/\1/p' "$root"/tests/support/roles/shapes.json | split -l 3 - roles/
sed -n 's|^// seed: ||p' "$root"/tests/fuzz/prototypes.h | split -l 1 - prototypes/
printf '%s\n' '"-isystem a b" -DX=\"y\"' "'-DA -DB' @other -D 'F(x)=x' -UA" > arguments/words
printf '>=12.4,<13' > versions/range
printf '# define V (12040U) /* x */\n' > versions/header
echo 'int f(void) { return 1; }' > f.c
cc -shared -s -nostdlib -Wl,-z,noseparate-code,-rpath,/x,-soname,libf.so f.c -lc -o binary/elf
cc -c f.c && ar rcs binary/archive f.o
echo 'int puts(const char *); int g(void) { return puts(""); }' > g.c
echo 'V1 { g; }; V2 {} V1;' > g.map
cc -shared -fPIC -s -nostdlib -Wl,-z,noseparate-code,--version-script=g.map g.c -lc -o binary/versions
for target in x86_64-linux-gnu i686-linux-gnu arm64-apple-macos11 x86_64-pc-windows-msvc; do
    clang-19 -target $target -c g.c -o object/$target
done
clang-19 -target arm64-apple-macos11 -c f.c -o f.o
ld64.lld-19 -arch arm64 -platform_version macos 11.0 11.0 -dylib -fixup_chains -rpath /x f.o -o binary/mach-o
clang-19 -target x86_64-pc-windows-msvc -c f.c -o f.o
lld-link-19 /dll /noentry /export:f f.o /out:binary/pe.dll /implib:f.lib
