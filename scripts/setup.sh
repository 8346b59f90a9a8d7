# Sourced by the other scripts: installs whatever is missing, moves to the root and puts the tools on PATH.
# Tools are pinned and cached outside the checkout, so that a second clone starts fast.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/pinchline"
BINDGEN=0.2.132
export WRANGLER_SEND_METRICS=false

fail() {
  echo "pinchline: $*" >&2
  exit 1
}

# Wrangler needs Node 22.19, which also runs TypeScript directly.
use_node() {
  node -e 'const [a, b] = process.versions.node.split("."); process.exit(a > 22 || (a == 22 && b >= 19) ? 0 : 1)' && return
  if [ ! -x "$CACHE/node-24/bin/node" ]; then
    command -v micromamba >/dev/null || fail "Node $(node -v) is too old. Install Node 22.19 or later: https://nodejs.org"
    micromamba create --yes --quiet --prefix "$CACHE/node-24" --channel conda-forge 'nodejs>=24,<25'
  fi
  PATH="$CACHE/node-24/bin:$PATH"
}

use_node_modules() {
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    npm ci --include=dev --no-audit --no-fund
    cp package-lock.json node_modules/.installed-lock
  fi
  PATH="$PWD/node_modules/.bin:$PATH"
}

use_rust() {
  command -v cargo >/dev/null || fail "Rust is missing. Install it: https://rustup.rs"
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] || rustup target add wasm32-unknown-unknown
  local root="$CACHE/wasm-bindgen-cli-$BINDGEN"
  # A debug build installs in half the time and runs fast enough.
  [ -x "$root/bin/wasm-bindgen" ] ||
    cargo install wasm-bindgen-cli --version $BINDGEN --bin wasm-bindgen --root "$root" --locked --debug
  PATH="$root/bin:$PATH"
}

prefer_quick_build() {
  export PINCHLINE_PROFILE=${PINCHLINE_PROFILE:-quick}
}

install_packages() {
  echo "pinchline: the tests need $*. Installing." >&2
  if command -v apt-get >/dev/null; then
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --yes --quiet --no-install-recommends)
    [ "$EUID" = 0 ] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install "$@"
  elif command -v brew >/dev/null; then
    brew install "$@"
  else
    fail "Found neither apt-get nor brew. Install $* yourself."
  fi >&2
}

# find_browser DEBIAN_PACKAGE DOWNLOAD: prints its path. Other systems get the makers' own build, in the cache.
find_browser() {
  if ! command -v "$1" >/dev/null && grep -qsx ID=debian /etc/os-release; then install_packages "$1"; fi
  command -v "$1" || browsers install "$2" --path "$CACHE/browsers" --format '{{path}}'
}

# The site's tests drive two browsers, and read a saved video with ffmpeg.
use_browsers() {
  command -v ffprobe >/dev/null || install_packages ffmpeg
  CHROMIUM=${CHROMIUM:-$(find_browser chromium chrome@stable)}
  FIREFOX=${FIREFOX:-$(find_browser firefox-esr firefox@esr)}
  export CHROMIUM FIREFOX
}

# python_env PACKAGE VERSION: prints the bin folder of an environment that holds the package.
python_env() {
  local root="$CACHE/python-$1-$2"
  if [ ! -e "$root/.installed" ]; then
    { python3 -m venv --clear "$root" && "$root/bin/pip" install --quiet "$1==$2"; } >&2 ||
      fail "Could not install $1 $2. The tests need Python 3.10 or later, with venv."
    touch "$root/.installed"
  fi
  echo "$root/bin"
}

use_ruff() {
  # shellcheck disable=SC2034 # The script that sources this one uses it.
  RUFF="$(python_env ruff 0.17.8)/ruff"
}

# Only for training the judge. PyPI's torch would bring gigabytes of GPU libraries.
use_torch() {
  local root="$CACHE/torch-2.13.0"
  TORCH_PYTHON="$root/bin/python"
  [ ! -e "$root/.installed" ] || return 0
  command -v micromamba >/dev/null || fail "Training needs micromamba: https://mamba.readthedocs.io"
  micromamba create --yes --quiet --prefix "$root" --channel conda-forge python=3.12 pytorch-cpu=2.13.0 pip
  "$TORCH_PYTHON" -m pip install --quiet transformers==5.27.1 onnx==1.24.0
  touch "$root/.installed"
}

use_node
use_node_modules
