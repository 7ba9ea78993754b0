package lockfile

import (
	"cmp"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// A dependency is one entry of a lock file.
type dependency struct {
	Package  tree.Package
	Version  string
	Registry string // its address, if the lock file gives one
	Source   Source // zero for a registry's release
	Pins     []pin

	// Skip says why no registry can be asked for it, in words fit to publish. It is usually empty.
	Skip     string
	level    Level  // of a skipped entry that is new; empty for the project's own workspace
	routine  bool   // a skipped entry is only a notice where its forerunner came from the same place
	floating bool   // it can change while the lock file does not
	detail   string // what else tells a skipped entry or a remark from another; may hold a secret
	carrier  string // the package inside which it ships

	files   []file       // what the installer may download for it
	fields  []field      // all of the entry that is not told here, less what is inert
	copies  []dependency // the registries of its copies, if they differ
	markers []string     // Python's conditions, of which one must hold for it to be installed; an empty one always does
	dialect string       // entries of one dialect have the same fields for the same release

	slot       string // dependencies with one slot succeed each other; by default, the name
	artifact   string // a glob, if the registry's usual file is not the one installed
	alias      string // of a registry that the package manager's settings define
	standIn    string // the registry that the file names, where the configured one is asked in its place
	isIdle     bool   // it only says which version to take, if anything needs the package
	overridden bool   // the user named a registry for its ecosystem

	remark   *rule  // set if it is no dependency, but a line that bears on them
	about    string // the dependency that a remark on a whole file names, if that can be told
	whenGone string // a remark's reason once it has left, if that is another
	quiet    bool   // a remark that does not hold for now, and is kept only to tell that it is not new later

	link
	project    bool // not a dependency, but what stands for the project in the graph
	use        tree.Use
	dependents []string // what needs it, by name
	places     []string // where it is hoisted to
}

func named(name, version string) dependency {
	return dependency{Package: tree.Package{Name: name}, Version: version}
}

// skip marks a dependency that gets no report. It is listed when it is new, or its detail changes.
func (d *dependency) skip(level Level, reason, detail string) {
	d.Skip = reason
	d.level = level
	d.detail = detail + d.Source.spell()
	d.Source = Source{}
}

// floats marks a dependency that can change while the lock file does not.
func (d *dependency) floats(reason, wanted string) {
	d.skip(Notice, reason, wanted)
	d.Version = ""
	d.floating = true
}

// isComparable reports whether the entry says enough to fetch it.
func (d *dependency) isComparable() bool {
	return d.Skip == "" || d.Source.Kind == Git || d.Source.Kind == URL || d.Source.Kind == Archive
}

// settle completes what a format's reader found, and keeps odd names and versions away from registries.
func (d *dependency) settle(eco ecosystem.ID) {
	d.Package.Ecosystem = eco
	if d.remark == nil && !d.project {
		d.Package.Name = cmp.Or(eco.Normalize(d.Package.Name), "unnamed")
	}
	d.slot = cmp.Or(d.slot, d.Package.Name)
	if d.Skip != "" || d.project {
		if !isVersion(d.Version) {
			d.Version = ""
		}
		return
	}
	if ref, err := registry.ParsePackage(d.Package.String()); err != nil || ref.Version != "" {
		d.skip(High, "its name is not one that a registry allows", "")
	} else if !isVersion(d.Version) && (eco != ecosystem.Maven || !isNamedVersion(d.Version)) {
		d.skip(High, "its version is not one that a registry allows", d.Version)
		d.Version = ""
	} else {
		d.Version = eco.CleanVersion(d.Version)
	}
}

func isVersion(text string) bool {
	const digits, rest = "0123456789", "abcdefghijklmnopqrstuvwxyz.+-_!"
	text = strings.TrimPrefix(strings.ToLower(text), "v")
	return text != "" && strings.Contains(digits, text[:1]) && strings.Trim(text, digits+rest) == ""
}

// isNamedVersion reports whether text is a version such as Maven's "Finchley.SR1" or "r08".
func isNamedVersion(text string) bool {
	return strings.ContainsAny(text, "0123456789.") && text[0] >= 'A' && isVersion("0"+text)
}

// side names the dependency to whoever fetches it.
func (d *dependency) side() Side {
	ref := registry.Ref{Package: d.Package, Version: d.Version, Registry: d.Registry, Artifact: d.artifact}
	ref.Hashes = d.strongestHashes()
	if !d.overridden {
		ref.RegistryAlias = d.alias
	} else if len(ref.Hashes) > 0 {
		ref.Registry = ""
	}
	return Side{ref, d.Source}
}
