package report

import (
	"diffpress/diff"
	"diffpress/diff/action"
)

func (r *Report) addInterface(own analysis, options Options) {
	info := own.comparison.Info
	if offered, isAction := action.Interface(info[diff.Old], info[diff.New]); isAction {
		r.Interface = offered
	} else {
		r.Interface = own.outlined.Outline().Interface
		options.Uses.Search(&r.Interface, options.Relation)
	}
	r.Interface.Forget()
	r.Breaks = r.Interface.Count(r.From, r.To)
}
