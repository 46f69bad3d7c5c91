# shellcheck shell=bash
# Sourced after tools/setup.sh: what building for Windows, the web and macOS takes on Linux.

# shellcheck disable=SC2034 # The scripts that source this use it.
built=$(realpath -m "${CARGO_TARGET_DIR:-target}")

add_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" >&2
}

# Each takes a cargo command and its arguments.
cargo_for_windows() {
    want gcc-mingw-w64-x86-64 has_command x86_64-w64-mingw32-gcc
    install_missing
    add_target x86_64-pc-windows-gnu
    cargo "$1" --release --locked --target x86_64-pc-windows-gnu \
        --workspace --exclude circuitmind-forge "${@:2}"
}

cargo_for_web() {
    # QuickJS is C.
    want clang has_command clang
    want llvm has_command llvm-ar
    install_missing
    add_target wasm32-unknown-unknown
    cargo "$1" --locked --target wasm32-unknown-unknown \
        --package circuitmind --package ferrite-web --package ferrite-web-unpack "${@:2}"
}

# It can check and not link. Zig compiles the C libraries, having macOS's headers.
cargo_for_macos() {
    local zig=${XDG_CACHE_HOME:-$HOME/.cache}/ferrite/zig
    want python3-venv python3 -c "import ensurepip"
    want llvm has_command llvm-ar
    install_missing
    add_target aarch64-apple-darwin
    if [[ ! -x $zig/bin/python-zig ]]; then
        python3 -m venv "$zig"
        "$zig/bin/pip" install --quiet --disable-pip-version-check ziglang==0.15.2
    fi
    CC_aarch64_apple_darwin="$zig/bin/python-zig cc -target aarch64-macos" \
        AR_aarch64_apple_darwin=llvm-ar CRATE_CC_NO_DEFAULTS=1 \
        cargo "$1" --release --locked --target aarch64-apple-darwin \
        --workspace --exclude circuitmind-forge "${@:2}"
}

# bind_for_web MODULE.wasm FOLDER: writes the module and the script that loads it.
bind_for_web() {
    cargo run --quiet --profile web --locked --package ferrite-web --features bind --bin bind -- "$@"
}
