# Firefox, for the browser tests. They speak to it directly, so there is no driver to install.
from_debian firefox-esr
