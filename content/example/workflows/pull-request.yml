name: Review dependency upgrades

# No `paths` filter: it would leave a required check pending on every other pull request.
on:
  pull_request:
  merge_group: # passes at once, since each pull request in the queue has passed
  push:
    branches: [main, master] # only to fill the cache that all pull requests share

permissions:
  contents: read

concurrency:
  group: diffpress-${{ github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    outputs:
      summary: ${{ steps.diffpress.outputs.summary }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2 # the pull request's merge commit and its parents
          persist-credentials: false
      - uses: OWNER/REPO@main
        id: diffpress
        with:
          lockfile: changed
          since: ${{ github.event_name == 'pull_request' && 'HEAD^1' || 'HEAD' }}
          fail-on: high
          patches: false # they are most of a large site, and the pages show the same
        # With a private registry, uncomment these lines, and add the secret for Dependabot too. A run that
        # lacks it then stops, and does not ask the public registry for your private names.
        #   require-env: PIP_INDEX_URL
        #   cache: false
        # env:
        #   PIP_INDEX_URL: ${{ secrets.PIP_INDEX_URL }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && github.event_name == 'pull_request' && steps.diffpress.outputs.site }}
        with:
          name: diff-reports
          path: ${{ steps.diffpress.outputs.site }}
          overwrite: true
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && github.event_name == 'pull_request' && steps.diffpress.outputs.summary }}
        with:
          name: diff-summary
          path: ${{ steps.diffpress.outputs.summary }}
          overwrite: true

  # The one job that can write checks nothing out. A fork's token cannot write: its summary is on the run's page.
  comment:
    needs: review
    if: >-
      !cancelled() && needs.review.outputs.summary &&
      github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write # for Dependabot's runs too
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: diff-summary
      - uses: OWNER/REPO@main
        with:
          comment: summary.md
