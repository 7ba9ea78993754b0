pinned staticcheck from_go honnef.co/go/tools/cmd/staticcheck@v0.8.2
pinned lint from_npm 'biome tsc' @biomejs/biome@2.6.11 typescript@7.1.2
# The tests give it the workflows that `diffpress init` writes.
pinned actionlint from_go github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
