# yaml-language-server: $schema=manifest.schema.json
#
# `diffpress build` turns this file into a site in public/, and `diffpress serve`
# previews it. Paths are relative to this file.

title: %q

# The site's public address. With it, the site gains an Atom feed and a 404 page.
# base_url: https://example.github.io/widget/

pairs:
  - package: %q
    # Each of the newest releases, against the one before. Older pages leave the
    # site; to keep them all, write range: "*" instead.
    last: 10

    # For tags that are not spelled 1.2.3 or v1.2.3, and for one package of a monorepo:
    %s
    # directory: packages/widget
