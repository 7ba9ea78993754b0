# yaml-language-server: $schema=manifest.schema.json
#
# `diffpress build` turns this file into a site in public/, and `diffpress serve`
# previews it. Paths are relative to this file.

title: Dependency review

# Markdown: index.md introduces the index, and every other file becomes a page.
content: content

# The site's public address. With it, the site gains an Atom feed and a 404 page.
# base_url: https://example.github.io/reviews/

# Files that replace the built-in templates and styles, one by one.
# theme: theme

# Ask OSV which known faults each upgrade fixes or brings in. It is sent only the
# names of packages from public registries, and no version.
advisories: true

pairs:
  # Packages to follow: pypi, npm, cargo, gem, golang or maven.
  #
  # - package: npm:express
  #   last: 3                       # the newest three upgrades
  #
  # - package: pypi:requests
  #   from: 2.31.0
  #   to: 2.32.3
  #
  # - package: cargo:serde
  #   range: ">=1.0.200"            # every release since, each against the one before
  #
  # - lockfile: package-lock.json   # every upgrade since a git revision
  #   since: origin/main

  # Samples, which build with no network. Once you list packages of your own, delete
  # these entries, the samples folder and the records in diffpress-reviews.yaml.
  - from: samples/harbour-sdk-2.3.0
    to: samples/harbour-sdk-2.4.0
    uses: ["samples/our-app/**"]                     # find what breaks our own code
    origin: {repository: samples/harbour-sdk.git}    # compare with its commit; needs git
    notes: >
      The changelog says that the client was only regenerated.
      **Four changes** do something else.

  - from: samples/harbour-cli-0.9.0
    to: samples/harbour-cli-1.0.0
    notes: The icon, the compressed table and the vendored zip are binaries, and are opened.

  - from: samples/tides-1.0.0
    to: samples/tides-1.1.0
    advisories: samples/advisories                   # a folder of records, in place of OSV

  - from: samples/tides-1.1.0
    to: samples/tides-1.2.0
    accept:
      - signal: new-capability
        path: tides/stations.py
        reason: Downloading stations is the purpose of this release.
