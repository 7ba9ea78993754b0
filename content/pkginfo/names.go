package pkginfo

import (
	"path"
	"strings"
)

// The names of metadata files, from a package's root.
const (
	PackageJSON = "package.json"
	Shrinkwrap  = "npm-shrinkwrap.json"
	BindingGyp  = "binding.gyp"

	PkgInfo     = "PKG-INFO"
	Pyproject   = "pyproject.toml"
	SetupScript = "setup.py"
	SetupConfig = "setup.cfg"

	CargoTOML     = "Cargo.toml"
	CargoOriginal = "Cargo.toml.orig" // as its author wrote it
	CargoLock     = "Cargo.lock"
	CargoVCSInfo  = ".cargo_vcs_info.json"

	GoMod = "go.mod"

	GemSpec       = "metadata.gz" // attached to the tree, as YAML
	GemspecSuffix = ".gemspec"    // of the Ruby file from which a gem's specification is made

	POMFile       = "pom.xml"
	POMProperties = "pom.properties"
	JarManifest   = "META-INF/MANIFEST.MF"
	mavenFolder   = "META-INF/maven/"
)

// The files in a wheel's metadata folder.
const (
	WheelMetadata    = "METADATA"
	WheelRecord      = "RECORD"
	WheelTags        = "WHEEL"
	WheelEntryPoints = "entry_points.txt"
)

const (
	distInfoSuffix = ".dist-info"
	eggInfoSuffix  = ".egg-info"
)

// Globs for the metadata that packaging tools add. None of it is code.
const (
	PythonToolFiles = "{PKG-INFO,*.dist-info/{METADATA,RECORD,WHEEL,*.txt,*.json,zip-safe}," +
		"{,*/}*.egg-info/{PKG-INFO,*.txt,zip-safe,not-zip-safe},EGG-INFO/{PKG-INFO,*.txt,zip-safe,not-zip-safe}}"
	MavenToolFiles = "META-INF/{MANIFEST.MF,INDEX.LIST,DEPENDENCIES,LICENSE,NOTICE,*.SF,*.RSA,maven/*/*/pom.{xml,properties}}"
)

// IsWheelFile reports whether a path is the file of that name in a metadata folder at a wheel's top.
func IsWheelFile(file, name string) bool {
	top, rest, _ := strings.Cut(file, "/")
	return rest == name && strings.HasSuffix(top, distInfoSuffix)
}

// InWheelMetadata returns a file's path within a wheel's metadata folder, whose own name holds the version.
func InWheelMetadata(file string) (within string, found bool) {
	_, within, found = strings.Cut(file, distInfoSuffix+"/")
	return within, found
}

// IsCoreMetadata reports whether a file has the fields of a Python package, and then its description.
func IsCoreMetadata(file string) bool {
	return strings.HasSuffix(file, "-info/"+WheelMetadata) || path.Base(file) == PkgInfo
}

// IsMetadata reports whether a file is metadata that code often reads too, to learn its own version.
func IsMetadata(file string) bool { return file == PackageJSON || strings.Contains(file, "-info/") }

func cutLast(text, separator string) (before, after string) {
	at := strings.LastIndex(text, separator)
	if at < 0 {
		return "", text
	}
	return text[:at], text[at+len(separator):]
}
