package meta

import (
	"slices"

	"diffpress/content/pkginfo"
)

// A RaisedNeed is a language of which the new version needs a later release than the old one did.
type RaisedNeed struct {
	pkginfo.Need
	Before pkginfo.Need `json:"before,omitzero"` // zero if the old version stated none, or there is no old version
}

func raisedNeeds(old, new []pkginfo.Need) (raised []RaisedNeed) {
	for _, need := range new {
		var before pkginfo.Need
		if at := slices.IndexFunc(old, func(n pkginfo.Need) bool { return n.Runtime == need.Runtime }); at >= 0 {
			before = old[at]
		}
		if pkginfo.CompareRuntimeVersions(need.Lowest, before.Lowest) > 0 {
			raised = append(raised, RaisedNeed{need, before})
		}
	}
	return raised
}
