package report

import (
	"diffpress/diff/outline"
)

func (r *Report) addInterface(found outline.Interface, options Options) {
	r.Interface = found
	options.Uses.Search(&r.Interface, options.Relation)
	r.Interface.Forget()
	r.Breaks = r.Interface.Count(r.From, r.To)
}
