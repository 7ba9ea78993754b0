package meta

import (
	"cmp"
	"path"
	"strings"

	"diffpress/content/document"
	"diffpress/content/tree"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// readBuildSteps finds the code of its own that an sdist's back end runs.
func readBuildSteps(r *reading, project source) {
	system := project.Get("build-system")
	tool := project.Get("tool")
	backend := system.Get("build-backend")
	r.add(project.entry(backend, Build, Backend))
	for _, folder := range system.Get("backend-path").Items() {
		r.add(project.entry(folder, Build, BackendPath))
	}

	// hook adds the file that a setting names, or else the usual one.
	hook := func(in source, setting *document.Node, usual string) {
		for _, file := range []string{path.Clean(setting.Or("path").Or("script").String()), usual} {
			if setting.Exists() && r.tree.File(file) != nil {
				r.add(Entry{Kind: Build, Name: BuildHook, Value: file, Path: in.path, Line: setting.Line})
				return
			}
		}
	}
	for _, hatch := range []source{{tool.Get("hatch"), project.path}, r.parse("hatch.toml", document.TOML)} {
		for _, table := range [][]string{{"build"}, {"build", "targets", "wheel"}, {"metadata"}} {
			hook(hatch, hatch.Get(table...).Get("hooks", "custom"), "hatch_build.py")
		}
		if hatch.Get("version", "source").Text == "code" {
			hook(hatch, hatch.Get("version"), "")
		}
	}
	hook(project, tool.Get("poetry", "build"), "build.py")
	if strings.HasPrefix(backend.Text, "pdm.") {
		hook(project, backend, cmp.Or(tool.Get("pdm", "build", "custom-hook").Text, "pdm_build.py"))
	}
	for _, class := range tool.Get("setuptools", "cmdclass").Fields() {
		r.add(project.entry(class, Build, BuildHook))
	}

	tools := backend.Text + " " + system.Get("requires").String()
	for _, file := range r.tree.Files {
		switch folder, name := path.Split(file.Path); {
		case name == "Cargo.toml" && token.ContainsAny(tools, "maturin", "setuptools-rust", "setuptools_rust"):
			readCargoBuild(r, r.parse(file.Path, document.TOML), folder)
		case name == "meson.build" && token.ContainsAny(tools, "mesonpy", "meson-python"):
			readBuildCommands(r, file, "run_command", "custom_target", "generator", "find_program",
				"add_install_script", "add_postconf_script")
		case name == "CMakeLists.txt" && token.ContainsAny(tools, "scikit_build", "scikit-build", "cmake"):
			readBuildCommands(r, file, "execute_process", "add_custom_command", "add_custom_target",
				"EXECUTE_PROCESS", "ADD_CUSTOM_COMMAND", "ADD_CUSTOM_TARGET")
		}
	}
}

// readBuildCommands adds each call that starts a program, in one spelling. Meson and CMake write
// their strings and comments much as Python does.
func readBuildCommands(r *reading, file *tree.File, functions ...string) {
	c := token.NewCursor(file.Text, func() []token.Span { return token.Python.Lex(file.Text) })
	index := lines.Split(file.Text)
	for _, function := range functions {
		done := 0
		for at := range token.Occurrences(file.Text, function) {
			if at < done || !c.PieceAt(at).Is(function) || !c.Next(c.PieceAt(at)).Is("(") {
				continue
			}
			opening := c.Next(c.PieceAt(at))
			done = c.Partner(opening, len(file.Text)).End
			// To look for a program matters only if it is the package's own.
			if function == "find_program" && r.tree.File(path.Join(path.Dir(file.Path), c.Next(opening).Text)) == nil {
				continue
			}
			r.add(Entry{
				Kind: Build, Name: BuildProgram, Value: function + "(" + commandOf(c, file.Text, opening, done) + ")",
				Path: file.Path, Line: index.LineAt(at) + 1,
			})
		}
	}
}

// commandOf returns a call's arguments without comments and layout. Where one is
// called "command", the others only list inputs and outputs, and are left out.
func commandOf(c *token.Cursor, text string, opening token.Piece, end int) string {
	var out strings.Builder
	depth := 0
	last := opening
	isNamed := false
	for at := range c.Pieces(opening.End, end) {
		depth += at.Nesting()
		if depth < 0 || isNamed && depth == 0 && at.Is(",") {
			break
		}
		if depth == 0 && at.Is(":") && last.Is("command") {
			out.Reset()
			isNamed = true
		} else if !at.Is(",") || !c.Next(at).Is(")", "]") {
			if last.Is(",") || last.End < at.Start && last.Nesting() <= 0 && at.Nesting() >= 0 && !at.Is(",", ":") {
				out.WriteByte(' ')
			}
			out.WriteString(text[at.Start:at.End])
		}
		last = at
	}
	return strings.TrimSpace(out.String())
}
