if ! go version -m .ci/tools/bin/staticcheck 2>/dev/null | grep -q 'v0\.8\.2'; then
  GOBIN="$PWD/.ci/tools/bin" go install honnef.co/go/tools/cmd/staticcheck@v0.8.2
fi
