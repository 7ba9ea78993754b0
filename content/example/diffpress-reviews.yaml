# Upgrades that were read. "diffpress review" adds to this file, and keeps your comments.
format: 1
reviews:
  - package: npm:@example/harbour-sdk
    from: 2.3.0
    to: 2.4.0
    rejected: true
    by: the example
    date: "2025-01-31"
    note: It stops verifying TLS, and its bundle sends inputs away.
    from_sha256: 905c39ec761685d3a8af9baba33e40e1706250fb10321d606b98bd7af5c9e074
    to_sha256: 0d5b0ddf1739d019a6cc98e61d61c1c9f92855c7f4f3791b9359922b21e75f5c

  - package: pypi:example-tides
    from: 1.0.0
    to: 1.1.0
    by: the example
    date: "2025-01-31"
    note: The phase had the wrong sign. We use neither function that moved.
    from_sha256: f80a2d252a64d1494addefd310f83fa3adebc5eef775fb7159f2c2e093e2f5bf
    to_sha256: f0b1f3c3e8668cc4ab317280a5134e53155d656f6decee29dabca1f79421b23c
