package render

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/fold"
	"diffpress/diff/inside"
	"diffpress/diff/lines"
	"diffpress/diff/meta"
	"diffpress/diff/notes"
	"diffpress/diff/origin"
	"diffpress/diff/outline"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// schema numbers the shape of report.json and index.json. Fields are only ever added.
const schema = 1

type reportJSON struct {
	Schema int `json:"schema"`
	pairJSON
	Lines          report.Lines       `json:"lines"`
	FileCounts     report.FileCounts  `json:"file_counts"`
	Signals        []signal.Signal    `json:"signals"`
	Metadata       []meta.Change      `json:"metadata"`
	MetadataNotes  []string           `json:"metadata_notes"`
	Interface      []outline.Entry    `json:"interface"`
	InterfaceNotes []string           `json:"interface_notes"`
	Origin         *origin.Result     `json:"origin,omitempty"`
	Unpacked       sidesOf[meta.Size] `json:"unpacked"`
	Changelog      *notes.Changelog   `json:"changelog,omitempty"`
	ChangelogError string             `json:"changelog_error,omitempty"`
	Folds          []foldJSON         `json:"folds"`
	Files          []fileJSON         `json:"files"`
	Inside         *insideJSON        `json:"inside,omitempty"`
}

type insideJSON struct {
	Lines report.Lines `json:"lines"`
	Folds []foldJSON   `json:"folds"`
	Files []fileJSON   `json:"files"`
}

type sidesOf[T any] struct {
	Old T `json:"old,omitzero"`
	New T `json:"new,omitzero"`
}

// A pairJSON is what report.json and a pair's entry in index.json have in common.
type pairJSON struct {
	Package tree.Package   `json:"package"`
	From    sideJSON       `json:"from"`
	To      sideJSON       `json:"to"`
	Breaks  outline.Counts `json:"interface_counts,omitzero"`
	Use     tree.Use       `json:"use,omitzero"`
	Links   origin.Links   `json:"links,omitzero"`
	Review  *report.Review `json:"review,omitempty"`

	Binaries   *report.Binaries   `json:"binaries,omitempty"`
	Advisories *report.Advisories `json:"advisories,omitempty"`
}

type sideJSON struct {
	Package  *tree.Package `json:"package,omitempty"` // of "from", where the sides are different packages
	Version  string        `json:"version"`
	Commit   string        `json:"commit,omitempty"`
	File     string        `json:"file"`
	SHA256   string        `json:"sha256"`
	Size     int64         `json:"size"`
	POM      tree.Digest   `json:"pom,omitzero"`
	Jar      tree.Digest   `json:"jar,omitzero"`
	Registry *tree.Facts   `json:"registry,omitempty"`
}

func newPairJSON(s report.Summary) pairJSON {
	side := func(r tree.Release) sideJSON {
		return sideJSON{Version: r.Version, File: r.File, SHA256: r.SHA256, Size: r.Size, POM: r.AttachedFile, Jar: r.CompanionFile,
			Registry: r.Facts, Commit: r.Commit}
	}
	pair := pairJSON{Package: s.Package, From: side(s.From), To: side(s.To), Breaks: s.Breaks, Use: s.Use,
		Review: s.Review, Binaries: s.Binaries}
	pair.Links = s.Links
	pair.Advisories = cmp.Or(s.Advisories, &report.Advisories{NotAsked: "advisories are turned off"})
	if s.From.Package != s.Package && s.From.Package != (tree.Package{}) {
		pair.From.Package = &s.From.Package
	}
	return pair
}

type foldJSON struct {
	ID      string    `json:"id"`
	Kind    fold.Kind `json:"kind"`
	Summary string    `json:"summary"`
	Lines   int       `json:"lines"`
	Sites   int       `json:"sites,omitempty"`
}

type fileJSON struct {
	Path         string            `json:"path"`
	OldPath      string            `json:"old_path,omitempty"`
	Status       diff.Status       `json:"status"`
	Kind         report.Kind       `json:"kind"`
	Binary       bool              `json:"binary"`
	NotCompared  string            `json:"not_compared,omitempty"`
	Opened       inside.Verdict    `json:"opened,omitempty"`
	NotOpened    string            `json:"not_opened,omitempty"`
	ComparedWith string            `json:"compared_with,omitempty"`
	View         string            `json:"view,omitempty"`
	Added        int               `json:"added"`
	Deleted      int               `json:"deleted"`
	ToRead       sidesOf[[][2]int] `json:"to_read"`
	Mode         sidesOf[string]   `json:"mode,omitzero"`    // where it changed
	Content      sidesOf[blobJSON] `json:"content,omitzero"` // where there are no lines

	Declarations []outline.Declaration `json:"declarations,omitempty"`
	*buildJSON
}

type blobJSON struct {
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// JSON writes report.json.
func JSON(w io.Writer, r *report.Report) error {
	out := reportJSON{
		Schema: schema, pairJSON: newPairJSON(r.Summary), Lines: r.Lines, FileCounts: r.Counts,
		Signals: neverNull(r.Signals), Metadata: neverNull(r.Metadata.Changes),
		MetadataNotes: neverNull(r.Metadata.Notes),
		Unpacked:      sidesOf[meta.Size]{r.Metadata.OldSize, r.Metadata.NewSize},
		Changelog:     r.Changelog, ChangelogError: r.ChangelogError,
		Origin:    r.AgainstCommit,
		Interface: neverNull(r.Interface.Entries), InterfaceNotes: neverNull(r.Interface.Notes),
	}
	out.Advisories = cmp.Or(r.AdvisoriesInFull, out.Advisories)
	out.Folds = newFoldsJSON(r)
	out.Files = newFilesJSON(r)
	if r.Inside != nil {
		out.Inside = &insideJSON{r.Inside.Lines, newFoldsJSON(r.Inside), newFilesJSON(r.Inside)}
	}
	return writeJSON(w, out)
}

func newFoldsJSON(r *report.Report) []foldJSON {
	folds := []foldJSON{}
	for _, f := range r.Folds {
		folds = append(folds, foldJSON{f.ID, f.Kind, validUTF8(f.Summary), f.Lines, len(f.Sites)})
	}
	return folds
}

func newFilesJSON(r *report.Report) []fileJSON {
	files := []fileJSON{}
	for _, f := range r.Files {
		files = append(files, newFileJSON(f))
	}
	return files
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func newFileJSON(f *report.File) fileJSON {
	out := fileJSON{
		Path: validUTF8(f.Path()), Status: f.Status, Kind: f.Kind,
		Binary: f.Binary, NotCompared: f.NotCompared,
		Opened: f.Opened, NotOpened: validUTF8(f.NotOpened), ComparedWith: validUTF8(f.ComparedWith), View: f.View(),
		Added: f.Added, Deleted: f.Deleted, buildJSON: newBuildJSON(f.Build), Declarations: f.Declarations,
		ToRead: sidesOf[[][2]int]{inclusive(f.ToRead[diff.Old]), inclusive(f.ToRead[diff.New])},
	}
	if f.Status == diff.Renamed {
		out.OldPath = validUTF8(f.Old.Path)
	}
	if f.ModeChanged() {
		out.Mode = sidesOf[string]{fmt.Sprintf("%o", f.Old.Mode), fmt.Sprintf("%o", f.New.Mode)}
	}
	if f.Binary || f.NotCompared != "" {
		out.Content = sidesOf[blobJSON]{newBlobJSON(f.Old), newBlobJSON(f.New)}
	}
	return out
}

func newBlobJSON(source *diff.Source) blobJSON {
	if source == nil {
		return blobJSON{}
	}
	return blobJSON{source.Size, hex.EncodeToString(source.SHA256[:])}
}

// inclusive numbers lines as people do: from 1, with both ends in the range.
func inclusive(ranges []lines.Range) [][2]int {
	numbered := make([][2]int, len(ranges))
	for i, r := range ranges {
		numbered[i] = [2]int{r.Start + 1, r.End}
	}
	return numbered
}

func neverNull[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
