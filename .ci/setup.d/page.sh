# Chromium and axe-core, for the browser tests.
command -v chromium >/dev/null || from_debian chromium fonts-dejavu-core
pinned axe from_npm '' axe-core@4.14.1
# The tests look for axe on PATH, as for any outside program.
install -m 755 "$tools/axe/node_modules/axe-core/axe.min.js" "$tools/bin/"
