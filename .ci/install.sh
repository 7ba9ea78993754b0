# How the scripts in setup.d install tools. Programs end up in .ci/tools/bin, which is on PATH.
tools=$PWD/.ci/tools
mkdir -p "$tools/bin" "$tools/pins"

# pinned NAME COMMAND...: runs the command in an empty folder of that name, unless the very same
# command succeeded there before. So a changed version is installed, and so is one that broke off.
pinned() {
  local name=$1
  shift
  [ "$(cat "$tools/pins/$name" 2>/dev/null)" = "$*" ] && return
  rm -rf "${tools:?}/pins/$name" "${tools:?}/$name"
  mkdir "$tools/$name"
  (cd "$tools/$name" && "$@") && echo "$*" >"$tools/pins/$name"
}

# from_debian PACKAGE...: installs those that are missing.
from_debian() {
  [ "$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" = $# ] && return
  $([ "$(id -u)" = 0 ] || echo sudo) sh -c \
    'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"' - "$@" >/dev/null
}

# from_go MODULE@VERSION
from_go() { GOBIN=$tools/bin go install "$1"; }

# from_npm 'PROGRAM...' PACKAGE@VERSION...
from_npm() {
  npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts --prefix . "${@:2}" &&
    link node_modules/.bin "$1"
}

# from_pypi 'PROGRAM...' PACKAGE==VERSION...
from_pypi() {
  # Debian's own Python comes without the part that makes environments.
  python3 -c 'import ensurepip' 2>/dev/null || from_debian python3-venv
  python3 -m venv . && bin/pip install --quiet --disable-pip-version-check "${@:2}" && link bin "$1"
}

link() {
  local program
  for program in $2; do ln -sf "../${PWD##*/}/$1/$program" "$tools/bin/"; done
}
