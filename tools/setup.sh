# shellcheck shell=bash
# Sourced by the other scripts: finds what this machine lacks, and on Debian or
# Ubuntu installs it.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
missing=()
features=()

say() { echo "$*" >&2; }
as_root() { if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi; }
has_command() { command -v "$1" >/dev/null; }
has_headers() { pkg-config --exists "$1" 2>/dev/null; }
has_library() { PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null | grep -F "$1" >/dev/null; }
has_file() { compgen -G "$1" >/dev/null; }

has_postgres() { has_command initdb || has_file '/usr/lib/postgresql/*/bin/initdb'; }

has_vulkan_driver() {
    [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] && return
    local folder
    for folder in /usr/share /usr/local/share /etc "${XDG_DATA_HOME:-$HOME/.local/share}"; do
        has_file "$folder/vulkan/icd.d/*.json" && return
    done
    return 1
}

# want PACKAGE TEST...: notes the package unless the test passes.
want() { "${@:2}" || missing+=("$1"); }

want_for_playing() {
    want build-essential has_command cc
    # The CSS engine generates its properties with a Python script as it builds.
    want python3 has_command python3
    want pkg-config has_command pkg-config
    want libasound2-dev has_headers alsa
    want libudev-dev has_headers libudev
    want libvulkan1 has_library libvulkan.so.1
    want mesa-vulkan-drivers has_vulkan_driver
    want libx11-xcb1 has_library libX11-xcb.so.1
    want libxcursor1 has_library libXcursor.so.1
    want libxi6 has_library libXi.so.6
    want libxkbcommon-x11-0 has_library libxkbcommon-x11.so.0
}

want_for_testing() {
    want_for_playing
    want xvfb has_command Xvfb
    want xdotool has_command xdotool
    want openbox has_command openbox
    want postgresql has_postgres
}

# Goes on if it cannot install: the build, or the game, then says what is really needed.
install_missing() {
    [[ $(uname) == Linux && ${#missing[@]} -gt 0 ]] || return 0
    if has_command apt-get; then
        say "Installing: ${missing[*]}"
        as_root apt-get update -qq >&2 || true
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 && missing=() && return
    fi
    say "Please install these, or what your system calls them: ${missing[*]}"
}

# Sound and gamepads need headers on Linux, and are always on elsewhere.
choose_features() {
    has_headers alsa && features+=(--features circuitmind/sound)
    has_headers libudev && features+=(--features circuitmind/gamepad)
    return 0
}

set_up() {
    has_command cargo || { say "Rust is needed first: see https://rustup.rs"; exit 1; }
    install_missing
    choose_features
}
