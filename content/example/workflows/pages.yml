name: Publish the diff reports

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
    outputs:
      artifact: ${{ steps.upload.outputs.artifact_id && format('pages-{0}', github.run_attempt) }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # a lock file's `since` reads the history
      - uses: OWNER/REPO@main
        id: diffpress
      - uses: actions/upload-pages-artifact@v5
        id: upload
        if: ${{ !cancelled() && steps.diffpress.outputs.site }} # publish the other pairs when one fails
        with:
          name: pages-${{ github.run_attempt }}
          path: ${{ steps.diffpress.outputs.site }}

  deploy:
    needs: build
    if: ${{ !cancelled() && needs.build.outputs.artifact }}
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
          artifact_name: ${{ needs.build.outputs.artifact }}
