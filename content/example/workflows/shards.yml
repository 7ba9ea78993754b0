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
      fail-fast: false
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
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.diffpress.outputs.site }}
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ steps.diffpress.outputs.site }}
          retention-days: 1
          overwrite: true # when the job is run again

  merge:
    needs: build
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    outputs:
      artifact: ${{ steps.upload.outputs.artifact_id && format('pages-{0}', github.run_attempt) }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - uses: OWNER/REPO@main
        id: diffpress
        with:
          merge: shards
      - uses: actions/upload-pages-artifact@v5
        id: upload
        if: ${{ !cancelled() && steps.diffpress.outputs.site }} # publish the other pairs when one fails
        with:
          name: pages-${{ github.run_attempt }}
          path: ${{ steps.diffpress.outputs.site }}

  deploy:
    needs: merge
    if: ${{ !cancelled() && needs.merge.outputs.artifact }}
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
        with:
          artifact_name: ${{ needs.merge.outputs.artifact }}
