package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/report"
)

// Patch writes the whole diff in git's format, so that `git apply` turns the old tree into
// the new one. Folding has no part in it. What a patch cannot carry is named at its top.
func Patch(w io.Writer, r *report.Report) error {
	out := bufio.NewWriterSize(w, 64<<10)
	var sections []section
	for _, f := range r.Files {
		if reason := whyNotCarried(f.Change); reason != "" {
			fmt.Fprintf(out, "# Not in this patch: %s (%s)\n", quotePath("", f.Path()), reason)
		} else {
			sections = append(sections, sectionsOf(f.Change)...)
		}
	}
	blobs, err := encodeBlobs(r, sections)
	if err != nil {
		return err
	}
	for _, s := range sections {
		s.writeHeader(out)
		switch {
		case s.isBinary():
			writeBinary(out, s, blobs)
		case len(s.edits) > 0:
			s.writeHunks(out)
		}
	}
	return out.Flush()
}

// A section is the part of a patch under one "diff --git" line.
type section struct {
	old, new   *diff.Source
	edits      []lines.Edit
	similarity int
}

// sectionsOf returns one section, or two for a file that became a link or the reverse:
// git can only delete the one and add the other.
func sectionsOf(c *diff.Change) []section {
	if c.Old == nil || c.New == nil || (c.Old.Mode == tree.Symlink) == (c.New.Mode == tree.Symlink) {
		return []section{{c.Old, c.New, c.Edits, c.Similarity}}
	}
	deleted, added := section{old: c.Old}, section{new: c.New}
	if count := c.Old.Lines.Len(); count > 0 {
		deleted.edits = []lines.Edit{{Old: lines.Range{End: count}}}
	}
	if count := c.New.Lines.Len(); count > 0 {
		added.edits = []lines.Edit{{New: lines.Range{End: count}}}
	}
	return []section{deleted, added}
}

// isBinary reports whether the content changed in a way that hunks cannot carry.
func (s section) isBinary() bool {
	if s.old != nil && s.new != nil && s.old.SHA256 == s.new.SHA256 {
		return false
	}
	return s.old != nil && s.old.Kind != tree.Text || s.new != nil && s.new.Kind != tree.Text
}

func (s section) writeHeader(out *bufio.Writer) {
	old, new := s.old, s.new
	switch {
	case old == nil:
		fmt.Fprintf(out, "diff --git %s %s\nnew file mode %o\n", quotePath("a/", new.Path), quotePath("b/", new.Path), new.Mode)
	case new == nil:
		fmt.Fprintf(out, "diff --git %s %s\ndeleted file mode %o\n", quotePath("a/", old.Path), quotePath("b/", old.Path), old.Mode)
	default:
		fmt.Fprintf(out, "diff --git %s %s\n", quotePath("a/", old.Path), quotePath("b/", new.Path))
		if old.Mode != new.Mode {
			fmt.Fprintf(out, "old mode %o\nnew mode %o\n", old.Mode, new.Mode)
		}
		if old.Path != new.Path {
			fmt.Fprintf(out, "similarity index %d%%\nrename from %s\nrename to %s\n",
				s.similarity, quotePath("", old.Path), quotePath("", new.Path))
		}
	}
}

// writeHunks leaves out git's "index" line, which text needs no more than it needs
// a second digest of every file.
func (s section) writeHunks(out *bufio.Writer) {
	var old, new lines.Text
	if s.old != nil {
		old = s.old.Lines
	}
	if s.new != nil {
		new = s.new.Lines
	}
	fmt.Fprintf(out, "--- %s\n+++ %s\n", label("a/", s.old), label("b/", s.new))
	for _, hunk := range lines.Hunks(old, s.edits) {
		out.WriteString(hunk.Header())
		out.WriteByte('\n')
		at := hunk.Old.Start
		for _, edit := range hunk.Edits {
			writeLines(out, ' ', old, at, edit.Old.Start)
			writeLines(out, '-', old, edit.Old.Start, edit.Old.End)
			writeLines(out, '+', new, edit.New.Start, edit.New.End)
			at = edit.Old.End
		}
		writeLines(out, ' ', old, at, hunk.Old.End)
	}
}

func label(prefix string, source *diff.Source) string {
	if source == nil {
		return "/dev/null"
	}
	if strings.Contains(source.Path, " ") {
		return quotePath(prefix, source.Path) + "\t"
	}
	return quotePath(prefix, source.Path)
}

func writeLines(out *bufio.Writer, sign byte, text lines.Text, start, end int) {
	for i := start; i < end; i++ {
		line := text.Line(i)
		out.WriteByte(sign)
		out.WriteString(line)
		if line[len(line)-1] != '\n' {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
