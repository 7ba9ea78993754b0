package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/lines"
)

// Patch writes the whole diff in git's format, so that `git apply` turns the old tree into
// the new one. Folding has no part in it. What a patch cannot carry is named at its top.
func Patch(w io.Writer, c *diff.Comparison) error {
	out := bufio.NewWriterSize(w, 64<<10)
	var sections []*diff.Change
	for _, change := range c.Changes {
		if reason := whyNotCarried(change); reason != "" {
			fmt.Fprintf(out, "# Not in this patch: %s (%s)\n", quotePath("", change.Path()), reason)
		} else {
			sections = append(sections, sectionsOf(change)...)
		}
	}
	blobs, err := encodeBlobs(c, sections)
	if err != nil {
		return err
	}
	for _, s := range sections {
		writeHeader(out, s)
		switch {
		case isBinary(s):
			writeBinary(out, s, blobs)
		case s.Added+s.Deleted > 0:
			writeHunks(out, s)
		}
	}
	return out.Flush()
}

// sectionsOf returns what stands under each "diff --git" line for a change. That is the change itself,
// but for a file that became a link or the reverse: git can only delete the one and add the other.
func sectionsOf(c *diff.Change) []*diff.Change {
	if c.Old == nil || c.New == nil || (c.Old.Mode == tree.Symlink) == (c.New.Mode == tree.Symlink) {
		return []*diff.Change{c}
	}
	return []*diff.Change{
		{Old: c.Old, Deleted: c.Old.Lines.Len(), Edits: []lines.Edit{{Old: lines.Range{End: c.Old.Lines.Len()}}}},
		{New: c.New, Added: c.New.Lines.Len(), Edits: []lines.Edit{{New: lines.Range{End: c.New.Lines.Len()}}}},
	}
}

// isBinary reports whether the content changed in a way that hunks cannot carry.
func isBinary(s *diff.Change) bool {
	return !s.SameContent() && (s.Old != nil && s.Old.Kind != tree.Text || s.New != nil && s.New.Kind != tree.Text)
}

func writeHeader(out *bufio.Writer, s *diff.Change) {
	old, new := s.Old, s.New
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
				s.Similarity, quotePath("", old.Path), quotePath("", new.Path))
		}
	}
}

// writeHunks leaves out git's "index" line, which text needs no more than it needs
// a second digest of every file.
func writeHunks(out *bufio.Writer, s *diff.Change) {
	old, new := s.Lines(diff.Old), s.Lines(diff.New)
	fmt.Fprintf(out, "--- %s\n+++ %s\n", label("a/", s.Old), label("b/", s.New))
	for _, hunk := range s.Hunks() {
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
