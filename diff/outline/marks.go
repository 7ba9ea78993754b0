package outline

import (
	"slices"
	"strings"
	"sync"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A Part is a stretch of a signature.
type Part struct {
	Text    string
	Differs bool
}

// longSignature is the size past which the parameters that stay give way to "…".
const longSignature = 100

// Marked cuts both signatures into what they share and what they do not. Parameters are paired by name
// first, since a list of them is too repetitive for a diff of its words. A side without a signature has no parts.
func (e *Entry) Marked() (parts [2][]Part) {
	texts := [...]string{e.Old, e.New}
	old, new := cutSignature(e.Old), cutSignature(e.New)
	if old == nil || new == nil || e.Old == e.New {
		return markWords(texts)
	}
	marked := markItems([2][]string{old, new})
	for _, side := range diff.Sides {
		parts[side] = joinItems(marked[side], max(len(e.Old), len(e.New)) > longSignature)
	}
	return parts
}

// wordDiffers are reused, since their tables are far larger than a signature.
var wordDiffers = sync.Pool{New: func() any { return new(diff.WordDiffer) }}

func markWords(texts [2]string) (parts [2][]Part) {
	var edits []lines.Edit
	if before, after := texts[diff.Old], texts[diff.New]; before != "" && after != "" && before != after {
		words := wordDiffers.Get().(*diff.WordDiffer)
		defer wordDiffers.Put(words)
		edits = words.Diff(before, after)
	}
	for _, side := range diff.Sides {
		text := texts[side]
		at := 0
		for _, edit := range edits {
			r := side.Of(edit)
			parts[side] = append(parts[side], Part{Text: text[at:r.Start]}, Part{text[r.Start:r.End], true})
			at = r.End
		}
		if at < len(text) {
			parts[side] = append(parts[side], Part{Text: text[at:]})
		}
	}
	return parts
}

// cutSignature returns what stands before the parameters, each of them, and the rest.
// It returns nil for anything but one signature with a list.
func cutSignature(text string) (items []string) {
	start := strings.IndexByte(text, '(') + 1
	if start == 0 || strings.Contains(text, "\n") {
		return nil
	}
	items = []string{text[:start]}
	for at, depth := start, 0; at < len(text); at++ {
		switch b := text[at]; {
		case b == ')' && depth == 0:
			if start < at {
				items = append(items, text[start:at])
			}
			return append(items, text[at:])
		case depth == 0 && strings.HasPrefix(text[at:], ", "):
			items = append(items, text[start:at])
			start = at + 2
		case b == '<':
			depth++
		case b == '>' && text[at-1] != '-' && text[at-1] != '=':
			depth--
		default:
			depth += token.BracketStep(b)
		}
	}
	return nil
}

// markItems gives the parts of each item. One that comes or goes differs as a whole, and one that moves by its name.
func markItems(items [2][]string) (marked [2][][]Part) {
	var names [2][]string
	for side, list := range items {
		for _, item := range list {
			names[side] = append(names[side], item[:strings.IndexAny(item+" ", " :=?")])
		}
		names[side][0], names[side][len(list)-1] = "(", ")"
	}
	pairUpTo := func(end int) {
		for len(marked[diff.Old]) < end {
			both := markWords([2]string{items[diff.Old][len(marked[diff.Old])], items[diff.New][len(marked[diff.New])]})
			for side, parts := range both {
				marked[side] = append(marked[side], parts)
			}
		}
	}
	for _, edit := range new(lines.Differ).Items(names[diff.Old], names[diff.New]) {
		pairUpTo(edit.Old.Start)
		for _, side := range diff.Sides {
			for i := side.Of(edit).Start; i < side.Of(edit).End; i++ {
				item := items[side][i]
				size := len(items[side][i])
				if slices.Contains(items[1-side], item) {
					size = len(names[side][i])
				}
				marked[side] = append(marked[side], []Part{{item[:size], true}, {Text: item[size:]}})
			}
		}
	}
	pairUpTo(len(items[diff.Old]))
	return marked
}

// joinItems puts a signature together again.
func joinItems(items [][]Part, shortens bool) (parts []Part) {
	stays := func(i int) bool {
		return i > 0 && i < len(items)-1 && !slices.ContainsFunc(items[i], func(p Part) bool { return p.Differs })
	}
	for i, item := range items {
		if shortens && stays(i) && stays(i-1) {
			continue
		} else if shortens && stays(i) {
			item = []Part{{Text: "…"}}
		}
		if i > 1 && i < len(items)-1 {
			parts = append(parts, Part{Text: ", "})
		}
		parts = append(parts, item...)
	}
	return parts
}
