#!/usr/bin/env bash
# Builds the package in dist/, and its tools, tests and benchmark in build/. Run it by `npm run build`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
clang=${CLANG:-clang-19}
module=build/$(basename "$clang")
if ! command -v "$clang" >/dev/null; then
    echo "There is no $clang. Install what docs/javascript.md lists, or name another in CLANG." >&2
    exit 1
fi
rm -rf dist build/scripts
mkdir -p dist/licenses "$module" src/generated

tsc --noCheck
node build/scripts/bindings/javascript/tools/abi.js "$clang" "$module/exports.txt"
# No -O may reach the linker, or Clang would run whichever wasm-opt it finds.
CFLAGS='' LDFLAGS='' cmake -S ../.. -B "$module" -G Ninja --log-level=WARNING \
    --toolchain "$PWD/cmake/wasi.cmake" -DCMAKE_C_COMPILER="$clang" -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG \
    -DRIDGEWARP_PROGRAMS=OFF -DRIDGEWARP_VULKAN=OFF -DRIDGEWARP_INSTALL=OFF
cmake --build "$module" --target ridgewarp_javascript
cp "$module/ridgewarp.wasm" dist
cp ../../LICENSE dist/licenses/ridgewarp
for package in libxxhash-dev wasi-libc; do
    notice=/usr/share/doc/$package/copyright
    [[ ! -f $notice ]] || cp "$notice" "dist/licenses/$package"
done

# The types of the keys come from the module, through the package that they are to describe.
tsc --project src --noCheck
node build/scripts/bindings/javascript/tools/table.js
tsc --project src
