# What the action needs to post a comment.
command -v jq >/dev/null && command -v curl >/dev/null || from_debian jq curl
