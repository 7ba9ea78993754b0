package markdown

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/diff"
	"diffpress/diff/finding"
	"diffpress/diff/meta"
	"diffpress/diff/report"
	"diffpress/diff/view"
	"diffpress/render"
)

// How much of a report an abstract keeps.
const (
	abstractChanges   = 60
	abstractEdits     = 5
	abstractNames     = 6 // of one list
	abstractChangelog = 60
	mostAlike         = 2000 // lines of code in a pair that may share a row
)

// An Abstract is what Markdown says about a pair beyond its summary. It takes some kilobytes,
// keeps none of the packages' text alive, and survives a round trip through JSON.
type Abstract struct {
	OldSize, NewSize meta.Size
	Evidence         map[string]string // what stands at the first place of each finding
	Interface        Interface
	Changelog        Changelog
	Metadata         Metadata
	BuildOnly        []BuildPlace
	Edits            []RepeatedEdit
	MoreEdits        int
	Strangers        []string // the first files that are not as in the commit, unexplained
	Files            []string // lines of Markdown on the files that the excerpts do not show whole
	Excerpts         []Excerpt
	ExcerptsOf       string // if they are not of logic
	MoreLines        int

	// Likeness is equal for pairs with the same changes to code and metadata, and empty for large ones.
	Likeness string
}

// A RepeatedEdit is a rule that explains many lines.
type RepeatedEdit struct {
	Summary string
	Lines   int
}

// A Changelog is the first of a changelog's new lines.
type Changelog struct {
	Lines []string
	More  int
}

// NewAbstract takes from a report what Markdown needs.
func NewAbstract(whole *report.Report) *Abstract {
	r, _ := whole.Flat()
	a := &Abstract{
		OldSize: r.Metadata.OldSize, NewSize: r.Metadata.NewSize, Interface: newInterface(r), Metadata: newMetadata(r),
		Changelog: newChangelog(r.Metadata.Changelog), BuildOnly: buildPlaces(r),
	}
	a.Evidence = map[string]string{}
	pair := finding.NewPair(whole)
	for _, found := range pair.Findings() {
		if len(found.Places) > 0 {
			a.Evidence[where(found.Places[0])] = evidenceAt(r, found.Places[0])
		}
	}
	a.addEdits(r)
	if o := r.AgainstCommit; o != nil {
		for _, name := range slices.Concat(o.Differs, o.Absent) {
			if o.Explained[name] == "" && len(a.Strangers) < abstractNames {
				a.Strangers = append(a.Strangers, render.Visible(name))
			}
		}
	}
	a.addFiles(r, a.addExcerpts(r))
	a.Likeness = a.likeness(r)
	return a
}

// addEdits takes the repeated edits, but for those made only in docs and in routine data.
func (a *Abstract) addEdits(r *report.Report) {
	matters := map[string]bool{}
	for _, f := range r.Files {
		matters[f.Path()] = f.Kind != report.Doc && !isNativeListing(f) && (f.Kind != report.Data || !isRoutine(r, f))
	}
	for _, f := range r.Folds {
		switch {
		case !f.Recurring || !slices.ContainsFunc(f.Sites, func(at diff.Place) bool { return matters[at.Path] }):
		case len(a.Edits) < abstractEdits:
			a.Edits = append(a.Edits, RepeatedEdit{clip(f.Summary, 0), f.Lines})
		default:
			a.MoreEdits++
		}
	}
}

func evidenceAt(r *report.Report, place diff.Place) string {
	at := slices.IndexFunc(r.Files, func(f *report.File) bool { return f.Path() == place.Path })
	if at < 0 || place.Line == 0 || place.Line > r.Files[at].Lines(place.On()).Len() {
		return ""
	}
	line := r.Files[at].Lines(place.On()).Line(place.Line - 1)
	from := 0
	if lead := excerptWidth / 4; place.Column > lead {
		runes := []rune(line)
		from = len(string(runes[:min(len(runes), place.Column-lead)]))
	}
	return strings.TrimSpace(clip(line, from))
}

// linkTargets are most of the bytes of many a changelog, and are no use where nothing is a link.
var linkTargets = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\]\([^()\s]*( "[^"]*")?\)|^\[[^\]]+\]: \S+$| <https?://[^>\s]*>|<img [^>]*>`)
})

func newChangelog(log *meta.Changelog) (c Changelog) {
	if log == nil {
		return c
	}
	c.More = log.Omitted
	for line := range strings.Lines(log.Text) {
		line = linkTargets().ReplaceAllStringFunc(strings.TrimRight(line, " \t\r\n"), func(target string) string {
			return target[:strings.IndexByte(target[:1], ']')+1]
		})
		switch {
		case strings.Trim(line, "=-~^ ") == "":
		case len(c.Lines) == abstractChangelog:
			c.More++
		default:
			c.Lines = append(c.Lines, render.Visible(clipTo(strings.ReplaceAll(line, "\t", "    "), 2*excerptWidth)))
		}
	}
	return c
}

// likeness digests the lines of code to read, the rules and the metadata's changes. It leaves out the manifest, in
// which each package has its own name, and the listings of native code, which differ with the platform.
func (a *Abstract) likeness(r *report.Report) string {
	if r.Lines.ToReadByKind.Code-r.Lines.CodeByKind.Data > mostAlike || a.MoreEdits+a.Metadata.More > 0 {
		return ""
	}
	sum := sha256.New()
	fmt.Fprintf(sum, "%#v %#v", a.Edits, a.Metadata.Changes)
	for _, f := range r.Files {
		if f.ToReadByKind.Code == 0 && f.Status != diff.Deleted || isManifest(r, f) || isNativeListing(f) {
			continue
		}
		fmt.Fprintf(sum, "%q %s", f.Path(), f.Status)
		for _, side := range diff.Sides {
			for _, run := range f.ToRead[side] {
				for line := run.Start; line < run.End; line++ {
					fmt.Fprintf(sum, "%d %q", side, f.Lines(side).Line(line))
				}
			}
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

func isNativeListing(f *report.File) bool { return f.View() == view.Binary }
