package origin

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/pkginfo"
	"diffpress/diff"
)

// judgeCrate knows the files that Cargo adds. It builds by the Cargo.toml that it wrote, and not by the original
// beside it, so that one passes only if it declares what the commit's does.
func judgeCrate(m *matcher, file *candidate) verdict {
	if file.Path != pkginfo.CargoTOML {
		return writtenIf(file.Path == pkginfo.CargoVCSInfo || file.Path == pkginfo.CargoLock)
	}
	if m.pair.Info[diff.New].CargoTOML().Err != nil {
		return verdict{}
	}
	workspace := m.cargoWorkspace()
	implied := slices.Clone(m.implied().InWorkspace(workspace).Declared().Entries)
	for i, e := range implied {
		if e.Source != "" && !strings.HasPrefix(e.Value, e.Source) {
			implied[i].Value = strings.Replace(e.Value, e.Source, "", 1) // beside a version, Cargo drops the repository
		}
	}
	// Without its workspace, the commit does not say what the crate inherits.
	inherits := !workspace.Exists() && strings.Contains(file.originalText(), "workspace")
	v := m.judgeDeclarations(file, implied, spellCrate, func(e pkginfo.Entry) bool { return !inherits || e.Kind == pkginfo.Build })
	if file.original == nil || !inherits && m.lacksAny(implied, spellCrate) {
		v.explanation = ""
	}
	return v
}

// cargoWorkspace returns the [workspace] table of the nearest Cargo.toml that has one.
func (m *matcher) cargoWorkspace() *document.Node {
	for folder := range upwards(m.Directory) {
		root, _ := document.TOML(m.layout.text(path.Join(folder, pkginfo.CargoTOML)))
		if root.Get("workspace").Exists() {
			return root.Get("workspace")
		}
	}
	return &document.Node{}
}

func spellCrate(e pkginfo.Entry) string {
	switch {
	case e.Scope == pkginfo.ForDev, e.Kind == pkginfo.License, e.Kind == pkginfo.Repository, e.Kind == pkginfo.Runtime:
		return ""
	case e.Kind == pkginfo.EntryPoint:
		e.Value = path.Clean(e.Value)
	}
	return fmt.Sprint(e.Key(), e.Alias, strings.ReplaceAll(e.Value+e.When, " ", ""))
}
