package script

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/pkginfo"
	"diffpress/diff/imports"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
)

// A target is the files that one import of a package leads to.
type target struct {
	types, code *decl.Decl
	ways        []decl.Way
}

func isTouched(old, new *decl.Release) bool {
	return decl.ChangedFolders(old, new, ".js", ".cjs", ".mjs", ".jsx", ".ts", ".cts", ".mts", ".tsx", ".json") != nil
}

// entries takes each entry's types if both releases have them, and else its code.
func entries(r, other *decl.Release) (found []decl.Entry) {
	about := r.Info.PackageJSON()
	if about.Err != nil {
		r.Notes = append(r.Notes, "package.json could not be read.")
	}
	name := cmp.Or(about.Get("name").Text, r.Package.Name, "package")
	own, others := targetsOf(r), targetsOf(other)
	for _, subpath := range slices.Sorted(maps.Keys(own)) {
		t := own[subpath]
		twin, isInBoth := others[subpath]
		m := cmp.Or(t.types, t.code)
		if isInBoth && twin.types == nil {
			m = t.code
		}
		imported := path.Join(name, subpath)
		if m == nil || isInBoth && t.types == nil && twin.code == nil {
			m = unreadable(imported)
		}
		r.Modules[imported] = m
		if isInBoth || subpath == "." || hasExports(r) == hasExports(other) {
			found = append(found, decl.Entry{Key: subpath, Name: imported, Imported: imported, Decl: m, Ways: t.ways})
		}
	}
	if hasExports(r) && !hasExports(other) {
		r.Notes = append(r.Notes, "Only one release limits imports with \"exports\", so only the main entry is compared.")
	}
	return withAmbient(r, found)
}

func unreadable(name string) *decl.Decl {
	return &decl.Decl{Kind: decl.Module, Gaps: []decl.Gap{{What: name + ", whose entry is no script of the package", Kind: decl.Damaged}}}
}

func hasExports(r *decl.Release) bool { return r.Info.PackageJSON().Get("exports").Exists() }

// targetsOf returns what a release offers, by the path after the package's name.
func targetsOf(r *decl.Release) map[string]target {
	if known, isKnown := r.State.(map[string]target); isKnown {
		return known
	}
	about := r.Info.PackageJSON()
	main := cmp.Or(about.Get("main").Text, "index")
	legacy := target{types: typesAt(r, cmp.Or(about.Get("types").Text, about.Get("typings").Text, main)), code: codeAt(r, main)}
	legacy.ways = waysOf(r, func(...string) string { return main })
	targets := map[string]target{}
	if !hasExports(r) {
		targets["."] = legacy.orSource(r, true, main)
	}
	for subpath, conditions := range subpathsOf(about.Get("exports")) {
		for _, star := range matchesOf(r, subpath, conditions) {
			t := resolve(r, conditions, star)
			if subpath == "." {
				t.types = cmp.Or(t.types, legacy.types)
				t.code = cmp.Or(t.code, legacy.code)
			}
			t = t.orSource(r, subpath == ".", filesAt(conditions, star)...)
			name := strings.Replace(subpath, "*", star, 1)
			isOverruled := name != subpath && about.Get("exports", name).Exists()
			if (subpath == "." || t.types != nil || t.code != nil) && !isOverruled {
				targets[name] = t
			}
		}
	}
	r.State = targets
	return targets
}

// subpathsOf yields the keys of "exports", whose whole value may be that of ".".
func subpathsOf(exports *document.Node) func(func(string, *document.Node) bool) {
	return func(yield func(string, *document.Node) bool) {
		hasSubpaths := false
		for key, value := range exports.Fields() {
			if strings.HasPrefix(key, ".") {
				hasSubpaths = true
				if value.Exists() && !yield(key, value) {
					return
				}
			}
		}
		if exports.Exists() && !hasSubpaths {
			yield(".", exports)
		}
	}
}

// matchesOf returns what the star of a subpath can stand for. A pattern that only leaves
// files open under their own paths offers no more than a package without "exports" does.
func matchesOf(r *decl.Release, subpath string, conditions *document.Node) (stars []string) {
	if !strings.Contains(subpath, "*") {
		return []string{""}
	}
	for _, pattern := range filesOf(conditions, 0) {
		prefix, suffix, hasStar := strings.Cut(strings.TrimPrefix(pattern, "./"), "*")
		if !hasStar || pattern == subpath {
			continue
		}
		for _, f := range r.Below(prefix) {
			star, matches := strings.CutSuffix(f.Path[len(prefix):], suffix)
			if matches && !strings.Contains(star, ".d.") && r.Spend(1) {
				stars = append(stars, star)
			}
		}
		stars = append(stars, sourceMatches(r, pattern)...)
	}
	stars = slices.DeleteFunc(stars, func(star string) bool {
		whole := strings.Replace(subpath, "*", star, 1)
		return decl.HasFolder(whole, "internal", "internals", "private", "node_modules") || strings.Contains(whole, "/_")
	})
	slices.Sort(stars)
	return slices.Compact(stars)
}

func resolve(r *decl.Release, conditions *document.Node, star string) (t target) {
	for _, file := range filesAt(conditions, star) {
		t.types = cmp.Or(t.types, typesAt(r, file))
		t.code = cmp.Or(t.code, codeAt(r, file))
	}
	t.ways = waysOf(r, func(set ...string) string { return strings.ReplaceAll(choose(conditions, set, 0), "*", star) })
	return t
}

// filesAt is filesOf for one match of a pattern.
func filesAt(conditions *document.Node, star string) []string {
	files := filesOf(conditions, 0)
	for i, file := range files {
		files[i] = strings.ReplaceAll(file, "*", star)
	}
	return files
}

// filesOf returns the files of an export, under the conditions that Node and tsc set, in a fixed order.
func filesOf(conditions *document.Node, depth int) (files []string) {
	if conditions.Kind == document.Text {
		return []string{conditions.Text}
	} else if depth > syntax.Deepest {
		return nil
	}
	choices := conditions.Children
	if conditions.Kind == document.Table {
		choices = nil
		for _, condition := range []string{"types", "import", "node", "default", "require"} {
			choices = append(choices, conditions.Get(condition))
		}
	}
	for _, choice := range choices {
		files = append(files, filesOf(choice, depth+1)...)
	}
	return files
}

// choose returns the file of an export as Node finds it: by the first condition that is set.
func choose(conditions *document.Node, set []string, depth int) string {
	if conditions.Kind == document.Text || depth > syntax.Deepest {
		return conditions.Text
	}
	for _, choice := range conditions.Children {
		if conditions.Kind == document.Table && choice.Key != "default" && !slices.Contains(set, choice.Key) {
			continue
		}
		if file := choose(choice, set, depth+1); file != "" {
			return file
		}
	}
	return ""
}

// largestWay is the size past which a built file is not read only to see which names it exports.
const largestWay = 1 << 20

func waysOf(r *decl.Release, fileFor func(set ...string) string) (ways []decl.Way) {
	for _, set := range [][]string{{"import", "node"}, {"require", "node"}, {"browser", "import"}} {
		way := decl.Way{Name: set[0]}
		if file := fileFor(set...); file != "" {
			way.Decl = codeAt(r, file)
			if way.Decl != nil && way.Name == "require" && isESModule(r, way.Decl.File.Path) {
				way.Hazard = "an ES module, which only the newest versions of Node can require"
			}
			if way.Decl == nil || way.Decl.File.Size > largestWay {
				way.Decl = unreadable(file)
			}
		}
		ways = append(ways, way)
	}
	return ways
}

func isESModule(r *decl.Release, file string) bool {
	if path.Ext(file) != ".js" {
		return path.Ext(file) == ".mjs"
	}
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if nearer := r.File(path.Join(folder, pkginfo.PackageJSON)); nearer != nil {
			return strings.Contains(strings.Join(strings.Fields(nearer.Text), ""), `"type":"module"`)
		}
	}
	return r.Info.PackageJSON().Get("type").Text == "module"
}

func typesAt(r *decl.Release, name string) *decl.Decl {
	return r.ModuleAt(imports.TypeScriptFiles(name)...)
}
func codeAt(r *decl.Release, name string) *decl.Decl { return r.ModuleAt(imports.ScriptFiles(name)...) }

func findModule(r *decl.Release, from *decl.Decl, name string) *decl.Decl {
	if !imports.IsRelative(name) {
		return r.Modules[name] // a package may import its own entries by name
	}
	name = path.Join(path.Dir(from.File.Path), name)
	if from.File.IsTypeScript() {
		return cmp.Or(typesAt(r, name), codeAt(r, name))
	}
	return cmp.Or(codeAt(r, name), typesAt(r, name))
}
