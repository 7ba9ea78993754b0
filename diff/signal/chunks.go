package signal

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// Text that was not kept is scanned a chunk at a time. The last chunkOverlap
// bytes of one are only context there, and are scanned with the next.
const chunkSize, chunkOverlap = 4 << 20, 16 << 10

// isUnkeptProgram reports whether file is code that has no lines in the report:
// it is too large, or a NUL in a comment makes it count as binary.
func isUnkeptProgram(file *tree.File, loaded role.Loaded) bool {
	return !file.IsText() && loaded.Runs(file) != nil && mayBeScript(file)
}

// eachChunk calls visit with successive parts of the files, and the range to scan in each.
func eachChunk(t *tree.Tree, files []*tree.File, loaded role.Loaded, visit func(*program, lines.Range)) error {
	read := func(file *tree.File, content io.Reader) error {
		language := cmp.Or(loaded.Runs(file), token.PlainText)
		for carried := ""; ; {
			var text strings.Builder
			text.WriteString(carried)
			size, err := io.Copy(&text, io.LimitReader(content, chunkSize))
			if err != nil {
				return fmt.Errorf("scanning %q: %w", file.Path, err)
			}
			p := newProgram(diff.NewSource(&tree.File{Path: file.Path, Text: text.String()}), language)
			if size < chunkSize {
				visit(p, p.whole()[0])
				return nil
			}
			cut, opener := p.resumePoint(len(p.Text) - chunkOverlap)
			visit(p, lines.Range{End: cut})
			carried = opener + p.Text[cut:]
		}
	}
	var stored []*tree.File
	for _, file := range files {
		if !file.Whole() && t.Reread != nil {
			stored = append(stored, file)
		} else if err := read(file, strings.NewReader(file.Data)); err != nil {
			return err
		}
	}
	if len(stored) == 0 {
		return nil
	}
	return t.Reread(stored, read)
}

// resumePoint returns a place near offset from which the lexer can start afresh. Inside
// a string or comment too long to carry over, that takes its opening marks as well.
func (p *program) resumePoint(offset int) (cut int, opener string) {
	line := p.Before(offset, chunkOverlap)
	if len(line) < chunkOverlap {
		offset -= len(line)
	} else {
		offset -= len(line) - 1 - strings.LastIndexAny(line, ";,")
	}
	span := p.SpanAt(offset)
	switch start := int(span.Start); {
	case span.Kind == token.Plain:
		return offset, ""
	case offset-start < chunkOverlap:
		return start, ""
	default:
		return offset, p.Text[start : start+len(`r"""`)]
	}
}
