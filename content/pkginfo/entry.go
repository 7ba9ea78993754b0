package pkginfo

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"diffpress/content/ecosystem"
)

// A Kind is a sort of declaration.
type Kind string

// The kinds.
const (
	Dependency Kind = "dependency"
	Script     Kind = "script"      // an npm script
	Build      Kind = "build"       // a build script or back end, a gem's extension, a procedural macro
	Command    Kind = "command"     // a program that installing puts on the PATH
	EntryPoint Kind = "entry-point" // what an import loads, or a plug-in that the package offers
	Runtime    Kind = "runtime"     // the language versions and platforms that are supported
	License    Kind = "license"
	Repository Kind = "repository"
	Feature    Kind = "feature" // what a dependent can turn on: a crate's feature, a Python extra
	Field      Kind = "field"   // any other field that is not known to be inert
)

// The names of Build entries. Their values are paths in the package, unless said otherwise.
const (
	NativeAddon         = "native add-on"
	BuildScript         = "build script"
	ProcMacro           = "procedural macro"
	Extension           = "extension"
	Backend             = "back end"               // a Python module
	BackendPath         = "back-end path"          // a folder in which the back end is looked up first
	BuildHook           = "build hook"             // run by Hatch, Poetry or PDM
	BuildProgram        = "build command"          // a call with which Meson or CMake starts a program
	BundledScript       = "bundled install script" // a folder and a command
	AnnotationProcessor = "annotation processor"   // a Java class
)

// The names of entries whose value is a folder, all of whose files they offer.
const (
	CommandFolder = "directories.bin" // npm makes a command of each
	RequirePath   = "require path"    // a gem's, other than the usual one
)

// A Scope says when a dependency is needed.
type Scope string

// The scopes.
const (
	ForRuntime  Scope = "runtime"
	ForOptional Scope = "optional" // npm's optional dependencies, Python's extras, Cargo's features
	ForPeer     Scope = "peer"     // the user supplies it: npm's peers, Maven's "provided"
	ForIndirect Scope = "indirect" // a version that the package fixes for what other dependencies need
	ForBundled  Scope = "bundled"  // it comes inside the package
	ForBuild    Scope = "build"
	ForDev      Scope = "dev"
)

// An Entry is one declaration of one version.
type Entry struct {
	Kind  Kind
	Scope Scope  // of a dependency
	Name  string // empty where there is only one of the kind
	Value string // never empty: a dependency on any version is "*"
	// Source is where a dependency comes from, if that is not the registry: a URL or a path.
	Source string
	// Automatic marks a dependency that installing the package brings in without being asked.
	Automatic bool
	File      string // what a command runs, where Value does not say
	Path      string // the file that declares it
	Line      int    // from 1; 0 if unknown
	LastLine  int    // of a value that takes several; else it may be 0
	Column    int    // from 1; 0 if unknown

	// Ecosystem is whose rules give the entry its meaning. It can differ from the package's own,
	// as for the crate inside an sdist. A licence file has none.
	Ecosystem ecosystem.ID

	Alias   string // the name under which code imports a renamed crate
	When    string // what is shown only where it changes, such as what turns a dependency on: " (with tls)"
	Wording string // of a licence
}

// A Key is what makes two entries the same declaration.
type Key struct {
	Kind  Kind
	Scope Scope
	Name  string
}

// Key returns the entry's key.
func (e Entry) Key() Key { return Key{e.Kind, e.Scope, e.Name} }

// Abridged cuts a very long text short, and ends it in a digest, so that two still differ.
// Text that stands once in a file and applies to many declarations must be abridged before it is copied to each.
func Abridged(text string) string {
	const longest, kept = 400, 300
	if len(text) <= longest {
		return text
	}
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s… (%d bytes, SHA-256 %x)", strings.ToValidUTF8(text[:kept], ""), len(text), sum[:16])
}
