package manifest

import (
	"slices"

	"github.com/spf13/pflag"
)

// Options say how a pair is compared and shown. They are part of the key by which a page is known to be
// up to date. A new one is a field here, and a line in each declaration below that it concerns.
type Options struct {
	Notes   string       // Markdown
	Exclude []string     // valid globs
	Uses    []string     // valid globs of the user's own code, from the manifest's folder
	Accept  []Acceptance // only for a Pair of fixed versions
	Patches bool         // write changes.patch
	Context bool         // let readers expand unchanged lines
	Origin  Origin
	Inside  bool // open changed binaries

	Advisories Advisories `json:",omitzero"`
}

// DefaultOptions apply where neither the manifest nor a flag says otherwise.
func DefaultOptions() Options { return Options{Patches: true, Context: true, Inside: true} }

// siteOptionKeys stand at the top of a manifest, and apply to every entry.
var siteOptionKeys = []key{
	{"exclude", listShape, "Globs of files to set aside in every pair. They are still counted and scanned."},
	{"uses", listShape, "Globs of your own code, in which to find the uses of what breaks."},
	{"patches", flagShape, "Whether to write changes.patch beside each page. True unless set."},
	{"context", flagShape, "Whether readers can expand unchanged lines. True unless set."},
	{"inside", flagShape, "Whether to open changed archives, compressed files and compiled code. True unless set."},
	{"origin", originShape, "Whether, or where, to compare each new release with its commit. False unless set."},
	{"advisories", flagOrTextShape, "Whether to ask OSV for known faults; or the address, folder or zip to take them from. False unless set."},
}

var entryOptionKeys = []key{
	{"notes", textShape, "Markdown to show on the page."},
	{"exclude", listShape, "More globs of files to set aside."},
	{"uses", listShape, "More globs of your own code."},
	{"accept", acceptShape, "Signals that stay on the page but no longer trip --fail-on."},
	{"patches", flagShape, "Whether to write changes.patch for this entry."},
	{"context", flagShape, "Whether readers can expand unchanged lines in this entry."},
	{"inside", flagShape, "Whether to open this entry's changed binaries."},
	{"origin", originShape, "Whether, or where, to compare this entry's new release with its commit."},
	{"advisories", flagOrTextShape, "Whether, or where, to look up this entry's known faults."},
}

// options reads the site's options over the defaults, or an entry's over the site's.
func (r *reader) options(f fields, outer Options) Options {
	return Options{
		Notes:   r.prose(f.get("notes")),
		Exclude: r.extend(f, outer.Exclude, r.globs(f.get("exclude"))),
		Uses:    r.extend(f, outer.Uses, r.ownGlobs(f.get("uses"))),
		Accept:  r.acceptances(f.get("accept")),
		Patches: r.flag(f.get("patches"), outer.Patches),
		Context: r.flag(f.get("context"), outer.Context),
		Origin:  r.origin(f.get("origin"), outer.Origin),
		Inside:  r.flag(f.get("inside"), outer.Inside),

		Advisories: r.advisories(f.get("advisories"), outer.Advisories),
	}
}

// AddFlags lets a command without a manifest set the options.
func (o *Options) AddFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&o.Exclude, "exclude", nil,
		"set aside the files that match `GLOB`; they are still counted and scanned")
	flags.StringArrayVar(&o.Uses, "uses", nil, "find the uses of what breaks in your own files that match `GLOB`")
	flags.BoolVar(&o.Patches, "patches", true, "write a patch beside each page of a site")
	o.Origin.addFlags(flags)
	o.Advisories.addFlags(flags)
	flags.BoolVar(&o.Inside, "inside", true, "open changed archives, compressed files and compiled code")
}

// With returns all that either asks for, for a pair that two entries list.
func (o Options) With(other Options) Options {
	if o.Notes == "" {
		o.Notes = other.Notes
	} else if other.Notes != "" && other.Notes != o.Notes {
		o.Notes += "\n\n" + other.Notes
	}
	o.Exclude = union(o.Exclude, other.Exclude)
	o.Uses = union(o.Uses, other.Uses)
	o.Accept = union(o.Accept, other.Accept)
	o.Patches = o.Patches || other.Patches
	o.Context = o.Context || other.Context
	o.Inside = o.Inside || other.Inside
	o.Origin = o.Origin.or(other.Origin)
	o.Advisories = o.Advisories.Or(other.Advisories)
	return o
}

// ownGlobs reads globs of paths on this machine, which may be absolute or lead upward.
func (r *reader) ownGlobs(list value) (globs []string) {
	for _, item := range r.items(list) {
		v := value{list.key, item, item}
		if glob := r.glob(v, r.text(v)); glob != "" {
			globs = append(globs, glob)
		}
	}
	return globs
}

// extend adds an entry's list to the site's. The copy counts against the manifest's size.
func (r *reader) extend(f fields, outer, own []string) []string {
	if own == nil || !r.spend(f.mapping, nodeCost*len(outer)) {
		return outer
	}
	return slices.Concat(outer, own)
}

func union[T comparable](first, second []T) []T {
	all := slices.Clone(first)
	for _, item := range second {
		if !slices.Contains(all, item) {
			all = append(all, item)
		}
	}
	return all
}
