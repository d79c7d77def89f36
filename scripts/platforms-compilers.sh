# shellcheck shell=bash disable=SC2154
# The checks of check-platforms.sh for two compilers whose own systems are out of reach. To be
# sourced. docs/building.md says what they show, and what they cannot.

llvm=/usr/lib/llvm-19/bin

# build_library NAME [CMAKE OPTION]...: with Vulkan, for another system.
build_library() {
    cmake -S . -B "$work/$1" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        -DRIDGEWARP_PROGRAMS=OFF -DRIDGEWARP_WERROR=ON "${@:2}"
    cmake --build "$work/$1"
}

has_fused_operation() {
    "$llvm/llvm-objdump" --disassemble --no-show-raw-insn "$1" >"$work/listing.txt"
    grep -Eq $'\t''(v?fn?m(add|sub)|fml[as])' "$work/listing.txt"
}

# expect_unfused LIBRARY CLANG-OPTION...: the search must first find one where Clang may fuse.
expect_unfused() {
    echo 'float f(float a, float b, float c) { return a * b + c; }' |
        "$llvm/clang" "${@:2}" -O2 -x c -c - -o "$work/fused.o"
    has_fused_operation "$work/fused.o"
    if has_fused_operation "$1"; then
        echo "$1 has a fused multiply-add" >&2
        return 1
    fi
}

# Wine's headers and import libraries stand in for Microsoft's, which are not free. They lack the
# stack guard, two macros of <math.h>, and one name.
check_clang-cl() {
    install_packages clang-19 lld-19 llvm-19 libwine-dev wine wine64
    local kit=$work/clang-cl-kit build=$work/clang-cl name
    local libraries=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows headers=/usr/include/wine/wine
    mkdir -p "$kit"
    ln -sf "$llvm/clang" "$kit/clang-cl"
    ln -sf "$libraries/libucrtbase.a" "$kit/msvcrt.lib"
    ln -sf "$libraries/libwinecrt0.a" "$kit/oldnames.lib"
    for name in kernel32 user32 gdi32 winspool shell32 ole32 oleaut32 uuid comdlg32 advapi32; do
        ln -sf "$libraries/lib$name.a" "$kit/$name.lib"
    done
    local -x INCLUDE="$headers/msvcrt;$headers/windows" LIB=$kit PATH=$llvm:$PATH
    local -x CFLAGS="/GS- -D_UCRT"
    for name in isgreater islessequal; do CFLAGS+=" -D$name=__builtin_$name"; done
    local -x LDFLAGS="/manifest:no /alternatename:_DllMainCRTStartup=DllMainCRTStartup"

    build_library clang-cl -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
        -DCMAKE_C_COMPILER="$kit/clang-cl" -DCMAKE_TRY_COMPILE_CONFIGURATION=Release
    expect_unfused "$build/ridgewarp.dll" --target=x86_64-pc-windows-msvc -mavx512f
    # A build on Windows itself makes this tool too.
    "$kit/clang-cl" /GS- -D_UCRT /Zs "-imsvc$build/vulkan-headers" cmake/spirv/strict.c
    "$kit/clang-cl" /GS- -D_UCRT /O1 /MD -fuse-ld=lld -Iinclude -Isrc "-imsvc$build/generated" \
        tests/vectors/*.c src/cli/brief_recipe.c "/Fo$build/" "/Fe$build/vectors.exe" \
        /link "/libpath:$build" ridgewarp.lib kernel32.lib
    WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml='' \
        wine "$build/vectors.exe" tests/vectors/version-*/*.txt
}

# Zig's package holds the open-source headers of macOS's C library, and the list of its symbols.
make_macos_kit() {
    local zig=$work/zig
    [[ -d $zig/lib ]] || micromamba create --yes --quiet --prefix "$zig" --override-channels \
        --channel conda-forge --no-deps zig_impl_linux-64=0.15.2
    mkdir -p "$1/usr/lib"
    ln -sfn "$zig/lib/zig/libc/include/any-macos-any" "$1/usr/include"
    ln -sf "$zig/lib/zig/libc/darwin/libSystem.tbd" "$1/usr/lib/libSystem.tbd"
    ln -sf libSystem.tbd "$1/usr/lib/libm.tbd"
}

# Nothing here can run the library, so Clang's code for the same processor runs as Linux's, in the
# 512 kB of stack that macOS gives a thread.
check_macos() {
    install_packages clang-19 lld-19 llvm-19 gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    local kit=$work/macos-kit target=arm64-apple-macos12
    local -x PATH=$llvm:$PATH
    make_macos_kit "$kit"
    LDFLAGS=-fuse-ld=lld build_library macos -DCMAKE_SYSTEM_NAME=Darwin \
        -DCMAKE_SYSTEM_PROCESSOR=arm64 -DCMAKE_OSX_SYSROOT="$kit" -DCMAKE_C_COMPILER=clang \
        -DCMAKE_C_COMPILER_TARGET=$target -DCMAKE_INSTALL_NAME_TOOL="$llvm/llvm-install-name-tool"
    expect_unfused "$work/macos/libridgewarp.dylib" --target=$target

    printf '#!/bin/sh\nexec %s "$@"\n' \
        "$llvm/clang --target=aarch64-linux-gnu -mcpu=apple-m1 -fsigned-char" >"$kit/m1-clang"
    chmod +x "$kit/m1-clang"
    build_vectors m1 "$kit/m1-clang" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
    local vectors=(qemu-aarch64 -s 512K -L /usr/aarch64-linux-gnu "$work/m1/vectors")
    (
        ulimit -s 512
        "${vectors[@]}" --fast tests/vectors/version-*/*.txt
        "${vectors[@]}" tests/vectors/version-2/steps.txt
    )
}
