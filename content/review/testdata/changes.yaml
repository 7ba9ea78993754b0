format: 1
reviews:
  - package: local:.npmrc
    unchecked: its registry changed
    rejected: true
    by: platform
    date: "2025-01-31"
    change_sha256: 6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b

  - package: pypi:widget
    unchecked: it is no longer pinned
    by: platform
    date: "2025-01-31"
    note: We follow its newest release.
    change_sha256: d4735e3a265e16eee03f59718b9b5d03019c07d8b6c51f90da3a666eec13ab35
