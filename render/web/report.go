package web

// PageOptions say where a report's page stands and what it holds. The zero value links to nothing but its assets.
type PageOptions struct {
	Site           Masthead
	Root           string // leads from the page to the site's root, such as "../../../"
	Standalone     bool   // one file that holds its styles and scripts, and belongs to no site
	Previous, Next *Link  // the package's neighbouring pairs
	Patch, JSON    string // addresses from the page, such as "changes.patch"; "" if there is no such file
	OmitContext    bool   // leave out the unchanged lines beyond each hunk, for a smaller page
}
