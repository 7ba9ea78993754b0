#!/usr/bin/env bash
# actionlint checks the workflows that `diffpress init` writes.
if ! .ci/tools/bin/actionlint -version 2>/dev/null | grep -qx 'v1.7.12'; then
  GOBIN="$PWD/.ci/tools/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
fi
