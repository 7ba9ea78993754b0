package manifest

import (
	"cmp"
	"strings"

	"github.com/spf13/pflag"

	"diffpress/content/git"
)

// An Origin asks for a release to be compared with its commit. What it leaves empty, the package says.
type Origin struct {
	On         bool   `json:",omitempty"`
	Repository string `json:",omitempty"` // an address, or a path as it was typed
	Ref        string `json:",omitempty"`
	Directory  string `json:",omitempty"`

	dir string // where that path starts
}

var originKeys = []key{
	{"repository", textShape, "The address or the path of the git repository."},
	{"ref", textShape, "The commit, tag or branch."},
	{"directory", textShape, "The package's folder in the repository."},
}

// Wanted reports whether the comparison is asked for. Saying where is asking.
func (o Origin) Wanted() bool { return o.On || o.Repository+o.Ref+o.Directory != "" }

// IsLocal reports whether the repository is a folder, which can change from one build to the next.
func (o Origin) IsLocal() bool { return o.Repository != "" && git.IsLocal(o.Repository) }

// Address returns the repository as git takes it.
func (o Origin) Address() string {
	if o.IsLocal() {
		return joinPath(o.dir, o.Repository)
	}
	return o.Repository
}

func (r *reader) origin(v value, outer Origin) Origin {
	if !v.given() {
		return outer
	}
	values, isMapping := r.mapping(v.node)
	if !isMapping {
		outer.On = r.flag(v, outer.Wanted())
		if !outer.On {
			return Origin{}
		}
		return outer
	}
	f := r.fields(v.node, values, originKeys, `"origin"`)
	return Origin{
		On: true, dir: r.dir, Repository: r.text(f.get("repository")), Ref: r.text(f.get("ref")),
		Directory: strings.ReplaceAll(r.text(f.get("directory")), `\`, "/"),
	}.or(outer)
}

// or fills in what o leaves open.
func (o Origin) or(other Origin) Origin {
	return Origin{
		o.On || other.On, cmp.Or(o.Repository, other.Repository), cmp.Or(o.Ref, other.Ref),
		cmp.Or(o.Directory, other.Directory), cmp.Or(o.dir, other.dir),
	}
}

func (o *Origin) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&o.On, "origin", false, "compare the new release with the commit that it claims to come from")
	flags.StringVar(&o.Repository, "repository", "", "find that commit in the git repository at this `URL_OR_PATH`")
	flags.StringVar(&o.Ref, "ref", "", "take this commit, tag or branch of the repository as the release's `REF`")
	flags.StringVar(&o.Directory, "directory", "", "the package's `FOLDER` in the repository")
}
