# Real registry servers, and the real clients that vouch for the tests' own server.
# cargo must be there already: Debian's is too old for a sparse index.
if ! command -v bundle >/dev/null || ! command -v mvn >/dev/null; then
  missing="$(command -v bundle >/dev/null || echo ruby bundler) $(command -v mvn >/dev/null || echo maven)"
  $([ "$(id -u)" = 0 ] || echo sudo) sh -c "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing" >/dev/null
fi
mkdir -p .ci/tools/bin
if [ ! -e .ci/tools/bin/pypi-server ]; then
  python3 -m venv .ci/tools/pypiserver
  .ci/tools/pypiserver/bin/pip install --quiet --disable-pip-version-check pypiserver==2.4.2 passlib==1.7.4
  ln -sf ../pypiserver/bin/pypi-server .ci/tools/bin/
fi
if [ ! -e .ci/tools/bin/verdaccio ]; then
  mkdir -p .ci/tools/verdaccio
  npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts --prefix .ci/tools/verdaccio verdaccio@6.8.0
  ln -sf ../verdaccio/node_modules/.bin/verdaccio .ci/tools/bin/
fi
# mvn can fetch nothing without a plugin, and in the tests it reaches only their own server.
if [ ! -e .ci/tools/bin/maven-plugin-repository ]; then
  mvn --quiet --batch-mode -Dmaven.repo.local="$PWD/.ci/tools/maven" org.apache.maven.plugins:maven-dependency-plugin:3.6.1:help >/dev/null
  find .ci/tools/maven -name _remote.repositories -delete
  printf '#!/bin/sh\necho "$(dirname "$0")/../maven"\n' >.ci/tools/bin/maven-plugin-repository
  chmod +x .ci/tools/bin/maven-plugin-repository
fi
