package manifest

import (
	"cmp"
	"errors"
	"strconv"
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
	DirectOnly bool   `json:",omitempty"` // it is asked for only for a lock file's direct dependencies

	dir string // where that path starts
}

// direct is the value of "origin" for DirectOnly.
const direct = "direct"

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
		outer.DirectOnly = strings.EqualFold(v.node.Value, direct)
		outer.On = outer.DirectOnly || r.flag(v, outer.Wanted())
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
		On: o.On || other.On, Repository: cmp.Or(o.Repository, other.Repository), Ref: cmp.Or(o.Ref, other.Ref),
		Directory: cmp.Or(o.Directory, other.Directory), dir: cmp.Or(o.dir, other.dir),
	}
}

func (o *Origin) addFlags(flags *pflag.FlagSet) {
	const usage = "compare the new release with the commit that it claims to come from; " +
		"with =direct, only a lock file's direct dependencies"
	flags.VarPF(originFlag{o}, "origin", "", usage).NoOptDefVal = "true"
	flags.StringVar(&o.Repository, "repository", "", "find that commit in the git repository at this `URL_OR_PATH`")
	flags.StringVar(&o.Ref, "ref", "", "take this commit, tag or branch of the repository as the release's `REF`")
	flags.StringVar(&o.Directory, "directory", "", "the package's `FOLDER` in the repository")
}

// An originFlag is a switch that also takes "direct".
type originFlag struct{ *Origin }

func (f originFlag) String() string { return strconv.FormatBool(f.On) }
func (originFlag) Type() string     { return "bool" }

func (f originFlag) Set(text string) (err error) {
	f.DirectOnly = strings.EqualFold(text, direct)
	if f.DirectOnly {
		text = "true"
	}
	f.On, err = strconv.ParseBool(text)
	if err != nil {
		return errors.New("want true, false or " + direct)
	}
	return nil
}

// For settles DirectOnly for one pair.
func (o Origin) For(isDirectDependency bool) Origin {
	if o.DirectOnly && !isDirectDependency {
		return Origin{}
	}
	o.DirectOnly = false
	return o
}
