package uses

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/imports"
	"diffpress/diff/outline"
	"diffpress/diff/token"
)

func locateScript(f *file, one imports.Import) target {
	var names []string
	switch alias, below, _ := strings.Cut(one.Module, "/"); {
	case imports.IsRelative(one.Module):
		names = []string{path.Join(path.Dir(f.path), one.Module)}
	case alias == "@" || alias == "~" || alias == "$lib": // by custom, a folder near the project's top
		for folder := range foldersAbove(f.path) {
			names = append(names, path.Join(folder, "src", strings.Trim(alias, "@~$"), below), path.Join(folder, below))
		}
	default:
		return target{module: one.Module, path: one.Path}
	}
	for _, name := range names {
		found := f.firstFile(slices.Concat(imports.TypeScriptFiles(name), imports.ScriptFiles(name), []string{name + ".jsx"})...)
		if found != nil {
			return target{file: found, path: one.Path}
		}
	}
	return target{}
}

// loadingOf tells how an import loads a script. TypeScript compiles it to a call of require unless the
// project's settings, which are not read, or the file's extension say otherwise.
func (w *walker) loadingOf(one imports.Import) outline.Loading {
	switch {
	case w.ecosystem != ecosystem.NPM || one.TypeOnly:
		return outline.NotLoaded
	case one.Called && !strings.HasPrefix(w.Source()[one.Start:], "import"):
		return outline.ByRequire
	case !one.Called && token.HasAnySuffix(w.file.path, ".ts", ".tsx", ".cts") && !strings.Contains(path.Base(w.file.path), ".d."):
		return outline.ByEitherWay
	}
	return outline.ByImport
}

// typesPackage returns the name under which a module's types are published apart from it.
func typesPackage(module string) string {
	if scoped, isScoped := strings.CutPrefix(module, "@"); isScoped {
		module = strings.Replace(scoped, "/", "__", 1)
	}
	return "@types/" + module
}

// packageOf returns the name of the package that a module is part of.
func packageOf(module string) string {
	parts := strings.SplitN(module, "/", 3)
	if strings.HasPrefix(module, "@") && len(parts) > 1 {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}

// mayBeScript tells a module from the styles and data that are imported as one.
func mayBeScript(module string) bool { return path.Ext(module) == "" || IsSource(module) }
