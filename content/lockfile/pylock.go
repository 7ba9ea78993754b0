package lockfile

import (
	"diffpress/content/document"
	"diffpress/content/registry"
)

var (
	pylockFile = rulesOf(map[*rule]string{
		inert: "created-by requires-python environments extras dependency-groups default-groups tool",
	})
	pylockEntry = rulesOf(map[*rule]string{
		inert: "marker requires-python dependencies tool vcs.requested-revision directory.editable " +
			below("wheels", distributionInert) + below("sdist", distributionInert) + below("archive", distributionInert),
		limit: "attestation-identities",
	})
)

// parsePylock reads pylock.toml (PEP 751).
func parsePylock(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	lock.major("lock-version", 1, 1)
	var dependencies []dependency
	for _, entry := range lock.listedEntries("packages") {
		d := tomlPackage(entry)
		files := append(entry.list("wheels"), entry.table("sdist"), entry.table("archive"))
		switch vcs := entry.table("vcs"); {
		case vcs.Exists() && vcs.text("type") == "git":
			d.comesFromGit(vcs.first("url", "path"), vcs.text("commit-id"), vcs.text("subdirectory"))
		case vcs.Exists():
			d.comesFromOtherVCS(vcs.first("url", "path"), vcs.text("commit-id"))
		case entry.table("directory").text("path") == ".":
			d.isWorkspace()
		case entry.has("directory"):
			d.comesFromPath(entry.table("directory").text("path"))
		case entry.has("archive"):
			d.comesFromPlace(entry.table("archive").first("url", "path"), entry.table("archive").text("subdirectory"))
		case entry.has("index"):
			d.comesFromIndex(entry.text("index"))
		case files[0].first("url", "path") != "" && !registry.IsURL(files[0].first("url", "path")):
			d.comesFromPath(files[0].first("url", "path"))
		}
		d.markers = []string{entry.Get("marker").Text}
		for _, file := range files {
			d.allowsDistribution(file)
		}
		dependencies = append(dependencies, entry.vetted(d, pylockEntry))
	}
	return append(dependencies, lock.remarks(pylockFile)...), *lock.fault
}
