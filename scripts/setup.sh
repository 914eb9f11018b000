# shellcheck shell=bash
# Sourced by the other scripts. Each function does nothing when its work is already done, leaves
# the current folder alone, and prints only to standard error.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$root/.venv
# The extension and the C++ tests share this folder, so the library is compiled once.
build=$root/build/venv
python=${PYTHON:-python3}

note() { echo "fpssim: $*" >&2; }

fail() {
  note "$@"
  exit 2
}

has() { command -v "$1" >/dev/null; }

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    echo "$output" >&2
    fail "this failed: $*"
  }
}

# Runs a command while no other script is setting up this checkout.
exclusively() {
  mkdir -p "$root/build"
  (
    flock 9
    "$@" 9>&-
  ) 9>"$root/build/setup.lock"
}

# Elsewhere than on Debian and Ubuntu, CMake names the libraries that it misses.
need_debian_packages() {
  has apt-get || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    has sudo || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  note "installing ${missing[*]}"
  # One unreachable source fails the update, though the others may well have the packages.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

python_can_build() {
  "$python" -I -c 'import ensurepip, os, sysconfig
os.stat(sysconfig.get_path("include") + "/Python.h")' 2>/dev/null
}

# Those that the build looks for.
library_packages() {
  sed -nE 's/^fpssim_find\([^ ]+ ([^ ]+) .*/\1/p' "$root/cmake/dependencies.cmake"
}

# A tool is accepted wherever it came from.
build_packages() {
  library_packages
  has "${CXX:-c++}" || echo g++
  has cmake || echo cmake
  has ninja || echo ninja-build
  [[ -x $venv/bin/pip && -e $build/build.ninja ]] || python_can_build ||
    printf '%s\n' python3 python3-dev python3-venv ca-certificates
}

# Takes further Debian packages.
need_system() {
  local packages
  mapfile -t packages <<<"$(build_packages)"
  need_debian_packages "${packages[@]}" "$@"
}

# With the runtimes of its sanitizers and of libFuzzer.
need_clang() {
  has clang++ || need_debian_packages clang
  need_system "libclang-rt-$(clang++ -dumpversion | cut -d. -f1)-dev"
}

# A virtual environment and CMake's cache hold absolute paths, so a moved checkout starts afresh.
need_venv() {
  if [[ -e $venv/checkout && $(<"$venv/checkout") != "$root" ]]; then
    rm -rf "$venv" "$build" "$root/build/lint"
  fi
  if [[ ! -x $venv/bin/python || ! -x $venv/bin/pip ]]; then
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' ||
      fail "Python 3.10 or later is needed; set PYTHON to one"
    quietly "$python" -m venv --clear "$venv"
  fi
  echo "$root" >"$venv/checkout"
}

# Takes the keys of lists of requirements in pyproject.toml.
need_python_packages() {
  local key wanted requirements
  need_venv
  for key in "$@"; do
    wanted=$(sed -nE "s/^$key = \[(.*)\]$/\1/p" "$root/pyproject.toml" | grep -oE '"[^"]+"' | tr -d '"')
    [[ -e $venv/$key.installed && $(<"$venv/$key.installed") == "$wanted" ]] && continue
    mapfile -t requirements <<<"$wanted"
    note "installing ${requirements[*]}"
    quietly "$venv/bin/pip" install "${requirements[@]}"
    echo "$wanted" >"$venv/$key.installed"
  done
}

# Into the folder of a wheel's licences.
copy_pybind11_licence() {
  cp "$venv"/lib/*/site-packages/pybind11-*.dist-info/licenses/LICENSE "$1/pybind11"
}

# Python files run from where they are, so only their names count.
source_fingerprint() (
  cd "$root"
  {
    echo "${FPSSIM_WERROR:-OFF}"
    find CMakeLists.txt pyproject.toml cmake libfpssim bindings scenarios -name __pycache__ -prune \
      -o -name '*.py' -print -o -type f -printf '%p %s %T@\n'
  } | LC_ALL=C sort | cksum
)

need_fpssim() {
  local fingerprint stamp=$venv/fpssim.installed
  need_python_packages requires dependencies
  fingerprint=$(source_fingerprint)
  [[ -e $build/build.ninja && -e $stamp && $(<"$stamp") == "$fingerprint" ]] && return
  note "building; the first time takes a few minutes"
  rm -f "$stamp"
  quietly "$venv/bin/pip" install --no-build-isolation --no-deps --editable "$root" \
    --config-settings "build-dir=$build" \
    --config-settings "cmake.define.FPSSIM_WERROR=${FPSSIM_WERROR:-OFF}"
  echo "$fingerprint" >"$stamp"
}

# Turns on FPSSIM_BUILD_$1 beside the extension, and builds the targets that follow.
build_also() {
  grep -qx "FPSSIM_BUILD_$1:BOOL=ON" "$build/CMakeCache.txt" ||
    quietly cmake -S "$root" -B "$build" "-DFPSSIM_BUILD_$1=ON"
  note "building ${*:2}"
  quietly cmake --build "$build" --target "${@:2}"
}

# Builds the package that `fpssim play` needs, unless FPSSIM_WEB already names one.
need_web_package() {
  [[ ${FPSSIM_WEB:-} ]] || FPSSIM_WEB=$("$root/scripts/web")
  export FPSSIM_WEB
}

# Into an unpacked wheel.
copy_web_package() {
  need_web_package
  cp -RT "$FPSSIM_WEB" "$1/fpssim/_play/web"
}

# Real levels are not in the repository. What needs them is skipped without them.
export_levels() {
  FPSSIM_LEVELS=$(realpath -m "${FPSSIM_LEVELS:-$root/../shared/levels}")
  export FPSSIM_LEVELS
}

# Runs the named scripts, each with any arguments, with warnings as errors. All run even if one fails.
run_stages() {
  local stage started words failed=()
  export FPSSIM_WERROR=ON
  for stage in "$@"; do
    started=$SECONDS
    read -ra words <<<"$stage"
    "$root/scripts/${words[0]}" "${words[@]:1}" || failed+=("$stage")
    note "scripts/$stage took $((SECONDS - started)) s"
  done
  ((${#failed[@]} == 0)) || fail "failed: ${failed[*]}"
}
