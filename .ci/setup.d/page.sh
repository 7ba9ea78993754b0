# Chromium and axe-core for the browser tests; Biome and TypeScript for .ci/lint-js.
if ! command -v chromium >/dev/null; then
  $([ "$(id -u)" = 0 ] || echo sudo) sh -c 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-dejavu-core' >/dev/null
fi
if [ ! -e .ci/tools/bin/axe.min.js ]; then
  mkdir -p .ci/tools/page .ci/tools/bin
  npm install --silent --no-audit --no-fund --no-package-lock --prefix .ci/tools/page \
    @biomejs/biome@2.6.11 typescript@7.1.2 axe-core@4.14.1
  ln -sf ../page/node_modules/.bin/biome ../page/node_modules/.bin/tsc .ci/tools/bin/
  # The tests look for axe on PATH, as for any outside program.
  install -m 755 .ci/tools/page/node_modules/axe-core/axe.min.js .ci/tools/bin/
fi
