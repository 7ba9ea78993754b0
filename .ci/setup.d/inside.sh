# The compilers that make the tests' binaries, and the tools that judge diffpress's views of them.
command -v javap >/dev/null || from_debian default-jdk-headless
from_debian g++ binutils gettext
