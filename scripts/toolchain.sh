# shellcheck shell=bash
# Checks for the tools that ./run needs, and installs the missing ones in a cache outside the checkout.

cache_directory="${XENOBOARD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/xenoboard}"

# The wasm alone is built with an older compiler: 1.96 is the newest for which conda-forge has the wasm target and the
# standard library's source. The crates that go into the wasm declare it as their `rust-version`. It is pinned, since
# tools/wasm-split reads the compiler's symbol names and relocations, and tools/build uses unstable Cargo switches.
WASM_RUST_VERSION=1.96.0
MIN_NODE_VERSION=26
LEPTOSFMT_VERSION=0.1.33
# A Nostr relay for the online tests, and the linter of the script that starts it.
PYTHON_PACKAGES=(nostr-sdk==0.45.1 ruff==0.17.9)
WEBKIT_PACKAGES=(webkit2gtk-driver xvfb xauth dbus-x11 fonts-dejavu-core gstreamer1.0-plugins-base gstreamer1.0-plugins-good)

has_command() { command -v "$1" >/dev/null; }

exit_with_error() {
  echo "$1" >&2
  exit 1
}

# Cargo itself rejects a compiler that is older than the workspace's `rust-version`.
require_rust() {
  has_command cargo || exit_with_error "This needs Rust 1.100 or later (https://rustup.rs)."
  has_command cc || exit_with_error "Rust needs a C compiler to link with. Install one (Debian: build-essential; macOS: xcode-select --install)."
}

# The npm packages include esbuild and wasm-opt.
install_npm_packages() {
  has_command node && (($(node --print 'parseInt(process.versions.node)') >= MIN_NODE_VERSION)) ||
    exit_with_error "This needs Node.js $MIN_NODE_VERSION or later (https://nodejs.org)."
  if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    npm ci
    cp package-lock.json node_modules/.installed-lock.json
  fi
}

# Sets XENOBOARD_WASM_BIN to the directory of the wasm compiler. micromamba serves machines on which rustup cannot download.
install_wasm_compiler() {
  local prefix="$cache_directory/rust-$WASM_RUST_VERSION"
  if has_command micromamba; then
    [ -e "$prefix/installed" ] || {
      rm -rf "$prefix"
      micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
        "rust=$WASM_RUST_VERSION" "rust-src=$WASM_RUST_VERSION" rust-std-wasm32-unknown-unknown
      touch "$prefix/installed"
    }
  elif has_command rustup; then
    [ -d "$(RUSTUP_AUTO_INSTALL=0 rustc "+$WASM_RUST_VERSION" --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ] &&
      [ -d "$(rustc "+$WASM_RUST_VERSION" --print sysroot)/lib/rustlib/src" ] ||
      rustup toolchain install "$WASM_RUST_VERSION" --no-self-update --profile minimal --component rust-src --target wasm32-unknown-unknown
    prefix=$(rustc "+$WASM_RUST_VERSION" --print sysroot)
  else
    exit_with_error "Installing the wasm compiler needs rustup (https://rustup.rs) or micromamba (https://mamba.readthedocs.io)."
  fi
  export XENOBOARD_WASM_BIN="$prefix/bin"
}

install_build_tools() {
  require_rust
  install_npm_packages
  install_wasm_compiler
}

install_leptosfmt() {
  export PATH="$cache_directory/tools/bin:$PATH"
  # Unoptimised, it installs minutes sooner.
  [ "$(leptosfmt --version 2>/dev/null)" = "leptosfmt $LEPTOSFMT_VERSION" ] ||
    CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false cargo install --debug --locked --force --root "$cache_directory/tools" "leptosfmt@$LEPTOSFMT_VERSION"
}

install_python_packages() {
  local venv_directory="$cache_directory/relay"
  export XENOBOARD_PYTHON="$venv_directory/bin/python"
  [ "$(cat "$venv_directory/installed.txt" 2>/dev/null)" != "${PYTHON_PACKAGES[*]}" ] || return 0
  python3 -m venv --clear "$venv_directory" || exit_with_error "The relay needs Python 3.9 or later, with venv (Debian: python3-venv)."
  "$XENOBOARD_PYTHON" -m pip install --quiet --disable-pip-version-check "${PYTHON_PACKAGES[@]}"
  echo "${PYTHON_PACKAGES[*]}" >"$venv_directory/installed.txt"
}

# tests/support/browser.js looks for the same commands.
install_chromium() {
  [ -n "${CHROMIUM:-}" ] || has_command chromium-headless-shell || install_debian_packages chromium-headless-shell ||
    has_command chromium || has_command google-chrome ||
    exit_with_error "The tests need Chromium: put it on PATH, or name it in CHROMIUM."
}

has_webkit() { has_command WebKitWebDriver && has_command xvfb-run; }

# Without WebKit its tests are skipped, except in CI.
install_browsers() {
  install_chromium
  has_webkit || install_debian_packages "${WEBKIT_PACKAGES[@]}" || [ "${CI:-}" != true ] ||
    exit_with_error "CI needs WebKit. On Debian, install: ${WEBKIT_PACKAGES[*]}"
}

# Only as root, so that nobody is asked for a password.
install_debian_packages() {
  has_command apt-get && [ "$(id -u)" = 0 ] && apt-get update --quiet &&
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet "$@"
}
