package prose

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Markdown drops two kinds of words without a trace. This file keeps them.

// wholeRows reads a table as GitHub does, except that what follows a row's last cell stays in that cell.
// A "|" in code, as in `a || b`, is enough to give a row more cells than the table has columns.
type wholeRows struct{}

func (wholeRows) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	parent := paragraph.Parent()
	next := paragraph.NextSibling()
	lines := slices.Clone(paragraph.Lines().Sliced(0, paragraph.Lines().Len()))
	extension.NewTableParagraphTransformer().Transform(paragraph, reader, context)
	made := parent.LastChild()
	if next != nil {
		made = next.PreviousSibling()
	}
	if made.Kind() != table.KindTable {
		return
	}
	source := reader.Source()
	for row := made.LastChild(); row != made.FirstChild(); row = row.PreviousSibling() {
		line := lines[len(lines)-1]
		lines = lines[:len(lines)-1]
		last := row.LastChild().Lines()
		if last.Len() == 0 { // the row has too few cells
			continue
		}
		cell := last.At(0)
		cell.Stop += len(bytes.TrimRight(source[cell.Stop:max(cell.Stop, line.Stop)], "| \t\r\n"))
		last.Set(0, cell)
	}
}

// showDefinitions turns each link definition into text, unless a link that is shown has its target.
// A line such as "[Security]: upgrade-now" reads as a definition, and was not meant as one.
func showDefinitions(nodes []ast.Node, source []byte) {
	linked := map[string]bool{}
	for _, node := range nodes {
		if link, isLink := node.(*ast.Link); isLink && link.Reference != nil && link.Parent() != nil {
			linked[util.ToLinkReference(link.Reference.Value)] = true
		}
	}
	for _, node := range nodes {
		definition, isDefinition := node.(*ast.LinkReferenceDefinition)
		if !isDefinition {
			continue
		}
		label := util.ToLinkReference(definition.Label)
		if linked[label] {
			delete(linked, label) // a second definition of the label serves no link
			continue
		}
		words := ast.NewString(bytes.TrimSpace(definition.Lines().Value(source)))
		words.SetRaw(true)
		paragraph := ast.NewParagraph()
		paragraph.AppendChild(paragraph, words)
		node.Parent().ReplaceChild(node.Parent(), node, paragraph)
	}
}
