package origin

import (
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/pkginfo"
	"diffpress/diff"
)

// The keys of package.json, by what a difference in them means.
var (
	npmDependencies = []string{"dependencies", "optionalDependencies", "peerDependencies"}
	npmEntries      = []string{
		"bin", "main", "module", "browser", "exports", "imports", "type", "gypfile", "directories",
		"bundleDependencies", "bundledDependencies", "peerDependenciesMeta",
	}
	npmStamps = []string{"version", "gitHead", "readme", "readmeFilename", "packageManager", "publishConfig", "pnpm"}

	publishScripts = []string{"prepublishOnly", "prepack", "prepare", "postpack", "publish", "postpublish"} // pnpm drops them
)

// judgePackageJSON compares the file value by value. Tools stamp a version in, apply publishConfig, and
// put versions in place of "workspace:" and "catalog:". Any other difference is the publisher's.
func judgePackageJSON(m *matcher, file *candidate) verdict {
	if file.Path != pkginfo.PackageJSON {
		return verdict{}
	}
	published := m.pair.Info[diff.New].PackageJSON()
	if published.Err != nil {
		return verdict{}
	}
	original, _ := document.JSON(file.originalText())
	before := m.pair.Info[diff.Old].PackageJSON()

	v := writtenIf(file.original != nil)
	v.bySetting = true
	differs := func(bears bool, keys ...string) {
		v.explanation = ""
		if now := published.Get(keys...); bears && now.Exists() && spellSetting(now) != spellSetting(before.Get(keys...)) {
			v.settings = append(v.settings, Stray{
				Place: diff.Place{Path: file.Path, Line: now.Line, Column: now.Column}, LastLine: now.LastLine(),
				Setting: strings.Join(keys, "."),
				Runs:    keys[0] == "scripts" && slices.Contains(pkginfo.InstallEvents, keys[1]),
			})
		}
	}
	for _, key := range keysOf(published.Node, original) {
		now, was := published.Get(key), original.Get(key)
		bears := slices.Contains(npmDependencies, key)
		switch override := original.Get("publishConfig", key); {
		case slices.Contains(npmStamps, key) || strings.HasPrefix(key, "_"):
		case key == "scripts":
			for _, name := range keysOf(now, was) {
				dropped := !now.Get(name).Exists() && slices.Contains(publishScripts, name)
				if now.Get(name).String() != was.Get(name).String() && !dropped {
					differs(true, key, name)
				}
			}
		case bears || key == "devDependencies":
			for _, name := range keysOf(now, was) {
				if wanted := now.Get(name).String(); wanted != was.Get(name).String() && !m.isResolved(name, was.Get(name).Text, wanted) {
					differs(bears, key, name)
				}
			}
		case spellSetting(now) != spellSetting(was) && !(override.Exists() && spellSetting(now) == spellSetting(override)):
			differs(slices.Contains(npmEntries, key), key)
		}
	}
	return v
}

// spellSetting keeps the order of the conditions in "exports" and "imports", where the first that holds counts.
func spellSetting(value *document.Node) string {
	if value.Key == "exports" || value.Key == "imports" {
		return value.InOrder()
	}
	return value.String()
}

// keysOf returns the keys of two tables, sorted and each once.
func keysOf(a, b *document.Node) (keys []string) {
	for _, table := range []*document.Node{a, b} {
		for key := range table.Fields() {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (c *candidate) originalText() string {
	if c.original == nil {
		return ""
	}
	return c.original.Text
}
