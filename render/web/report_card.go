package web

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/align"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/diff/view"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// Raster images are shown up to these sizes in bytes. SVG is text, and is never shown as an image.
const (
	largestImage  = view.LargestImage
	imagesPerPage = 4 << 20
)

// A fileCard is all that a page says of one file. Its strings are ready to show.
type fileCard struct {
	ID           string       `json:"id"`
	Path         string       `json:"path"`
	OldPath      string       `json:"oldPath,omitempty"`
	Title        string       `json:"title"`
	Key          string       `json:"key"`
	Status       diff.Status  `json:"status"`
	Added        int          `json:"added"`
	Deleted      int          `json:"deleted"`
	ToRead       int          `json:"toRead"`
	Unshown      bool         `json:"unshown,omitempty"` // no rows show all of its change
	Folded       string       `json:"folded,omitempty"`  // why the card starts as one row
	Badges       []fileBadge  `json:"badges,omitempty"`
	Facts        []string     `json:"facts,omitempty"`
	Places       []buildPlace `json:"places,omitempty"`
	Images       []fileImage  `json:"images,omitempty"`
	Sheet        *sheet.Data  `json:"sheet,omitempty"`
	WithoutNames *sheet.Data  `json:"withoutNames,omitempty"`

	Declarations []cardDeclaration `json:"declarations,omitempty"`

	file         *report.File
	position     int // in reading order
	rows         *sheet.Sheet
	nameless     *sheet.Sheet // the rows without the changes that only rename
	leadingNotes int          // how many of its notes go before those of notedRows, under one row
	isPlain      bool         // it stands in the page as plain HTML too
}

type fileBadge struct {
	Text  string `json:"text"`
	Class string `json:"class"`
}

type fileImage struct {
	Label  string `json:"label"`
	Source string `json:"source"`
}

func newFileCard(file *report.File, rows *sheet.Sheet, reasons []sheet.Reason) *fileCard {
	c := &fileCard{
		ID: fileAnchor(file.Path()), Path: render.Visible(file.Path()), Key: contentKey(file), Status: file.Status,
		Added: file.Added, Deleted: file.Deleted, ToRead: file.ToReadByKind.Total(), file: file, rows: rows,
	}
	c.Title = fileTitle(file)
	if file.Status == diff.Renamed {
		c.OldPath = render.Visible(file.Old.Path)
	}
	c.Unshown = file.IsUnshown()
	c.describe()
	if rows == nil || c.ToRead > 0 || file.ModeChanged() || rows.ChangedRows(align.LeftOut) > 0 {
		return c
	}
	var folds []int
	for _, run := range slices.Concat(file.Runs[:]...) {
		folds = append(folds, run.Fold)
	}
	if len(folds) > 0 {
		c.Folded = "folded: " + sheet.Explain(folds, reasons)
	}
	return c
}

// contentKey changes whenever the change does, so that a "viewed" mark never outlives what was viewed.
func contentKey(file *report.File) string {
	hash := sha256.New()
	for _, side := range diff.Sides {
		if source := file.Source(side); source != nil {
			fmt.Fprintf(hash, "%d %q %o %x\n", side, source.Path, source.Mode, source.SHA256)
		}
	}
	return base64.RawURLEncoding.EncodeToString(hash.Sum(nil)[:16])
}

// fileTitle is a file's path, or both paths of a rename.
func fileTitle(file *report.File) string {
	if file.Status == diff.Renamed {
		return render.Visible(renameTitle(file.Old.Path, file.New.Path))
	}
	return render.Visible(file.Path())
}

// renameTitle writes a rename as "src/{old → new}/file".
func renameTitle(old, new string) string {
	from, to := strings.SplitAfter(old, "/"), strings.SplitAfter(new, "/")
	var prefix, suffix string
	for len(from) > 1 && len(to) > 1 && from[0] == to[0] {
		prefix += from[0]
		from = from[1:]
		to = to[1:]
	}
	for len(from) > 0 && len(to) > 0 && from[len(from)-1] == to[len(to)-1] {
		suffix = from[len(from)-1] + suffix
		from = from[:len(from)-1]
		to = to[:len(to)-1]
	}
	if prefix == "" && (suffix == "" || len(from) == 0 || len(to) == 0) {
		return old + " → " + new
	}
	if suffix != "" {
		suffix = "/" + suffix
	}
	middle := func(parts []string) string { return strings.TrimSuffix(strings.Join(parts, ""), "/") }
	return prefix + "{" + middle(from) + " → " + middle(to) + "}" + suffix
}

func (c *fileCard) badge(text, class string) {
	if badge := (fileBadge{text, class}); !slices.Contains(c.Badges, badge) {
		c.Badges = append(c.Badges, badge)
	}
}

func (c *fileCard) fact(format string, args ...any) {
	c.Facts = append(c.Facts, render.Visible(fmt.Sprintf(format, args...)))
}

// describe says in words whatever the rows do not show.
func (c *fileCard) describe() {
	file := c.file
	if file.Status != diff.Modified {
		c.badge(string(file.Status), string(file.Status))
	}
	c.describeModes()
	switch {
	case file.SameContent() && file.Status == diff.Renamed:
		c.fact("The file was renamed; its content is the same.")
	case file.SameContent():
		c.fact("Its content is the same.")
	case file.NotCompared != "":
		c.badge("not compared", "high")
		c.fact("This file was not compared: %s.", strings.TrimSuffix(file.NotCompared, "."))
		c.describeContent()
	case file.Binary:
		c.badge("binary", "notice")
		c.describeContent()
	case c.rows == nil:
		c.fact("The file is empty.")
	default:
		c.describeRows()
	}
}

var modeNames = map[tree.Mode]string{
	tree.Regular: "a regular file", tree.Executable: "executable", tree.Symlink: "a symbolic link",
}

func (c *fileCard) describeModes() {
	file := c.file
	if file.ModeChanged() {
		c.badge("mode", "notice")
		c.fact("It was %s (mode %o) and is now %s (mode %o).",
			modeNames[file.Old.Mode], file.Old.Mode, modeNames[file.New.Mode], file.New.Mode)
	} else if file.Old == nil && file.New.Mode == tree.Executable {
		c.badge("executable", "notice")
	}
	for _, side := range diff.Sides {
		if source := file.Source(side); source != nil && source.Mode == tree.Symlink {
			c.badge("link", "")
			c.fact("%s: a symbolic link to %.1000s", sideLabels[side], source.Data)
		}
	}
}

var sideLabels = [...]string{diff.Old: "Before", diff.New: "After"}

func (c *fileCard) describeContent() {
	for _, side := range diff.Sides {
		if source := c.file.Source(side); source != nil {
			c.fact("%s: %s, %s, SHA-256 %x",
				sideLabels[side], contentType(source.File), phrase.Count(int(source.Size), "byte"), source.SHA256)
		}
	}
}

func (c *fileCard) describeRows() {
	file := c.file
	if file.Kind != report.Logic {
		c.badge(strings.Replace(string(file.Kind), "doc", "docs", 1), "")
	}
	if c.rows.ByToken() {
		c.badge("token view", "")
		c.fact("Long lines are broken into rows and compared by token. ↳ continues a line; nothing else is altered.")
	}
	if c.rows.CRLF {
		c.fact("Lines end in CRLF, unless they are marked LF.")
	}
	if c.ToRead > 0 && c.ToRead < c.Added+c.Deleted {
		c.badge(phrase.Number(c.ToRead)+" to read", "to-read")
	}
	if file.Copy != nil {
		c.fact("A close copy of %s in the %s version. Only what differs from that file is left to read.",
			file.Copy.Source.Path, file.Copy.Side)
	}
	for _, side := range diff.Sides {
		if source := file.Source(side); source != nil && source.Kind == tree.UTF16 {
			c.fact("%s: UTF-16 text, shown decoded.", sideLabels[side])
		}
	}
}

func contentType(file *tree.File) string {
	if format := view.FormatOf(file); format.Code != view.NoCode {
		return "compiled code (" + format.Name + ")"
	}
	mediaType, _, _ := strings.Cut(http.DetectContentType([]byte(file.Data[:min(len(file.Data), 512)])), ";")
	return mediaType
}

// addImages shows a binary's two sides if they are raster images that fit, and returns the bytes that they take.
func (c *fileCard) addImages(room int) (used int) {
	if c.file.SameContent() {
		return 0
	}
	for _, side := range diff.Sides {
		if c.file.Source(side) == nil {
			continue
		}
		source := c.file.Source(side).File
		if source.View == view.Image {
			source = source.Of
		} else if !c.file.Binary {
			continue
		}
		switch mediaType := contentType(source); {
		case !strings.HasPrefix(mediaType, "image/"):
		case source.Size > int64(min(largestImage, room-used)) || !source.Whole():
			c.fact("%s: the image is not shown. The limits are %d MiB for one and %d MiB for a page.",
				sideLabels[side], largestImage>>20, imagesPerPage>>20)
		default:
			used += len(source.Data)
			c.Images = append(c.Images, fileImage{sideLabels[side],
				"data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString([]byte(source.Data))})
		}
	}
	return used
}
