package outline_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"diffpress/content/tree"
)

var toolchains = map[string]toolchain{
	"python": {
		program: "python3", run: runPython,
		releases: func(_ string, e *edit) []*tree.Tree { return []*tree.Tree{treeOf("demo/__init__.py", e.text)} },
		user:     func(use string) (string, string) { return "app.py", "import demo\n" + use + "\n" },
	},
	"typescript": {
		program: "tsc", run: runTypeScript,
		releases: func(_ string, e *edit) []*tree.Tree {
			return []*tree.Tree{treeOf("package.json", `{"name": "demo"}`, "index.d.ts", e.text)}
		},
		user: func(use string) (string, string) { return "app.ts", typeScriptUser("demo", use) },
	},
	"go": {
		program: "go", run: runGo,
		releases: func(_ string, e *edit) []*tree.Tree {
			return []*tree.Tree{treeOf("go.mod", "module demo.example/demo\n", "demo.go", "package demo\n"+e.text)}
		},
		user: func(use string) (string, string) { return "app.go", goUser(use) },
	},
	"rust": {
		program: "rustc", run: runRust,
		releases: func(_ string, e *edit) []*tree.Tree {
			return []*tree.Tree{treeOf("Cargo.toml", "[package]\nname = \"demo\"\nedition = \"2021\"\n", "src/lib.rs", e.text)}
		},
		user: func(use string) (string, string) { return "main.rs", "fn main() {\n" + use + "\n}\n" },
	},
	"java": {
		program: "javac", run: runJava, releases: javaReleases,
		user: func(use string) (string, string) { return "App.java", javaUser("demo", "App", use) },
	},
}

func needs(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip("needs " + program)
	}
}

func write(t *testing.T, folder, name, text string) string {
	path := filepath.Join(folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

// nothing is a pattern that no output has.
const nothing = `\z(\d)`

// failures runs a tool, and returns the numbers that a pattern finds in what it prints. Any other failure ends the test.
func failures(t *testing.T, folder, pattern, program string, arguments ...string) (failed []int) {
	command := exec.Command(program, arguments...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(output, -1) {
		number, _ := strconv.Atoi(string(match[1]))
		failed = append(failed, number)
	}
	if err != nil && failed == nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return failed
}

const pythonRunner = `
import sys, types, warnings
warnings.simplefilter("ignore")
for number, (library, use) in enumerate(TRIALS):
    demo = sys.modules["demo"] = types.ModuleType("demo")
    exec(library, demo.__dict__)
    try:
        exec(use, {"demo": demo})
    except Exception:
        print("failed", number)
`

func runPython(t *testing.T, folder string, _ []*edit, trials []trial) []int {
	script := "TRIALS = [\n"
	for _, one := range trials {
		script += fmt.Sprintf("(%q, %q),\n", one.text, one.uses[one.use])
	}
	return failures(t, folder, `(?m)^failed (\d+)`, "python3", "-I", write(t, folder, "run.py", script+"]"+pythonRunner))
}

func typeScriptUser(module, use string) string {
	return fmt.Sprintf("import * as demo from %q;\n%s\n", module, use)
}

func runTypeScript(t *testing.T, folder string, edits []*edit, trials []trial) []int {
	arguments := []string{"--noEmit", "--strict", "--pretty", "false", "--lib", "es2020", "--types", ""}
	for _, e := range edits {
		write(t, folder, e.name+".d.ts", e.text)
	}
	for i, one := range trials {
		arguments = append(arguments, write(t, folder, fmt.Sprintf("use%d.ts", i), typeScriptUser("./"+one.name, one.uses[one.use])))
	}
	return failures(t, folder, `(?m)^use(\d+)\.ts\(`, "tsc", arguments...)
}

func goUser(use string) string {
	return "package app\n\nimport \"demo.example/demo\"\n\n" + use + "\n"
}

type onePackage struct{ *types.Package }

func (p onePackage) Import(string) (*types.Package, error) { return p.Package, nil }

// runGo asks the compiler's type checker, which the standard library has.
func runGo(t *testing.T, _ string, edits []*edit, trials []trial) (failed []int) {
	check := func(source string, library *types.Package) (*types.Package, error) {
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, "", source, 0)
		if err != nil {
			t.Fatalf("%v in\n%s", err, source)
		}
		return (&types.Config{Importer: onePackage{library}}).Check(file.Name.Name, positions, []*ast.File{file}, nil)
	}
	libraries := map[*edit]*types.Package{}
	for _, e := range edits {
		library, err := check("package demo\n"+e.text, nil)
		if err != nil {
			t.Fatalf("%v in\n%s", err, e.text)
		}
		libraries[e] = library
	}
	for i, one := range trials {
		if _, err := check(goUser(one.uses[one.use]), libraries[one.edit]); err != nil {
			failed = append(failed, i)
		}
	}
	return failed
}

// runRust makes each edit a module of one crate, and each trial a line of another.
func runRust(t *testing.T, folder string, edits []*edit, trials []trial) []int {
	common := []string{"--edition=2021", "--crate-type=lib", "--emit=metadata", "--error-format=short", "--cap-lints=allow"}
	if _, err := os.Stat(filepath.Join(folder, "libedits.rmeta")); err != nil {
		var crate strings.Builder
		for _, e := range edits {
			fmt.Fprintf(&crate, "pub mod %s {\n%s}\n", e.name, e.text)
		}
		failures(t, folder, nothing, "rustc", append(common, write(t, folder, "edits.rs", crate.String()))...)
	}
	var user strings.Builder
	for i, one := range trials {
		fmt.Fprintf(&user, "mod use%d { use edits::%s as demo; fn main() { %s } }\n", i, one.name, strings.ReplaceAll(one.uses[one.use], "\n", " "))
	}
	arguments := append(common, "--extern=edits=libedits.rmeta", write(t, folder, "user.rs", user.String()))
	lines := failures(t, folder, `(?m)^user\.rs:(\d+):\d+: error`, "rustc", arguments...)
	for i := range lines {
		lines[i]--
	}
	return lines
}

func javaUser(library, class, use string) string {
	return fmt.Sprintf("import %s.A;\n\nclass %s {\n  void run() {\n%s\n  }\n}\n", library, class, use)
}

// runJava compiles the edits once, and then the trials against their classes.
func runJava(t *testing.T, folder string, edits []*edit, trials []trial) []int {
	common := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-nowarn", "-Xmaxerrs", "9999"}
	if _, err := os.Stat(filepath.Join(folder, "classes")); err != nil {
		arguments := append(common, "-d", "classes")
		for _, e := range edits {
			arguments = append(arguments, write(t, folder, e.name+"/A.java", "package "+e.name+";\n"+e.text))
		}
		failures(t, folder, nothing, "javac", arguments...)
	}
	arguments := append(common, "-XDshould-stop.ifError=FLOW", "-XDshould-stop.ifNoError=FLOW", "-cp", "classes", "-d", "users")
	for i, one := range trials {
		class := fmt.Sprintf("Use%d", i)
		arguments = append(arguments, write(t, folder, class+".java", javaUser(one.name, class, one.uses[one.use])))
	}
	return failures(t, folder, `(?m)^Use(\d+)\.java:\d+: error`, "javac", arguments...)
}

// javaReleases returns an edit as source and as classes. Its name is as long as "demo", which can so take its place in them.
func javaReleases(folder string, e *edit) []*tree.Tree {
	var classes []string
	paths, _ := filepath.Glob(filepath.Join(folder, "classes", e.name, "*.class"))
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		classes = append(classes, "demo/"+filepath.Base(path), strings.ReplaceAll(string(data), e.name+"/", "demo/"))
	}
	return []*tree.Tree{treeOf("demo/A.java", "package demo;\n"+e.text), treeOf(classes...)}
}
