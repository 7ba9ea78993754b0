package origin

import (
	"strings"

	"diffpress/content/forge"
)

// Links are pages of the repository that a package names. Nobody was asked whether they exist.
type Links struct {
	Repository string `json:"repository,omitempty"`
	Commit     string `json:"commit,omitempty"`  // of the new release
	Compare    string `json:"compare,omitempty"` // of both releases
	Notes      string `json:"notes,omitempty"`   // the changelog or the releases, which need not be on the repository's host
}

// OnForge reports whether the repository is on one of the known forges.
func (l Links) OnForge() bool {
	address, _ := forge.Parse(l.Repository)
	return address.OnForge()
}

// LinksOf returns the links that two releases' claims allow.
func LinksOf(old, new Claim) Links {
	links := Links{Repository: new.Address.Web()}
	if new.Commit != "" {
		links.Commit = new.Address.CommitPage(new.Commit)
	}
	from := old.revision()
	to := new.revision()
	if from != "" && to != "" && from != to && strings.EqualFold(old.Address.Web(), links.Repository) {
		links.Compare = new.Address.ComparePage(from, to)
	}
	return links
}
