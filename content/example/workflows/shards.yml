name: Publish the diff reports in shards

on:
  push:
    branches: [main, master]
  schedule:
    - cron: "23 5 * * *" # daily, to pick up new releases
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # a lock file's `since` reads the history
      - uses: OWNER/REPO@main
        id: diffpress
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          keep-going: true # publish the other pairs when one fails
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ steps.diffpress.outputs.site }}
          retention-days: 1

  merge:
    needs: build
    runs-on: ubuntu-latest
    outputs:
      status: ${{ steps.diffpress.outputs.status }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - uses: OWNER/REPO@main
        id: diffpress
        with:
          merge: shards
          keep-going: true
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ steps.diffpress.outputs.site }}

  deploy:
    needs: merge
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deploy
      - name: Fail if a pair failed
        if: needs.merge.outputs.status != '0'
        run: exit 1
