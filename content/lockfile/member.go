package lockfile

import (
	"path"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// MemberFolder returns the folder of a commit that holds the side's package, where the installer finds that by name.
// In doubt it is empty, so that all of the repository is compared.
func (s Side) MemberFolder(commit *tree.Commit) string {
	if s.Source.Member == "" {
		return ""
	}
	wanted := map[ecosystem.ID]string{
		ecosystem.Cargo: "Cargo.toml", ecosystem.NPM: "package.json", ecosystem.Gem: s.Source.Member + ".gemspec",
	}[s.Package.Ecosystem]
	var names, ids []string
	for name, blob := range commit.Blobs {
		if path.Base(name) == wanted {
			names = append(names, name)
			ids = append(ids, blob.ID)
		}
	}
	if len(names) == 0 || len(names) > mostModules {
		return ""
	}
	texts, err := commit.Read(ids)
	var folders []string
	for i, name := range names {
		if statedName(wanted, texts[ids[i]], s.Source.Member) == s.Source.Member {
			folders = append(folders, path.Dir(name))
		}
	}
	if err != nil || len(folders) != 1 || folders[0] == "." {
		return ""
	}
	return folders[0]
}

// statedName returns the name that a package's metadata gives it. A gemspec is code, so its file's name has to do.
func statedName(file, text, otherwise string) string {
	switch file {
	case "Cargo.toml":
		root, _ := document.TOML(text)
		return root.Get("package", "name").Text
	case "package.json":
		root, _ := document.JSON(text)
		return root.Get("name").Text
	}
	return otherwise
}
