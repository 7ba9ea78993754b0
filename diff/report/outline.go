package report

import (
	"diffpress/content/tree"
	"diffpress/diff/outline"
)

func (r *Report) addOutline(found outline.Outline, own []*tree.File) {
	for i, declarations := range found.Declarations {
		r.Files[i].Declarations = declarations
	}
	r.Interface = found.Interface
	r.Interface.FindUses(own)
	r.Breaks = r.Interface.Count(r.From, r.To)
}
