package report

import (
	"diffpress/content/tree"
	"diffpress/diff/outline"
)

func (r *Report) addInterface(found outline.Interface, own []*tree.File) {
	r.Interface = found
	r.Interface.Forget()
	r.Breaks = r.Interface.Count(r.From, r.To)
}
