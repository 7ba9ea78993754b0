package report

import (
	"diffpress/content/pkginfo"
	"diffpress/diff/action"
	"diffpress/diff/outline"
)

func (r *Report) addInterface(found outline.Interface, options Options) {
	if offered, isAction := action.Interface(pkginfo.Of(r.Old), pkginfo.Of(r.New)); isAction {
		r.Interface = offered
	} else {
		r.Interface = found
		options.Uses.Search(&r.Interface, options.Relation)
	}
	r.Interface.Forget()
	r.Breaks = r.Interface.Count(r.From, r.To)
}
