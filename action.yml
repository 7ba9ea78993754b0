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
    description: >-
      Report on the upgrades in these lock files, one a line, with no manifest. The word `changed` stands for all
      that differ from `since`, and for the actions, pre-commit hooks and submodules that do.
    default: ""
  since:
    description: The git revision that `lockfile` is compared with.
    default: ""
  uses:
    description: >-
      With `lockfile`, globs of your own code, one a line, in which to find the uses of what breaks.
    default: ""
  patches:
    description: With `lockfile`, whether to write a patch beside each page.
    default: "true"
  advisories:
    description: >-
      With `lockfile`, whether to ask OSV about public packages; or the server, folder or zip to take advisories from.
    default: "true"
  origin:
    description: >-
      With `lockfile`, which releases to compare with their commits and to find notes for: direct, true for all, or false.
    default: direct
  shard:
    description: Build only this part of the site, as I/N.
    default: ""
  merge:
    description: Build nothing, and merge the shards that stand in this folder, one subfolder each unless there is only one.
    default: ""
  comment:
    description: Build nothing, and post the summary in this file as the pull request's one comment.
    default: ""
  comment-name:
    description: Tells the comments apart, where several jobs post one each.
    default: upgrades
  token:
    description: The token for `comment`, which needs write access to pull requests. No other step sees it.
    default: ${{ github.token }}
  require-env:
    description: >-
      Stop before any registry is asked if one of these environment variables is empty, as a secret is for forks and
      for Dependabot. A run in which no lock file changed still passes.
    default: ""
  output:
    description: The folder for the site. By default it lies outside the checkout.
    default: ""
  fail-on:
    description: Fail on high, notice, unreviewed, breaking or a signal's id. Several take commas between them.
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
    - name: Identify the program and its subject
      id: source
      if: inputs.comment == ''
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        SUBJECT: ${{ inputs.lockfile || inputs.manifest }} ${{ inputs.shard }}
      run: |
        # A cache's key can hold neither commas nor line breaks.
        echo "subject=$(git hash-object --stdin <<< "$SUBJECT")" >> "$GITHUB_OUTPUT"
        digest=$(find go.mod go.sum cmd content diff render theme -type f -print0 |
          LC_ALL=C sort -z | xargs -0 git hash-object | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
        # Without its third number, which setup-go would take literally.
        sed -En 's/^go ([0-9]+\.[0-9]+).*/go=\1/p' go.mod >> "$GITHUB_OUTPUT"

    - name: Set up Go
      id: go
      if: inputs.comment == ''
      uses: actions/setup-go@v7
      with:
        go-version: ${{ steps.source.outputs.go }}
        check-latest: true
        cache: false

    - name: Restore diffpress
      id: program
      if: inputs.comment == ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/diffpress/bin
        key: diffpress-program-${{ runner.os }}-${{ runner.arch }}-${{ steps.go.outputs.go-version }}-${{ steps.source.outputs.digest }}

    - name: Build diffpress
      if: inputs.comment == '' && steps.program.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: go build -buildvcs=false -o "$RUNNER_TEMP/diffpress/bin/" ./cmd/diffpress

    # Saved at once, since a job that fails saves nothing at its end.
    - name: Keep diffpress
      if: inputs.comment == '' && steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/diffpress/bin
        key: ${{ steps.program.outputs.cache-primary-key }}

    # A cache entry never changes, so each run stores a new one and starts from the last.
    - name: Restore archives and pages
      id: kept
      if: inputs.cache == 'true' && inputs.merge == '' && inputs.comment == ''
      uses: actions/cache/restore@v5
      with:
        path: |
          ${{ runner.temp }}/diffpress/cache
          ${{ runner.temp }}/diffpress/site
        key: diffpress-site-${{ steps.source.outputs.subject }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: diffpress-site-${{ steps.source.outputs.subject }}-

    - name: Run diffpress
      id: run
      if: inputs.comment == ''
      shell: bash
      env:
        MANIFEST: ${{ inputs.manifest }}
        LOCKFILE: ${{ inputs.lockfile }}
        SINCE: ${{ inputs.since }}
        USES: ${{ inputs.uses }}
        PATCHES: ${{ inputs.patches }}
        ADVISORIES: ${{ inputs.advisories }}
        ORIGIN: ${{ inputs.origin }}
        SHARD: ${{ inputs.shard }}
        MERGE: ${{ inputs.merge }}
        OUTPUT: ${{ inputs.output }}
        FAIL_ON: ${{ inputs.fail-on }}
        KEEP_GOING: ${{ inputs.keep-going }}
        REQUIRED: ${{ inputs.require-env }}
      run: |
        work=$RUNNER_TEMP/diffpress
        site=${OUTPUT:-$work/site}
        summary=$work/summary.md
        rm -f "$summary"

        flags=(--output "$site" --summary "$summary")
        if [ -n "$FAIL_ON" ]; then flags+=(--fail-on "$FAIL_ON"); fi
        if [ -n "$SHARD" ]; then flags+=(--shard "$SHARD"); fi
        if [ -z "$LOCKFILE" ] && { [ -n "$USES" ] || [ "$PATCHES $ADVISORIES $ORIGIN" != "true true direct" ]; }; then
          echo "::error::The inputs uses, patches, advisories and origin go with the input lockfile." \
            "A manifest has keys of those names."
          exit 2
        elif [ -n "$MERGE" ]; then
          shards=("$MERGE"/*/)
          # An artifact that is downloaded alone gets no subfolder.
          if [ -f "$MERGE/shard.json" ]; then shards=("$MERGE"); fi
          call=(merge "${flags[@]}" -- "${shards[@]}")
        elif [ -z "$LOCKFILE" ]; then
          call=(build "${flags[@]}" -- "$MANIFEST")
        elif [ -n "$SINCE" ]; then
          call=(diff "${flags[@]}" --format html --since "$SINCE" --patches="$PATCHES" --origin="$ORIGIN")
          case $ADVISORIES in
            true | false) call+=(--advisories="$ADVISORIES") ;;
            *) call+=(--advisory-source "$ADVISORIES") ;;
          esac
          while read -r file; do
            if [ -n "$file" ] && [ "$file" != changed ]; then call+=(--lockfile "$file"); fi
          done <<< "$LOCKFILE"
          while read -r glob; do
            if [ -n "$glob" ]; then call+=(--uses "$glob"); fi
          done <<< "$USES"
        else
          echo "::error::The input lockfile needs the input since, such as HEAD^1."
          exit 2
        fi

        export DIFFPRESS_CACHE=$work/cache
        for name in ${REQUIRED//,/ }; do
          if [ -n "$(printenv -- "$name")" ]; then continue; fi
          # A pull request that upgrades nothing needs no secret, and a required check must not block it.
          if [ "${call[0]}" = diff ] && "$work/bin/diffpress" "${call[@]}" --offline 2> /dev/null &&
            [ "$(tail -n 1 "$summary")" = "No package changed." ]; then
            break
          fi
          echo "::error::$name is empty, so private names would go to a public registry." \
            "Forks get no secrets, and Dependabot only those under Settings > Secrets and variables > Dependabot."
          exit 2
        done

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

    # Also after a failure, or one pair that keeps failing would have all the others built anew on each run.
    - name: Keep archives and pages
      if: ${{ !cancelled() && steps.kept.outputs.cache-primary-key && steps.run.outputs.site }}
      uses: actions/cache/save@v5
      with:
        path: |
          ${{ runner.temp }}/diffpress/cache
          ${{ runner.temp }}/diffpress/site
        key: ${{ steps.kept.outputs.cache-primary-key }}

    - name: Post the summary
      if: inputs.comment != ''
      shell: bash
      env:
        SUMMARY: ${{ inputs.comment }}
        NAME: ${{ inputs.comment-name }}
        TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        COMMIT: ${{ github.event.pull_request.head.sha }}
      run: |
        if [ -z "$PULL_REQUEST" ]; then
          echo "::error::The input comment needs a run for a pull request."
          exit 2
        fi
        issues=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues
        marker="<!-- diffpress ${NAME//[^A-Za-z0-9]/_} -->"
        answer=$RUNNER_TEMP/diffpress-answer.json

        # api METHOD URL [OPTION...] leaves the status in $code and the body in $answer.
        api() {
          code=$(curl --silent --show-error --max-time 60 --output "$answer" --write-out '%{http_code}' \
            --header @<(echo "Authorization: Bearer $TOKEN") --header 'Accept: application/vnd.github+json' \
            --request "$@")
          # A rate limit has the same status as a token that may not write, and only its message tells them apart.
          if [ "$code" = 429 ] || { [ "$code" = 403 ] && grep -qi 'rate limit' "$answer"; }; then
            echo "::error::GitHub's rate limit was reached, so the comment is not up to date. Run this job again later."
            exit 1
          fi
        }
        check() {
          case $code in
            2??) ;;
            403) echo "::warning::The token may not comment. It needs pull-requests: write, which a fork's never has." \
              "The summary is on the job's page."; exit 0 ;;
            *) echo "::error::GitHub answered the comment's request with status $code."; exit 1 ;;
          esac
        }

        # Anyone can paste the marker, so the author counts too.
        api GET "$GITHUB_API_URL/user"
        if [ "$code" = 200 ]; then
          author=$(jq -r .login "$answer")
        else
          # An app's token, such as the workflow's own, has no user. Only GraphQL says whose it is.
          api POST "$GITHUB_GRAPHQL_URL" --data '{"query": "{viewer {login}}"}'
          app=github-actions
          if [ "$code" = 200 ]; then app=$(jq -r --arg app "$app" '.data.viewer.login // $app' "$answer"); fi
          author="${app%\[bot\]}[bot]"
        fi
        id=
        for page in $(seq 100); do
          api GET "$issues/$PULL_REQUEST/comments?per_page=100&page=$page"
          check
          id=$(jq --arg author "$author" --arg marker "$marker" \
            'first(.[] | select(.user.login == $author and (.body | startswith($marker))) | .id | numbers)' "$answer")
          if [ -n "$id" ] || [ "$(jq length "$answer")" -lt 100 ]; then break; fi
        done

        # A pull request that upgrades nothing gets no comment, but one that no longer does must not keep a stale one.
        if [ -z "$id" ] && [ "$(tail -n 1 "$SUMMARY")" = "No package changed." ]; then exit 0; fi
        # It names its commit, since a later run that breaks off leaves it standing.
        run="As of $COMMIT. [The run]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID) has the full reports."
        jq --null-input --arg marker "$marker" --rawfile summary "$SUMMARY" --arg run "$run" \
          '{body: "\($marker)\n\($summary)\n\($run)"}' > "$answer.sent"
        if [ -n "$id" ]; then
          api PATCH "$issues/comments/$id" --data-binary "@$answer.sent"
        else
          api POST "$issues/$PULL_REQUEST/comments" --data-binary "@$answer.sent"
        fi
        check
