# shellcheck shell=sh
# The steps that the lists in requirements/ name. Each runs in a shell of its own, from the root of
# the checkout, and does nothing the second time.
set -eu

# Unpacks Python packages into .deps/FOLDER. The other arguments are pip's.
wheels() {
    folder=.deps/$1
    shift
    [ -d "$folder" ] && return
    rm -rf "$folder.partial"
    pip install --quiet --disable-pip-version-check --target "$folder.partial" "$@"
    mv "$folder.partial" "$folder"
}

# Before CUDA 13, crt/ is in the compiler's large wheel. It declares nothing that is bound.
cuda_crt() {
    for include in .deps/cuda-*/nvidia/cuda_runtime/include; do
        [ -d "$include/crt" ] || cp -R .deps/cuda-13.2/nvidia/cu13/include/crt "$include"
    done
}

# The examples compile their kernel with NVRTC, whose wheel is too large for `make test`.
nvrtc() {
    wheels cuda-nvrtc --no-deps \
        nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88 nvidia-cuda-nvrtc==13.0.88
}

# Every library of CUDA 13.0. The headers come only with the libraries, which are a 3 GB download.
cuda_libraries() {
    wheels cuda-all --no-deps --no-cache-dir \
        nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88 nvidia-cuda-cccl==13.0.85 \
        nvidia-cuda-nvrtc==13.0.88 nvidia-cublas==13.1.0.3 nvidia-curand==10.4.0.35 \
        nvidia-cufft==12.0.0.61 nvidia-cusparse==12.6.3.3 nvidia-cusolver==12.0.4.66 \
        nvidia-nvjitlink==13.0.88 nvidia-nvml-dev==13.0.87 nvidia-cudnn-cu13==9.15.1.9 \
        nvidia-nccl-cu13==2.28.9 nvidia-cuda-cupti==13.0.85 nvidia-cuda-profiler-api==13.0.85 \
        nvidia-nvtx==13.0.85 nvidia-nvfatbin==13.0.85 nvidia-nvvm==13.0.88 \
        nvidia-cufile==1.15.1.6 nvidia-nvjpeg==13.0.1.86 nvidia-npp==13.0.1.2 \
        cutensor-cu13==2.3.1 nvidia-cudss-cu13==0.7.1.6 nvidia-nvshmem-cu13==3.4.5 \
        nvidia-cusparselt-cu13==0.8.0
}

# Debian's hipSPARSE and hipRAND, unpacked without the gigabytes of kernels that they depend on.
hip_libraries() {
    [ -d .deps/hip-all ] && exit
    rm -rf .deps/hip-all.partial
    mkdir .deps/hip-all.partial
    (
        cd .deps/hip-all.partial
        apt-get download -qq libamdhip64-dev libamdhip64-5 libhipsparse-dev libhipsparse0 \
            libhiprand-dev libhiprand1 librocrand-dev
        for package in *.deb; do
            dpkg-deb --extract "$package" .
        done
    )
    mv .deps/hip-all.partial .deps/hip-all
}

# ROCm's libraries from Debian's unstable packages, which are fetched with lists of their own. They
# are only read, since they need a newer C library.
rocm_libraries() {
    into="$PWD/.deps/rocm"
    [ -d "$into" ] && exit
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    mkdir -p lists/partial cache/archives/partial
    echo "deb http://deb.debian.org/debian sid main" >sources.list

    apt() {
        program=$1
        shift
        "$program" -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
            -o Dir::Etc::TrustedParts=/usr/share/keyrings -o Dir::State::status=/dev/null \
            -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
            -o APT::Sandbox::User="$(id -un)" "$@"
    }

    # The package of a library has its version in its name, and that of its headers depends on it.
    packages() {
        for name in "$@"; do
            echo "lib$name-dev"
            apt apt-cache depends --important "lib$name-dev" |
                sed -n "s/.*Depends: \(lib\($name\|hiprtc\)[-0-9]*\)$/\1/p"
        done
    }

    apt apt-get update
    # shellcheck disable=SC2046 # the list is split into names on purpose
    apt apt-get download librocrand-dev $(packages amdhip64 hipblas hipblas-common hipblaslt hipfft \
        hiprand hipsolver hipsparse rocblas miopen rccl roctx rocm-smi amd-smi hsa-runtime)
    for file in *.deb; do
        dpkg-deb --extract "$file" root
    done
    mv root "$into"
}

# PyTorch and its CUDA libraries take 5 GB, so they get an environment of their own.
torch() {
    [ -f .deps/torch/complete ] && exit
    python3 -m venv .deps/torch
    .deps/torch/bin/python -m pip install --quiet --no-compile \
        torch==2.11.0 nvidia-cuda-crt==13.0.88 setuptools==80.9.0
    touch .deps/torch/complete
}

# The newest release, which cargo builds with optimisation.
bindgen() {
    [ -x .deps/bindgen/bin/bindgen ] || cargo install --quiet --root .deps/bindgen bindgen-cli
}

# Edition 2024 needs Rust 1.85, which stable distributions package under other names.
rust() {
    has_recent_rust() {
        minor=$(rustc --version 2>/dev/null | cut -d. -f2)
        [ "${minor:-0}" -ge 85 ] && cargo clippy --version >/dev/null 2>&1
    }

    has_recent_rust && exit
    if command -v rustup >/dev/null; then
        echo "setup: Rust is older than 1.85, or lacks clippy: run 'rustup update'" >&2
        exit 1
    fi
    apt_install <<'PACKAGES'
rustc-web | rustc-1.85 | rustc
cargo-web | cargo-1.85 | cargo
rust-web-clippy | rust-1.85-clippy | rust-clippy
rustfmt-web | rustfmt-1.85 | rustfmt
PACKAGES
    if [ -d /usr/lib/rust-1.85/bin ]; then
        ln -sf /usr/lib/rust-1.85/bin/* .deps/venv/bin/
    fi
    has_recent_rust || {
        echo "setup: this system does not package Rust 1.85 or later: install it with rustup" >&2
        exit 1
    }
}

# Unpacks Debian 12's Rust, with its standard library for three other processors. The packages are
# fetched with lists of their own, so the system's architectures stay as they are.
rust_for_linux() {
    into="$PWD/.deps/rust-linux"
    [ -d "$into" ] && exit
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    mkdir -p lists/partial cache/archives/partial

    apt() {
        program=$1
        shift
        "$program" -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
            -o APT::Architectures=amd64,arm64,i386,s390x -o APT::Sandbox::User="$(id -un)" "$@"
    }

    apt apt-get update
    version=$(apt apt-cache show libstd-rust-web-dev:s390x | sed -n 's/^Version: //p' | head -n 1)
    for package in rustc-web "libstd-rust-web-${version%.*+*}" \
        libstd-rust-web-dev:arm64 libstd-rust-web-dev:i386 libstd-rust-web-dev:s390x; do
        apt apt-get download "$package=$version"
    done
    for file in *.deb; do
        dpkg-deb --extract "$file" root
    done
    mv root/usr "$into"
}

# Debian has no Rust standard library for Microsoft's ABI, and conda-forge has.
rust_for_windows() {
    [ -x .deps/rust-windows/bin/rustc ] && exit
    command -v micromamba >/dev/null || {
        echo "setup: install micromamba, which fetches Rust's standard library for Windows" >&2
        exit 1
    }
    micromamba create --yes --quiet --prefix "$PWD/.deps/rust-windows" --channel conda-forge \
        rust=1.90 rust-std-x86_64-pc-windows-msvc
}

# Rust with the standard libraries of the other two targets that packages are checked on.
rust_for_packages() {
    [ -x .deps/rust-cross/bin/rustc ] && exit
    micromamba create --yes --quiet --prefix "$PWD/.deps/rust-cross" --channel conda-forge \
        rust=1.90 rust-std-x86_64-pc-windows-msvc rust-std-aarch64-unknown-linux-gnu
}

# Python for the same two targets, and .NET for Windows. conda-forge has no .NET for aarch64.
runtimes_for_packages() {
    [ -f .deps/runtimes-windows/dotnet/dotnet.exe ] ||
        micromamba create --yes --quiet --prefix "$PWD/.deps/runtimes-windows" --platform win-64 \
            --channel conda-forge python=3.11 dotnet-runtime=8
    [ -f .deps/runtimes-aarch64/bin/python3 ] ||
        micromamba create --yes --quiet --prefix "$PWD/.deps/runtimes-aarch64" --platform linux-aarch64 \
            --channel conda-forge python=3.11
}

# Any Go will do to try the cgo directives.
any_go() {
    command -v go >/dev/null || echo golang-go | apt_install
}

# Go bindings need purego. Building once also compiles the standard library for the tests.
purego() {
    command -v go >/dev/null || {
        echo "the Go tests need Go 1.25 or later on PATH" >&2
        exit 1
    }

    export CGO_ENABLED=0 GOFLAGS="-buildvcs=false -trimpath"
    cd tests/lang/go
    go vet .
    go build -o /dev/null .
}

# Debian has no .NET SDK, so it comes from conda-forge.
dotnet() {
    [ -x .deps/dotnet/lib/dotnet/dotnet ] && exit
    command -v micromamba >/dev/null || {
        echo "the C# tests need micromamba, or a .NET 8 SDK in .deps/dotnet/lib/dotnet" >&2
        exit 1
    }
    micromamba create --yes --quiet --prefix "$PWD/.deps/dotnet" --channel conda-forge dotnet-sdk=8
}

# Debian 12 has no ONNX Runtime, and its wheel has no headers.
onnxruntime() {
    [ -f .deps/onnxruntime/lib/libonnxruntime.so ] && exit
    command -v micromamba >/dev/null || {
        echo "setup: install micromamba, which fetches ONNX Runtime" >&2
        exit 1
    }
    micromamba create --yes --quiet --prefix "$PWD/.deps/onnxruntime" --channel conda-forge \
        'onnxruntime-cpp=1.24=*cpu*'
}

# cJSON and PCRE2 for Windows, built from Debian's sources, and a libclang.dll, in .deps/windows.
windows_libraries() {
    prefix="$PWD/.deps/windows"
    [ -f "$prefix/clang/native/libclang.dll" ] && exit
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"

    # A private copy of the system's package lists, turned to source packages.
    mkdir -p sources lists/partial
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources /etc/apt/sources.list.d/ubuntu.sources; do
        [ -f "$file" ] || continue
        sed 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" > "sources/$(basename "$file")"
    done
    private="-qq -oDir::Etc::SourceList=/dev/null -oDir::Etc::SourceParts=$work/sources -oDir::State::Lists=$work/lists -oDir::Cache=$work"
    # shellcheck disable=SC2086 # several options
    apt-get $private update && apt-get $private source cjson pcre2

    for library in cjson-*/ pcre2-*/; do
        cmake -S "$library" -B "build-$library" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=MinSizeRel \
            -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_INSTALL_PREFIX="$prefix" \
            -DBUILD_SHARED_LIBS=OFF -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF \
            -DPCRE2_BUILD_TESTS=OFF -DPCRE2_BUILD_PCRE2GREP=OFF -Wno-deprecated --no-warn-unused-cli >/dev/null
        cmake --build "build-$library" --target install >/dev/null
    done
    pip install --quiet --no-deps --platform win_amd64 --only-binary :all: --target "$prefix" libclang==18.1.1
}
