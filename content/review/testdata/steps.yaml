# Upgrades that were read. "diffpress review" adds to this file, and keeps your comments.
format: 1
reviews:
  - package: npm:app
    from: none
    to: 1.0.0
    by: platform
    date: "2025-01-31"
    to_sha256: 54a2ca808ea86e7b41470c94353f3a43503297ee4264681c9306bba80de27d71

  - package: npm:app
    from: 1.0.0
    to: 1.1.0
    by: platform
    date: "2025-01-31"
    note: The hook only greets.
    accepts:
      - signal: install-hook
        path: package.json
    from_sha256: 54a2ca808ea86e7b41470c94353f3a43503297ee4264681c9306bba80de27d71
    to_sha256: d542caa06c6cdaf2a2682be7f2f95b2bf9a5e9bf15362634149dacca0c1a96e1

  - package: npm:app
    from: 1.1.0
    to: 1.2.0
    rejected: true
    by: platform
    date: "2025-01-31"
    from_sha256: d542caa06c6cdaf2a2682be7f2f95b2bf9a5e9bf15362634149dacca0c1a96e1
    to_sha256: 6f8974270f351ee0b98481e14d881e6dd094c576d3116102c1d069561f3467c2
