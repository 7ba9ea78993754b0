// Package meta reads what two versions of a package declare about themselves, and says
// what differs: dependencies, scripts, commands, runtimes, licence and repository.
// It also picks out the entries that a changelog gained.
//
// Each ecosystem has a reader that flattens its files into one list of Entry values,
// so that comparing, and the signals, need no knowledge of the formats.
package meta

import "diffpress/diff/role"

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

// A Scope says when a dependency is needed.
type Scope string

// The scopes.
const (
	ForRuntime  Scope = "runtime"
	ForOptional Scope = "optional" // npm's optional dependencies, Python's extras, Cargo's features
	ForPeer     Scope = "peer"     // the user supplies it: npm's peers, Maven's "provided"
	ForIndirect Scope = "indirect" // go.mod's record of what other dependencies need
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

	when string // what turns an optional dependency on, which is shown only where that changes
	text string // the wording of a licence
}

// A Change is a declaration that was added (Old is empty), removed (New is empty) or altered.
type Change struct {
	Kind  Kind   `json:"kind"`
	Scope Scope  `json:"scope,omitempty"`
	Name  string `json:"name,omitempty"`
	Old   string `json:"old,omitempty"`
	New   string `json:"new,omitempty"`
	// Path and Line, from 1, say where it is declared: in the old version if it was removed,
	// else in the new one. A gem's specification is not among its files, and has neither.
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
}

// Label names what changed, for people: "dev dependency", "entry point", "licence".
func (c Change) Label() string {
	switch {
	case c.Kind == Dependency && c.Scope != ForRuntime:
		return string(c.Scope) + " dependency"
	case c.Kind == EntryPoint:
		return "entry point"
	case c.Kind == License:
		return "licence"
	}
	return string(c.Kind)
}

// A Size is how much a version holds when unpacked.
type Size struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
}

// A Changelog is the text that one changelog file gained.
type Changelog struct {
	Path     string `json:"path"`
	Line     int    `json:"line"` // the first new one, from 1
	Text     string `json:"text"`
	Markdown bool   `json:"markdown"`
	Omitted  int    `json:"omitted,omitempty"` // further new lines, which only the file's diff shows
}

// A Comparison is how the declarations of two versions differ.
type Comparison struct {
	Changes []Change // those that bear most on a dependent first
	Notes   []string // a sentence for each file that could not be read

	// Nearly every release changes in size, so this stands apart from Changes.
	OldSize, NewSize Size

	Changelog *Changelog // nil if none gained anything

	Layout     role.Package    // the new version, with the files at which it starts to run
	Old, New   []Entry         // all that each version declares
	Unreadable map[string]bool // the base names of the files that Notes tell of
}
