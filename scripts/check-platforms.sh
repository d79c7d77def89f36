#!/usr/bin/env bash
# The checks that are too slow for every change. Name some to run only those:
#   scripts/check-platforms.sh [gcc] [clang] [aarch64] [windows] [clang-cl] [macos] [python]
#       [wasm] [slurm] [fetch] [deb] [bare]
# The last three use the commit at HEAD; slurm, deb and bare need root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
# shellcheck source=scripts/platforms-compilers.sh
source scripts/platforms-compilers.sh
work=$PWD/build-platforms
export CMAKE_GENERATOR=Ninja

# build_vectors NAME COMPILER [CMAKE OPTION]...: the library, and the program that checks it.
build_vectors() {
    local build=$work/$1 compiler=$2
    cmake -S . -B "$build" --log-level=WARNING -DCMAKE_C_COMPILER="$compiler" \
        -DRIDGEWARP_PROGRAMS=OFF -DRIDGEWARP_VULKAN=OFF -DRIDGEWARP_WERROR=ON "${@:3}"
    cmake --build "$build"
    "$compiler" -O1 -ffp-contract=off -Iinclude -Isrc -isystem "$build/generated" \
        tests/vectors/*.c src/cli/brief_recipe.c -L"$build" -lridgewarp -lm \
        -Wl,-rpath,"$build" -o "$build/vectors"
}

# The Linux program that Slurm runs, and that a package's results are compared with, unless
# RIDGEWARP_BUILD names a folder that has one.
build_twin() {
    if [[ -z ${RIDGEWARP_BUILD:-} ]]; then
        RIDGEWARP_BUILD=$work/twin
        cmake -S . -B "$RIDGEWARP_BUILD" --log-level=WARNING -DRIDGEWARP_{VULKAN,TESTS}=OFF
        cmake --build "$RIDGEWARP_BUILD" --target ridgewarp_program
    fi
    RIDGEWARP_BUILD=$(realpath "$RIDGEWARP_BUILD")
    export RIDGEWARP_BUILD
}

check_compiler() {
    local flags
    for flags in "-O0" "-O3 -march=native"; do
        build_vectors "$1${flags:0:3}" "$1" -DCMAKE_C_FLAGS_RELEASE="$flags"
        "$work/$1${flags:0:3}/vectors" tests/vectors/version-*/*.txt
    done
}

check_gcc() {
    check_compiler gcc
}

check_clang() {
    install_packages clang
    check_compiler clang
}

check_aarch64() {
    install_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    build_vectors aarch64 aarch64-linux-gnu-gcc -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_SYSTEM_PROCESSOR=aarch64
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$work/aarch64/vectors" tests/vectors/version-*/*.txt
}

# The .zip, unpacked outside the checkout.
check_windows() (
    install_packages "${program_packages[@]}" "${input_packages[@]}" "${driver_packages[@]}" \
        wine wine64 python3-gdal python3-numpy libx11-dev openbox x11-apps x11-utils xclip \
        xdotool xvfb
    packaging/windows/dependencies.sh "$work/windows-dependencies"
    cmake -S . -B "$work/windows" --log-level=WARNING --toolchain packaging/windows/mingw.cmake \
        -DCMAKE_PREFIX_PATH="$(realpath "$work/windows-dependencies")" -DRIDGEWARP_TESTS=OFF \
        -DRIDGEWARP_WERROR=ON --no-warn-unused-cli
    cmake --build "$work/windows" --target package
    build_twin

    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml='' LC_ALL=C.UTF-8
    unset DISPLAY
    outside=$(mktemp -d -t 'ridgewarp 地形.XXXXXX')
    trap 'wineserver -k || true; rm -rf "$outside"' EXIT
    mkdir -p "$WINEPREFIX"
    wineserver -p || true # one may be running
    wineboot >/dev/null 2>&1
    env -C "$outside" cmake -E tar xf "$work"/windows/ridgewarp-*.zip
    tree=$(echo "$outside"/ridgewarp-*)
    compile=(x86_64-w64-mingw32-gcc-posix -O1 -ffp-contract=off -I"$tree/include" -L"$tree/lib")
    "${compile[@]}" -Isrc -isystem "$work/windows/generated" tests/vectors/*.c \
        src/cli/brief_recipe.c -lridgewarp -o "$tree/bin/vectors.exe"
    "${compile[@]}" tests/windows/host.c -lridgewarp-files -lridgewarp -Wl,--stack,1048576 \
        -o "$tree/bin/host.exe"
    printf '%s\n' tests/vectors/version-*/*.txt |
        xargs -P "$(nproc)" -n 1 wine "$tree/bin/vectors.exe" --fast
    wine "$tree/bin/vectors.exe" tests/vectors/version-2/{steps,water}.txt
    RIDGEWARP_WINDOWS=$tree/bin PYTHONPATH=$PWD/tests:$PWD/tests/view \
        /usr/bin/python3 -B -m unittest discover -s tests/windows -p 'wine_*.py'
)

# Debian has no scikit-build-core, so the tools come from conda-forge, and with them NumPy 2.
check_python() {
    install_packages "${program_packages[@]}" "${input_packages[@]}"
    local tools=$work/python-tools wheels=$work/python-wheels outside
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, which fetches scikit-build-core from conda-forge." >&2
        return 1
    fi
    [[ -d $tools ]] || micromamba create --yes --quiet --prefix "$tools" --override-channels \
        --channel conda-forge python=3.11 pip scikit-build-core cffi numpy python-xxhash
    rm -rf "$wheels"
    CC=${CC:-cc} "$tools/bin/python" -m pip wheel --no-index --no-deps --no-build-isolation \
        --wheel-dir "$wheels" -Cbuild-dir=build-python -Ccmake.define.RIDGEWARP_WERROR=ON .
    cmake --build build-python --target ridgewarp_program # for the tests to compare with

    outside=$(mktemp -d)
    "$tools/bin/python" -m venv --system-site-packages "$outside"
    "$outside/bin/python" -m pip install --no-index "$wheels"/*.whl
    RIDGEWARP_BUILD=$PWD/build-python env -C "$outside" -u PYTHONPATH \
        bin/python -B -m unittest discover "$PWD/bindings/python/tests"
    rm -rf "$outside"
}

check_slurm() {
    install_packages "${program_packages[@]}" gdal-bin slurmctld slurmd slurm-client munge iproute2
    build_twin
    local folder
    folder=$(mktemp -d) # short enough for the name of a socket
    tests/programs/slurm.sh "$RIDGEWARP_BUILD/ridgewarp" "$folder"
    rm -rf "$folder"
}

# The tarball, in a copy of the example page outside the checkout.
check_wasm() (
    install_packages "${program_packages[@]}" clang-19 lld-19 libclang-rt-19-dev-wasm32 wasi-libc \
        chromium git
    install_node
    build_twin
    package=$PWD/bindings/javascript
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
    export RIDGEWARP_ROOT=$PWD RIDGEWARP_PAGE=$outside
    env -C "$package" npm ci
    env -C "$package" npm pack --pack-destination "$outside"
    git -C examples/web ls-files -z | env -C examples/web xargs -0 cp -t "$outside"
    cp -r "$package/build/scripts/bindings/javascript/tests" "$outside"

    cd "$outside"
    npm install ./ridgewarp-*.tgz
    ln -s "$package"/node_modules/{hash-wasm,playwright-core} node_modules
    "$package/node_modules/.bin/tsc"
    node --test --test-reporter=spec tests/*.test.js tests/page.browser.js
)

check_fetch() {
    install_packages git
    rm -rf "$work/fetch"
    cmake -S tests/consumer/fetch -B "$work/fetch" --log-level=WARNING \
        -DRIDGEWARP_URL="file://$PWD" -DRIDGEWARP_TAG="$(git rev-parse HEAD)"
    cmake --build "$work/fetch"
    "$work/fetch/heights"
    "$work/fetch/heights_static"
}

# new_root NAME: Debian with nothing installed, from the mirror $DEBIAN_MIRROR or the usual one.
new_root() {
    install_packages debootstrap git
    if [[ ! -f $work/debian.tar ]]; then
        debootstrap --variant=minbase bookworm "$work/debian" "${DEBIAN_MIRROR:-}"
        tar -C "$work/debian" -cf "$work/debian.tar" .
        rm -rf --one-file-system "$work/debian"
    fi
    rm -rf --one-file-system "${work:?}/$1"
    mkdir "$work/$1"
    tar -C "$work/$1" -xf "$work/debian.tar"
}

# in_root NAME COMMANDS: its mounts end with it.
in_root() {
    unshare --mount --pid --fork --root="$work/$1" --mount-proc \
        env -i PATH=/usr/sbin:/usr/bin HOME=/root DEBIAN_FRONTEND=noninteractive \
        bash -ec "mount -t devpts devpts /dev/pts; $2"
}

check_deb() {
    install_packages "${program_packages[@]}" "${viewer_packages[@]}" dpkg-dev file
    cmake -S . -B "$work/package" --log-level=WARNING -DRIDGEWARP_TESTS=OFF
    cmake --build "$work/package" --target package
    new_root deb
    cp "$work"/package/ridgewarp*.{deb,tar.gz} "$work/deb/root"
    in_root deb 'cd /root
        apt-get update -q
        apt-get install -qy --no-install-recommends ./ridgewarp*.deb
        ridgewarp render --size 256 -o installed.f32
        ridgewarp-view --help
        tar -xf ridgewarp*.tar.gz
        apt-get remove -qy ridgewarp
        ridgewarp-*/bin/ridgewarp render --size 256 -o unpacked.f32
        cmp installed.f32 unpacked.f32'
}

check_bare() {
    new_root bare
    git archive --prefix=ridgewarp/ HEAD | tar -C "$work/bare/root" -x
    in_root bare 'cd /root/ridgewarp
        ./run render
        test -s terrain.png -a -s height.png
        ./run test'
}

install_packages "${library_packages[@]}"
mkdir -p "$work"
(($#)) || set -- gcc clang aarch64 windows clang-cl macos python wasm slurm fetch deb bare
for check; do
    echo "== $check"
    "check_$check"
done
echo "== passed: $*"
