package archive

import "strings"

var archiveSuffixes = []string{
	".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".tzst",
	".zip", ".whl", ".egg", ".gem", ".crate", "-sources.jar", ".jar", ".war", ".ear", ".aar",
}

// Suffix returns the ending that makes a file's name look like an archive's, in lower case, or "".
func Suffix(file string) string {
	for _, known := range archiveSuffixes {
		if cut := len(file) - len(known); cut > 0 && strings.EqualFold(file[cut:], known) {
			return known
		}
	}
	return ""
}

// SplitFileName reads "my-app-1.2.0-rc1.tar.gz" as "my-app" and "1.2.0-rc1". The
// version is empty if there is none. A name that is only a version serves as both.
func SplitFileName(file string) (name, version string) {
	suffix := Suffix(file)
	stem := file[:len(file)-len(suffix)]
	if fields := strings.Split(stem, "-"); len(fields) > 2 && (suffix == ".whl" || suffix == ".egg") {
		return fields[0], fields[1]
	}
	if _, dotted := startsVersion(stem); dotted {
		return stem, stem
	}
	// A dotted number is the surer sign: "utf-8-validate-6.0.3" is not version 8.
	undotted := 0
	for i := 1; i < len(stem); i++ {
		if !strings.ContainsRune("-_@ ", rune(stem[i])) {
			continue
		}
		if number, dotted := startsVersion(stem[i+1:]); dotted {
			return stem[:i], stem[i+1:]
		} else if number && undotted == 0 {
			undotted = i
		}
	}
	if undotted > 0 {
		return stem[:undotted], stem[undotted+1:]
	}
	return stem, ""
}

// startsVersion reports whether text starts with a whole number, perhaps after a "v", and whether a dot follows it.
func startsVersion(text string) (number, dotted bool) {
	text = strings.TrimPrefix(text, "v")
	rest := strings.TrimLeft(text, "0123456789")
	if len(rest) == len(text) {
		return false, false
	}
	dotted = strings.HasPrefix(rest, ".")
	return dotted || rest == "" || rest[0] == '-', dotted
}
