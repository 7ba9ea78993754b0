package main

import (
	"go/ast"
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

var leaves = []string{"content/ecosystem", "content/document", "content/forge", "content/tree", "content/parallel", "content/pkginfo"}

// mayImport gives the project's packages that those in a folder may use. The longest folder counts.
var mayImport = map[string][]string{
	"content/ecosystem": {},
	"content/document":  {},
	"content/forge":     {},
	"content/parallel":  {},
	"content/tree":      {"content/ecosystem"},
	"content/pkginfo":   leaves,
	"content":           {"content"},
	"diff":              append([]string{"diff"}, leaves...),
	"render":            append([]string{"render", "diff", "theme"}, leaves...),
	"theme":             {},
	"cmd":               {"cmd", "content", "diff", "render", "theme"},
}

// testAids are packages that only tests and the benchmark link.
var testAids = []string{"cmd/internal/benchmark", "content/registry/registrytest", "render/web/internal/browser"}

// onlyIn names the folders that may import each way to the outside world.
var onlyIn = map[string][]string{
	"os":       {"cmd", "content", "render/web/walk.go"}, // there only to compare two FileInfos
	"syscall":  {"cmd", "content"},
	"os/exec":  {"content/git"},
	"net":      {"cmd/diffpress", "cmd/internal/preview", "content/registry"},
	"net/http": {"cmd/diffpress", "cmd/internal/preview", "content/registry", "render/web/report_card.go"},
}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

func TestImportDirection(t *testing.T) {
	err := fs.WalkDir(os.DirFS("../.."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		layer := path.Dir(name)
		for mayImport[layer] == nil && layer != "." {
			layer = path.Dir(layer)
		}
		if layer == "." {
			t.Errorf("%s is outside the five layers", name)
		}
		if strings.HasSuffix(name, "_test.go") || within(name, testAids...) {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.SkipObjectResolution)
		if err == nil {
			checkImports(t, name, file, mayImport[layer])
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkImports(t *testing.T, name string, file *ast.File, allowed []string) {
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		own, isOwn := strings.CutPrefix(imported, "diffpress/")
		folders, isWayOut := onlyIn[imported]
		if isOwn && (!within(own, allowed...) || within(own, testAids...)) || isWayOut && !within(name, folders...) {
			t.Errorf("%s may not import %s", name, imported)
		}
	}
	for node := range ast.Preorder(file) {
		if startsGoroutine(node) && !within(name, "content/parallel") {
			t.Errorf("%s starts a goroutine by hand, in which a panic would end the program", name)
		}
		// Presenters know the differ's types, but only draw.
		if use, ok := node.(*ast.SelectorExpr); ok && within(name, "render") && strings.HasSuffix(use.Sel.Name, "Differ") {
			t.Errorf("%s may not run a %s", name, use.Sel.Name)
		}
	}
}

// startsGoroutine knows the statement, and the method of a WaitGroup or an errgroup.
func startsGoroutine(node ast.Node) bool {
	if call, isCall := node.(*ast.CallExpr); isCall {
		method, isMethod := call.Fun.(*ast.SelectorExpr)
		return isMethod && method.Sel.Name == "Go"
	}
	_, isStatement := node.(*ast.GoStmt)
	return isStatement
}
