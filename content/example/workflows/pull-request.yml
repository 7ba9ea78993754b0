name: Review dependency upgrades

on:
  pull_request:
    paths: [package-lock.json]

permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2 # the pull request's merge commit and its parents
      - uses: OWNER/REPO@main
        id: diffpress
        with:
          lockfile: package-lock.json
          since: HEAD^1 # the branch that it would be merged into
          fail-on: high
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.diffpress.outputs.site }}
        with:
          name: diff-reports
          path: ${{ steps.diffpress.outputs.site }}
