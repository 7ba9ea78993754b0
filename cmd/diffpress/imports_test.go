package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// mayImport gives, for each layer, the project's packages that it may use. Data flows one
// way: content knows nothing of diff, diff only the tree, and render only what a report holds.
var mayImport = map[string][]string{
	"content": {"content"},
	"diff":    {"diff", "content/tree", "content/ecosystem"},
	"render":  {"render", "diff", "content/tree", "content/ecosystem", "theme"},
	"theme":   {},
	"cmd":     {"cmd", "content", "diff", "render", "theme"},
}

// The analyses see only the trees that they are given.
var outsideWorld = []string{"os", "net/http", "os/exec"}

func TestImportDirection(t *testing.T) {
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		layer, _, _ := strings.Cut(name, "/")
		allowed, known := mayImport[layer]
		if !known {
			t.Errorf("%s is outside the five layers", name)
		}
		if strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			own, isOwn := strings.CutPrefix(imported, "diffpress/")
			isAllowed := slices.ContainsFunc(allowed, func(prefix string) bool { return strings.HasPrefix(own+"/", prefix+"/") })
			if isOwn && !isAllowed || layer == "diff" && slices.Contains(outsideWorld, imported) {
				t.Errorf("%s may not import %s", name, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
