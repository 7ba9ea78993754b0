// Package advisory tells which known faults an upgrade fixes, brings in and keeps.
//
// The records are in the OSV format (record.go). They come from a server with OSV's API (service.go), or from a
// folder or a zip (dump.go). A source only hands over all records of a package: it never learns a version, and one
// evaluator (affects.go, merge.go) decides for all of them.
package advisory

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/dustin/go-humanize/english"

	"diffpress/content/cache"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// PublicService is the address of OSV's own API.
const PublicService = "https://api.osv.dev"

// A Client looks packages up for one build, and reads each source and each package once. It is safe for concurrent use.
type Client struct {
	Registry *registry.Client // which does the talking
	Cache    *cache.Cache
	Offline  bool
	Public   string // the server that is asked when the user names no source; PublicService, but in tests

	sources sync.Map // of source, by the user's word for it
}

// A Release is one side of a pair. The zero Release is the missing old side of a new dependency.
type Release struct {
	Package Package
	Version string
	// Public says that anyone can have the release from its ecosystem's public registry or forge,
	// so that its name is no secret, and public records under that name are about it.
	Public bool
}

// A source holds records.
type source interface {
	// name may be published.
	name() string
	// records returns all that are about a package. The caller does not change them.
	records(ctx context.Context, p Package) (holding, error)
}

// A holding is what a source has on a package.
type holding struct {
	Records []*record `json:"records,omitempty"`
	Damaged int       `json:"damaged,omitempty"` // records that could not be read, and may be about it
	Foreign bool      `json:"-"`                 // the source has nothing on the package's whole ecosystem
}

// LookUp compares what is known against two releases. from is the address of a server or the path of a folder or
// a zip. If it is empty, the public service is asked, and only about releases that are public.
// What goes wrong is told in the result.
func (c *Client) LookUp(ctx context.Context, from string, old, new Release) *tree.Advisories {
	src := c.source(from)
	result := &tree.Advisories{Source: src.name(), Named: from != ""}
	result.NotAsked = whyNotAsk(new, result.Named)
	if result.NotAsked != "" {
		return result
	}
	if reason := whyNotAsk(old, result.Named); reason != "" && old != (Release{}) {
		result.Notes = append(result.Notes,
			"The old release was not looked up, so all that affects the new one counts as brought in: "+reason+".")
		old = Release{}
	}

	var all holding
	for _, p := range slices.Compact([]Package{new.Package, old.Package}) {
		if p == (Package{}) {
			continue
		}
		held, err := src.records(ctx, p)
		if err != nil {
			result.Error = err.Error()
			return result
		}
		all.Records = append(all.Records, held.Records...)
		all.Damaged = max(all.Damaged, held.Damaged)
		if held.Foreign && p == new.Package { // so that its silence is not taken for "none"
			result.NotAsked = fmt.Sprintf("the source has no record for any %s package", p.Ecosystem)
			return result
		}
	}
	if all.Damaged > 0 {
		result.Notes = append(result.Notes, english.Plural(all.Damaged, "record", "")+" of the source could not be read.")
	}
	classify(result, all.Records, old, new)
	return result
}

// whyNotAsk returns "" for a release that can be looked up.
func whyNotAsk(r Release, named bool) string {
	switch {
	case r.Package == Package{}:
		return "the package is of no ecosystem that has advisories"
	case !named && !r.Public:
		return "the package did not come from its public registry, so its name was not sent to OSV"
	case !r.Package.Orders(r.Version):
		return fmt.Sprintf("“%s” is not a version that advisories can name", r.Version)
	}
	return ""
}

func (c *Client) source(from string) source {
	var fresh source
	switch {
	case from == "":
		fresh = &service{client: c, address: c.Public}
	case registry.IsURL(from):
		fresh = &service{client: c, address: from}
	default:
		fresh = &dump{cache: c.Cache, path: from}
	}
	shared, _ := c.sources.LoadOrStore(from, fresh)
	return shared.(source)
}

// Close releases the zips that were opened.
func (c *Client) Close() {
	for _, src := range c.sources.Range {
		if opened, isDump := src.(*dump); isDump {
			opened.shelf.close()
		}
	}
}
