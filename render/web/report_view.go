package web

import (
	"cmp"
	"html/template"
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/finding"
	"diffpress/diff/meta"
	"diffpress/diff/report"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// A reportView is what templates/report.html is given. Text from a package has been made visible.
type reportView struct {
	PageOptions
	Ecosystem ecosystem.ID
	Name      string
	Versions  pairVersions
	Sides     []reportSide
	Source    []sheet.Link
	Published bool // both sides came from a registry
	InGit     bool // or from a repository

	Ledger   reportLedger
	Records  []reportRecord
	Findings reportFindings
	Sections template.HTML

	Metadata         []reportMetadata
	MetadataNotes    []string
	OldSize, NewSize meta.Size
	Changelog        *reportChangelog
	Notes            template.HTML

	AddedFiles, DeletedFiles, RenamedFiles shortList[sheet.Link]
	Rules                                  shortList[reportRule]

	List           template.HTML
	FilesNotListed int
	LinesNotShown  int  // without scripts
	Opened         bool // some lines are inside binaries, and in no patch
}

// A shortList is the first few of something, and the rest, which a page keeps closed.
type shortList[T any] struct {
	First, Rest []T
	Count       int
}

func shorten[T any](all []T, first, most int) shortList[T] {
	if len(all) <= first+2 {
		return shortList[T]{First: all, Count: len(all)}
	}
	return shortList[T]{all[:first], all[first:min(len(all), most)], len(all)}
}

// More returns how many there are beyond the first few.
func (l shortList[T]) More() int { return l.Count - len(l.First) }

// Omitted returns how many are in neither part.
func (l shortList[T]) Omitted() int { return l.More() - len(l.Rest) }

type reportSide struct {
	Commit                   string
	Label, File, Tag, SHA256 string
	Size                     int64
	Date, Publisher          string
}

type reportMetadata struct {
	Label, Name, Old, New string
	MarkedOld, MarkedNew  template.HTML
	Href                  string
}

// MetadataRows divides Metadata into the rows that show at first and the others.
func (v *reportView) MetadataRows() shortList[reportMetadata] {
	return shorten(v.Metadata, 8, len(v.Metadata))
}

// Title names the pair as the heading does.
func (v *reportView) Title() string {
	return strings.TrimSpace(v.Name + " " + v.TaggedVersions().String())
}

// TaggedVersions gives each version with the tag of its file, such as "1.0__py3-none-any.whl".
func (v *reportView) TaggedVersions() pairVersions {
	tagged := v.Versions
	if len(v.Sides) == 2 {
		tagged.From += v.Sides[0].Tag
	}
	tagged.To += v.Sides[len(v.Sides)-1].Tag
	return tagged
}

func newReportView(rep *report.Report, files *reportFiles, options PageOptions) *reportView {
	entry := finding.NewPair(files.whole)
	v := &reportView{
		PageOptions: options, Ecosystem: rep.Package.Ecosystem, Name: render.Visible(rep.Package.Name),
		Versions:  versionsOf(&entry),
		InGit:     rep.To.Commit != "" && (rep.From.Commit != "" || rep.From.File == ""),
		Published: rep.To.Facts != nil && (rep.From.Facts != nil || rep.From.File == ""),
		Ledger:    newReportLedger(files, &entry), Records: reportRecords(rep, files),
		Rules:   files.shortRules(),
		OldSize: rep.Metadata.OldSize, NewSize: rep.Metadata.NewSize, Findings: files.findings(&entry),
		Opened: files.whole.AllLines() != files.whole.Lines,
	}
	v.Source = sourceLinks(rep.Links)
	if !v.Versions.New {
		v.Sides = append(v.Sides, newReportSide("From", rep.From, v.Versions.From))
	}
	v.Sides = append(v.Sides, newReportSide("To", rep.To, v.Versions.To))
	if rep.Notes != "" {
		v.Notes = template.HTML(options.notesHTML(rep.Notes))
	}
	v.addMetadata(rep.Metadata, files)
	v.Changelog = files.changelog()
	v.AddedFiles = files.withStatus(diff.Added)
	v.DeletedFiles = files.withStatus(diff.Deleted)
	v.RenamedFiles = files.withStatus(diff.Renamed)
	return v
}

func newReportSide(label string, release tree.Release, shownAs string) reportSide {
	side := reportSide{Label: label, File: render.Visible(release.File), SHA256: release.SHA256, Size: release.Size}
	side.Commit = release.Commit
	_, rest, found := strings.Cut(side.File, "-"+release.Version)
	if found && shownAs != side.File && path.Ext(rest) != "" {
		// What follows the version tells a release's files apart: "-py3-none-any.whl", "-sources.jar", ".tar.gz".
		if tag, tagged := strings.CutPrefix(rest, "-"); tagged {
			side.Tag = "__" + tag
		} else if release.Package.Ecosystem == ecosystem.PyPI {
			side.Tag = "__" + strings.TrimPrefix(rest, ".")
		}
	}
	if facts := release.Facts; facts != nil {
		side.Publisher = render.Visible(facts.Publisher)
		if !facts.Published.IsZero() {
			side.Date = facts.Published.UTC().Format("2006-01-02")
		}
	}
	return side
}

func (v *reportView) addMetadata(metadata meta.Comparison, files *reportFiles) {
	for _, c := range metadata.Changes {
		v.Metadata = append(v.Metadata, reportMetadata{
			Label: c.Label(), Name: render.Visible(cmp.Or(c.Name, c.Label())),
			Old: render.Visible(c.Old), New: render.Visible(c.New),
			MarkedOld: markWords(c.Old, c.New, "del"), MarkedNew: markWords(c.New, c.Old, "ins"),
			Href: files.link(c.Place).Href(),
		})
	}
	for _, note := range metadata.Notes {
		v.MetadataNotes = append(v.MetadataNotes, render.Visible(note))
	}
}

func (f *reportFiles) withStatus(status diff.Status) shortList[sheet.Link] {
	var links []sheet.Link
	for _, index := range f.whole.ReadingOrder {
		if file := f.whole.Files[index]; file.Status == status && (status != diff.Renamed || file.Moved()) {
			links = append(links, sheet.Link{Name: fileTitle(file), Address: "#" + fileAnchor(file.Path())})
		}
	}
	list := shorten(links, 3, 200)
	f.linked = slices.Concat(f.linked, list.First, list.Rest)
	return list
}
