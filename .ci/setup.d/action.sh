# What the action needs to post a comment. jq also reads the tests' logs.
command -v jq >/dev/null && command -v curl >/dev/null || from_debian jq curl
