name: diffpress
description: Build a static site of package diff reports, and sum it up on the job's page.
branding:
  icon: layers
  color: orange

inputs:
  manifest:
    description: The manifest to build.
    default: diffpress.yaml
  lockfile:
    description: Report on this lock file's upgrades, with no manifest. Needs `since`.
    default: ""
  since:
    description: The git revision that `lockfile` is compared with.
    default: ""
  shard:
    description: Build only this part of the site, as I/N.
    default: ""
  merge:
    description: Build nothing, and merge the shards that stand in this folder, one subfolder each.
    default: ""
  output:
    description: The folder for the site. By default it lies outside the checkout.
    default: ""
  fail-on:
    description: Fail when a signal reaches this level, high or notice.
    default: ""
  keep-going:
    description: Succeed when a pair fails or a signal reaches `fail-on`, so that later steps can publish the site.
    default: "false"
  cache:
    description: Keep the downloaded archives and the built site between runs.
    default: "true"

outputs:
  site:
    description: The folder that holds the site. Empty if none was built.
    value: ${{ steps.run.outputs.site }}
  summary:
    description: A Markdown file that sums the site up, short enough for a pull request comment.
    value: ${{ steps.run.outputs.summary }}
  status:
    description: The exit status of diffpress.
    value: ${{ steps.run.outputs.status }}

runs:
  using: composite
  steps:
    - name: Identify the source of diffpress
      id: source
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        digest=$(find go.mod go.sum cmd content diff render theme -type f -print0 |
          LC_ALL=C sort -z | xargs -0 git hash-object | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"

    - name: Restore diffpress
      id: program
      uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/diffpress/bin
        key: diffpress-program-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}

    - name: Set up Go
      if: steps.program.outputs.cache-hit != 'true'
      uses: actions/setup-go@v7
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        check-latest: true
        cache: false

    - name: Build diffpress
      if: steps.program.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: go build -buildvcs=false -o "$RUNNER_TEMP/diffpress/bin/" ./cmd/diffpress

    # A cache entry never changes, so each run stores a new one and starts from the last.
    - name: Restore archives and pages
      if: inputs.cache == 'true' && inputs.merge == ''
      uses: actions/cache@v5
      with:
        path: |
          ${{ runner.temp }}/diffpress/cache
          ${{ runner.temp }}/diffpress/site
        key: diffpress-site-${{ inputs.lockfile || inputs.manifest }}-${{ inputs.shard }}-run-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: diffpress-site-${{ inputs.lockfile || inputs.manifest }}-${{ inputs.shard }}-run-

    - name: Run diffpress
      id: run
      shell: bash
      env:
        MANIFEST: ${{ inputs.manifest }}
        LOCKFILE: ${{ inputs.lockfile }}
        SINCE: ${{ inputs.since }}
        SHARD: ${{ inputs.shard }}
        MERGE: ${{ inputs.merge }}
        OUTPUT: ${{ inputs.output }}
        FAIL_ON: ${{ inputs.fail-on }}
        KEEP_GOING: ${{ inputs.keep-going }}
      run: |
        work=$RUNNER_TEMP/diffpress
        site=${OUTPUT:-$work/site}
        summary=$work/summary.md
        rm -f "$summary"

        if [ -n "$LOCKFILE" ]; then
          if [ -z "$SINCE" ]; then
            echo "::error::The input lockfile needs the input since, such as HEAD^1."
            exit 2
          fi
          # It stands in the workspace, since a manifest's paths are relative to it.
          MANIFEST=.diffpress-action.yaml
          trap 'rm -f "$MANIFEST"' EXIT
          q="'"
          printf "title: Dependency upgrades\npairs:\n  - lockfile: '%s'\n    since: '%s'\n" \
            "${LOCKFILE//$q/$q$q}" "${SINCE//$q/$q$q}" > "$MANIFEST"
        fi

        flags=(--output "$site" --summary "$summary")
        if [ -n "$FAIL_ON" ]; then flags+=(--fail-on "$FAIL_ON"); fi
        if [ -n "$SHARD" ]; then flags+=(--shard "$SHARD"); fi
        if [ -n "$MERGE" ]; then
          call=(merge "${flags[@]}" -- "$MERGE"/*/)
        else
          call=(build "${flags[@]}" -- "$MANIFEST")
        fi

        export DIFFPRESS_CACHE=$work/cache
        status=0
        "$work/bin/diffpress" "${call[@]}" || status=$?
        echo "status=$status" >> "$GITHUB_OUTPUT"

        # Only a build that ran to its end leaves a summary.
        if [ -f "$summary" ]; then
          cat "$summary" >> "$GITHUB_STEP_SUMMARY"
          printf 'site=%s\nsummary=%s\n' "$site" "$summary" >> "$GITHUB_OUTPUT"
          "$work/bin/diffpress" cache prune --older-than 30d
          if [ "$KEEP_GOING" = true ]; then exit 0; fi
        fi
        exit "$status"
