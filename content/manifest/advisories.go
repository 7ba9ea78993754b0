package manifest

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"diffpress/content/registry"
)

// Advisories ask for a pair's known faults to be looked up.
type Advisories struct {
	On bool `json:",omitempty"`
	// Source is a server's address or a path; empty for the public service. It may hold a password and tells
	// of this machine, so it is no part of a page's key. What it answers is.
	Source string `json:"-"`
}

// IsLocal reports whether the source is a folder or a zip.
func (a Advisories) IsLocal() bool { return a.Source != "" && !registry.IsURL(a.Source) }

// Or returns a, unless other asks for more.
func (a Advisories) Or(other Advisories) Advisories {
	if !a.On || a.Source == "" && other.On {
		return other
	}
	return a
}

// AdvisoriesFrom checks an address, or a path that starts from dir. No error repeats an address.
func AdvisoriesFrom(text, dir string) (Advisories, error) {
	if registry.IsURL(text) {
		return Advisories{true, text}, registry.CheckAddress(text)
	}
	if text == "" || strings.Contains(text, "://") {
		return Advisories{}, errors.New("the source of advisories is neither an http or https address nor a path")
	}
	path := joinPath(dir, text)
	if _, err := os.Stat(path); err != nil {
		return Advisories{true, path}, fmt.Errorf("there is no folder or zip of advisories at %s", quote(text))
	}
	return Advisories{true, path}, nil
}

// advisories reads true, false or a source. An entry's true keeps the site's source.
func (r *reader) advisories(v value, outer Advisories) Advisories {
	text := r.text(v)
	on, isFlag := flagNamed(text)
	switch {
	case text == "":
		return outer
	case isFlag && on:
		return Advisories{true, outer.Source}
	case isFlag:
		return Advisories{}
	}
	named, err := AdvisoriesFrom(text, r.dir)
	if err != nil {
		mistake := Mistake{
			Position: Position{r.file, v.node.Line, v.node.Column}, Message: err.Error(),
			Advice: "write true to ask OSV, or name a server with its API, or a folder or a zip of its records",
		}
		if !strings.Contains(text, "://") {
			mistake.Missing = joinPath(r.dir, text)
		}
		r.report(mistake)
	}
	return named
}

func (a *Advisories) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&a.On, "advisories", false, "ask OSV which known faults the upgrade fixes, brings in and keeps")
	flags.StringVar(&a.Source, "advisory-source", "", "take them from the server, folder or zip at `URL_OR_PATH` instead")
}
