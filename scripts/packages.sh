# shellcheck shell=bash disable=SC2034
# The Debian packages that each job needs, and how to get them. To be sourced.

library_packages=(gcc libc6-dev cmake ninja-build libxxhash-dev
    libvulkan-dev libvulkan-volk-dev glslang-tools spirv-tools spirv-headers)
program_packages=("${library_packages[@]}" pkgconf x11-common libexif-dev libisal-dev
    libjansson-dev libjpeg-dev libmeshoptimizer-dev libopenexr-dev libpng-dev libstb-dev
    libtiff-dev zlib1g-dev)
# Loaded at run time, for the rasters that have no reader of their own.
input_packages=(gdal-bin)
driver_packages=(mesa-vulkan-drivers)
viewer_packages=(g++ fonts-inter libglfw3-dev libimgui-dev)
test_packages=(libcmocka-dev python3-cffi python3-numpy python3-gdal locales make man-db
    gdal-bin assimp-utils openexr
    parallel chromium-common vulkan-validationlayers
    libx11-dev openbox x11-apps x11-utils xclip xdotool xvfb)
# To build for Windows, with packaging/windows/dependencies.sh.
windows_packages=("${library_packages[@]}" pkgconf x11-common fonts-inter libstb-dev dpkg-dev make
    yasm gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix libz-mingw-w64-dev)
lint_packages=(clang-format clang-tidy flake8 git mingw-w64-x86-64-dev mypy shellcheck)

# Installs those of the given packages that are missing, after naming them. Without apt it only
# names them. Standard output is left to the program's results.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. Install your system's versions of: $*" >&2
        return
    fi
    local package present missing=() as_root=()
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) || true
    for package; do
        [[ $'\n'$present$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
        apt-get -q -o DPkg::Lock::Timeout=300)
    # One unreachable repository fails the update, yet may not matter to the install.
    "${apt[@]}" update </dev/null >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Debian 12's node is too old for the tools of the npm package and its example page. Unless a newer
# one is on the path, this puts conda-forge's there.
install_node() {
    local oldest=v20.19.0 prefix=$PWD/build-node
    if command -v npm >/dev/null && printf '%s\n' "$oldest" "$(node --version)" | sort -CV; then
        return
    fi
    if ! command -v micromamba >/dev/null; then
        echo "Install node $oldest or later with npm, or micromamba, which fetches them." >&2
        return 1
    fi
    [[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" --override-channels \
        --channel conda-forge nodejs=22
    PATH=$prefix/bin:$PATH
}
