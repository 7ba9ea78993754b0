# Real registry servers, and the real clients that vouch for the tests' own server.
# cargo must be there already: Debian's is too old for a sparse index.
command -v bundle >/dev/null || from_debian ruby bundler
command -v mvn >/dev/null || from_debian maven
pinned pypiserver from_pypi pypi-server pypiserver==2.4.2 passlib==1.7.4
pinned verdaccio from_npm verdaccio verdaccio@6.8.0

# mvn can fetch nothing without a plugin, and in the tests it reaches only their own server.
maven_plugin() {
  mvn --quiet --batch-mode -Dmaven.repo.local="$PWD" "$1:help" >/dev/null &&
    find . -name _remote.repositories -delete &&
    printf '#!/bin/sh\necho "$(dirname "$0")/../maven"\n' |
    install -m 755 /dev/stdin "$tools/bin/maven-plugin-repository"
}
pinned maven maven_plugin org.apache.maven.plugins:maven-dependency-plugin:3.6.1
