#!/usr/bin/env bash
# Builds the libraries that the programs need, for Windows, from Debian's source packages:
#   packaging/windows/dependencies.sh PREFIX
# One that is in PREFIX already is not built again.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/packages.sh
source "$here/../../scripts/packages.sh"
prefix=$(realpath -m "${1:?usage: dependencies.sh PREFIX}")
tools=x86_64-w64-mingw32
export CFLAGS="-O2" CXXFLAGS="-O2"

# apt with a list of sources of its own: those of the system's packages.
private_apt=(-o "Dir::Etc::SourceList=$prefix/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$prefix/apt/lists" -o "Dir::Cache=$prefix/apt")

list_sources() {
    mkdir -p "$prefix/apt/lists/partial"
    # shellcheck disable=SC2016 # these are apt's fields
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Identifier: Packages' | grep -F " $(. /etc/os-release && echo "$VERSION_CODENAME")" |
        sort -u >"$prefix/apt/sources.list"
    apt-get -qq "${private_apt[@]}" update || true # one unreachable repository may not matter
}

# Unpacks the newest version of a source package that the mirror has, and enters it.
fetch() {
    local version
    for version in $(apt-cache "${private_apt[@]}" madison "$1" | cut -d'|' -f2); do
        echo "Building $1 $version" >&3
        if apt-get -q "${private_apt[@]}" source --only-source "$1=$version"; then
            cd ./*/ && return
        fi
        echo "The mirror lacks that version, so an older one is tried." >&3
    done
    return 1
}

configure() {
    cmake -S . -B built -G Ninja --toolchain "$here/mingw.cmake" -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_SHARED_LIBS=OFF \
        -DBUILD_TESTING=OFF "$@"
}

with_cmake() {
    configure "$@"
    cmake --build built --target install
}

# archive NAME SOURCE...: for a library whose own build does not cross-compile simply.
archive() {
    # shellcheck disable=SC2086 # the flags are several words
    printf '%s\n' "${@:2}" | xargs -P "$(nproc)" -n1 "$tools-gcc-posix" $CFLAGS -DNDEBUG -I. -c
    "$tools-ar" rcs "$prefix/lib/lib$1.a" ./*.o
}

# describe MODULE LIBRARIES [HEADER FOLDER]: a file for pkg-config.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: 0\nLibs: -L%s %s\nCflags: -I%s\n' \
        "$1" "$1" "$prefix/lib" "$2" "$prefix/include/${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

# These need no source package: Debian has zlib built, and the others are headers.
build_headers() {
    cp "/usr/$tools/lib/libz.a" "$prefix/lib"
    cp -rL "/usr/$tools"/include/{zlib,zconf}.h /usr/include/{stb,xxhash.h,vulkan,vk_video} \
        "$prefix/include"
    describe zlib -lz
    cp /usr/share/common-licenses/{Apache-2.0,GPL-3,LGPL-2.1} "$prefix/licenses" # others cite them
    local name
    for name in image image_write image_resize perlin; do
        printf '#define STB_%s_IMPLEMENTATION\n#include "%s"\n' "${name^^}" \
            "$prefix/include/stb/stb_$name.h" >"$name.c"
    done
    archive stb ./*.c
    describe stb -lstb stb
    rm ./*.[co]
    printf '#define XXH_%s\n' STATIC_LINKING_ONLY IMPLEMENTATION >xxh.c
    echo "#include \"$prefix/include/xxhash.h\"" >>xxh.c
    archive xxhash xxh.c
    describe libxxhash -lxxhash
    # The loader itself comes with the graphics driver, and is loaded at the first call.
    { echo EXPORTS && grep -ohP 'VKAPI_CALL \Kvk\w+' /usr/include/vulkan/vulkan_core.h; } >vk.def
    "$tools-dlltool" --input-def vk.def --dllname vulkan-1.dll \
        --output-delaylib "$prefix/lib/libvulkan-1.a"
    describe vulkan "-lvulkan-1 -ldelayimp"
}

build_glfw3() {
    with_cmake -DGLFW_BUILD_{EXAMPLES,TESTS,DOCS}=OFF
}

build_imgui() {
    mkdir -p "$prefix/include/imgui/backends"
    cp ./*.h "$prefix/include/imgui"
    cp backends/imgui_impl_{glfw,vulkan}.h "$prefix/include/imgui/backends"
    CFLAGS+=" -I$prefix/include" archive imgui imgui{,_draw,_tables,_widgets}.cpp \
        backends/imgui_impl_{glfw,vulkan}.cpp
    describe imgui "-limgui -limm32" imgui
}

# It would print numbers with msvcrt.dll, which rounds otherwise and follows the host's locale.
build_jansson() {
    sed -i '/define v\?snprintf  *_/d' src/jansson_private.h
    with_cmake -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF -DJANSSON_WITHOUT_TESTS=ON -DHAVE_LOCALECONV=OFF
}

# The only DLL, so that a user can replace it, as the LGPL asks.
build_libexif() {
    echo '#define GETTEXT_PACKAGE "libexif"' >config.h
    echo '#include <stdint.h>' >libexif/_stdint.h
    "$tools-gcc-posix" -O2 -s -I. -shared -static-libgcc libexif/*.c libexif/*/*.c \
        -o "$prefix/bin/libexif.dll" -Wl,--out-implib,"$prefix/lib/libexif.dll.a"
    cp --parents libexif/*.h "$prefix/include"
    describe libexif -lexif
}

build_libisal() {
    make -f Makefile.unx -j"$(nproc)" arch=mingw CC="$tools-gcc-posix" units="crc igzip" lib
    cp bin/isa-l.a "$prefix/lib/libisal.a"
    install -D -t "$prefix/include/isa-l" include/*.h
    describe libisal -lisal
}

build_libjpeg-turbo() {
    configure -DENABLE_SHARED=OFF -DWITH_{SIMD,TURBOJPEG}=OFF
    cmake --build built --target jpeg-static
    cp built/libjpeg.a "$prefix/lib"
    cp built/jconfig.h {jerror,jmorecfg,jpeglib}.h "$prefix/include"
    describe libjpeg -ljpeg
}

build_libpng1.6() {
    with_cmake -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF -DZLIB_ROOT="$prefix"
}

build_libzstd() {
    archive zstd lib/{common,compress,decompress}/*.c
    cp lib/zstd{,_errors}.h "$prefix/include"
    describe libzstd -lzstd
}

build_meshoptimizer() {
    CXXFLAGS+=" -w" with_cmake # it makes errors of GCC 12's false warnings
}

build_imath() {
    with_cmake
}

# Only its C library.
build_openexr() {
    configure -DOPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES}=OFF -DZLIB_ROOT="$prefix"
    cmake --build built --target OpenEXRCore
    cp built/src/lib/OpenEXRCore/libOpenEXRCore*.a "$prefix/lib/libOpenEXRCore.a"
    install -D -t "$prefix/include/OpenEXR" src/lib/OpenEXRCore/openexr*.h built/cmake/*.h
}

build_tiff() {
    with_cmake -Dtiff-{tools,tests,contrib,docs}=OFF -D{ZLIB,JPEG,ZSTD}_ROOT="$prefix" \
        -D{cxx,jbig,jpeg12,lerc,libdeflate,lzma,webp}=OFF
}

build() (
    rm -rf "$prefix/work"
    mkdir "$prefix/work"
    cd "$prefix/work"
    [[ $1 == headers ]] || fetch "$1"
    "build_$1"
    [[ $1 == headers ]] || cat <(head -n 1 debian/changelog) debian/copyright >"$prefix/licenses/$1"
    touch "$prefix/done/$1"
)

install_packages "${windows_packages[@]}"
mkdir -p "$prefix"/{bin,done,include,lib/pkgconfig,licenses}
listed=false
for package in headers glfw3 imgui jansson libexif libisal libjpeg-turbo libpng1.6 libzstd \
    meshoptimizer imath openexr tiff; do
    [[ ! -f $prefix/done/$package ]] || continue
    $listed || list_sources
    listed=true
    trap 'tail -n 30 "$prefix/build.log" >&2' EXIT
    build "$package" 3>&2 >"$prefix/build.log" 2>&1
    trap - EXIT
done
rm -rf "$prefix/work"
