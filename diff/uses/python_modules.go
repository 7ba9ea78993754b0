package uses

import (
	"path"
	"strings"

	"diffpress/diff/imports"
)

// locatePython prefers a module of the project's own, which is sought from each folder above the file that is no package.
func locatePython(f *file, one imports.Import) target {
	start, name := imports.PythonRelative(path.Dir(f.path), one.Module)
	starts := []string{start}
	if !imports.IsRelative(one.Module) {
		starts = pythonSearchPath(f)
	}
	for _, folder := range starts {
		module := path.Join(folder, strings.ReplaceAll(name, ".", "/"))
		if len(one.Path) == 1 {
			if submodule := pythonFile(f, path.Join(module, one.Path[0])); submodule != nil {
				return target{file: submodule}
			}
		}
		if found := pythonFile(f, module); found != nil && found != f {
			return target{file: found, path: one.Path}
		}
	}
	if imports.IsRelative(one.Module) {
		return target{}
	}
	words := strings.Split(name, ".")
	return target{module: words[0], path: append(words[1:], one.Path...)}
}

func pythonSearchPath(f *file) (folders []string) {
	for folder := range foldersAbove(f.path) {
		if f.firstFile(path.Join(folder, "__init__.py")) == nil {
			folders = append(folders, folder, path.Join(folder, "src"))
		}
	}
	return folders
}

func pythonFile(f *file, module string) *file {
	for _, ending := range imports.PythonEndings {
		if found := f.firstFile(module + ending); found != nil {
			return found
		}
	}
	return nil
}
