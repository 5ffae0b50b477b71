#!/bin/sh
# Debian has no .NET SDK, so it comes from conda-forge.
set -eu

[ -x .deps/dotnet/lib/dotnet/dotnet ] && exit
command -v micromamba >/dev/null || {
    echo "the C# tests need micromamba, or a .NET 8 SDK in .deps/dotnet/lib/dotnet" >&2
    exit 1
}
micromamba create --yes --quiet --prefix "$PWD/.deps/dotnet" --channel conda-forge dotnet-sdk=8
