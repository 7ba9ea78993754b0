package signal

import "path"

var alteredCopy = topic{VendoredCopy, High,
	"The project builds its own copy of this release, in which %s is not as published.",
	"The project builds its own copy of this release, in which %s are not as published."}

// vendoredCopies holds what the project has committed against the release that the report shows.
func (r *release) vendoredCopies() (findings []finding) {
	for _, lock := range r.locks {
		if lock.Copy == nil {
			continue
		}
		for _, name := range lock.Copy.NotIn(r.New) {
			findings = append(findings, finding{topic: alteredCopy, item: quote(path.Join(lock.Copy.Folder, name))})
		}
	}
	return findings
}
