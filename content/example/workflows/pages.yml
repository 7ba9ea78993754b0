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
      status: ${{ steps.diffpress.outputs.status }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # a lock file's `since` reads the history
      - uses: OWNER/REPO@main
        id: diffpress
        with:
          keep-going: true # publish the other pairs when one fails
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ steps.diffpress.outputs.site }}

  deploy:
    needs: build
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
        if: needs.build.outputs.status != '0'
        run: exit 1
