package origin

import (
	"fmt"
	"strings"

	"diffpress/content/forge"
	"diffpress/content/tree"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// isCheckedOut reports whether a file is what git makes of its blob, in a checkout or in an archive.
func (m *matcher) isCheckedOut(file *candidate) bool {
	blob := file.original.Data
	if pointsTo(blob, file.File) {
		return true
	}
	if file.Kind != tree.Text || file.original.Kind != tree.Text {
		return false
	}
	published := file.Data
	if !m.lineEndsMatter(file.File) {
		published, blob = withoutCRs(published), withoutCRs(blob)
	}
	withIdent := strings.ReplaceAll(blob, "$Id$", "$Id: "+file.blob.ID+" $") // the attribute "ident"
	return published == blob || published == withIdent || isSubstituted(published, blob) || isSubstituted(published, withIdent)
}

// lineEndsMatter holds for what the system or a shell starts, and for data that code reads byte by byte.
// Other languages, and JSON, read CRLF as they read LF.
func (m *matcher) lineEndsMatter(file *tree.File) bool {
	language := m.pair.Loaded.Runs(file)
	isStarted := file.Mode == tree.Executable && strings.HasPrefix(file.Data, "#!")
	isRead := m.pair.Loaded.Has(file.Path) && role.Runs(file) == nil && (language == nil || language == token.PlainText)
	return language == token.Shell || isStarted || isRead
}

// withoutCRs drops a CR only before an LF, where a checkout puts it. Elsewhere it can end a comment.
func withoutCRs(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// isSubstituted reports whether text is the template with a value in place of each "$Format:…$", as the attribute
// "export-subst" has it. A value is what git says of a commit: short, and with nothing that could end a string or a line.
func isSubstituted(text, template string) bool {
	const longest = 200
	parts := strings.Split(template, "$Format:")
	text, fits := strings.CutPrefix(text, parts[0])
	if !fits || len(parts) == 1 {
		return false
	}
	for i, part := range parts[1:] {
		_, literal, isClosed := strings.Cut(part, "$")
		size := strings.Index(text[:min(len(text), longest+len(literal))], literal)
		if isLast := i == len(parts)-2; isLast {
			size = len(text) - len(literal)
		}
		if !isClosed || size < 0 || size > longest || !strings.HasPrefix(text[size:], literal) ||
			!forge.IsPlain(text[:size], " ._-+:,()>/@") {
			return false
		}
		text = text[size+len(literal):]
	}
	return true
}

// pointsTo reports whether a blob is Git LFS's pointer to the file.
func pointsTo(blob string, file *tree.File) bool {
	return strings.HasPrefix(blob, "version https://git-lfs.") && strings.Contains(blob, fmt.Sprintf("\noid sha256:%x\n", file.SHA256))
}
