package meta

import (
	"path"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// declaredInCode returns what an sdist declares in its build scripts, and what of that could not be read.
// Reading those takes the lexer, which pkginfo lacks.
func declaredInCode(info *pkginfo.Info) (entries []pkginfo.Entry, unread []string) {
	if !info.IsPythonSource() {
		return nil, nil
	}
	t := info.Tree()
	if script := t.File(pkginfo.SetupScript); script != nil {
		var isWhole bool
		entries, isWhole = setupRequirements(script.Text, info.Declared().Entries)
		if !isWhole && t.File(pkginfo.PkgInfo) == nil { // a built sdist records what came of it
			unread = []string{"the dependencies that setup.py computes"}
		}
	}
	usesMeson := info.BuildsWith("mesonpy", "meson-python")
	usesCMake := info.BuildsWith("scikit_build", "scikit-build", "cmake")
	for _, file := range t.Files {
		switch name := path.Base(file.Path); {
		case name == "meson.build" && usesMeson:
			entries = append(entries, buildCommands(t, file, mesonCommands)...)
		case name == "CMakeLists.txt" && usesCMake:
			entries = append(entries, buildCommands(t, file, cmakeCommands)...)
		}
	}
	return entries, unread
}

// The functions that start a program.
var (
	mesonCommands = []string{
		"run_command", "custom_target", "generator", "find_program", "add_install_script", "add_postconf_script",
	}
	cmakeCommands = []string{
		"execute_process", "add_custom_command", "add_custom_target",
		"EXECUTE_PROCESS", "ADD_CUSTOM_COMMAND", "ADD_CUSTOM_TARGET",
	}
)

// buildCommands returns each call that starts a program, in one spelling. Meson and CMake write
// their strings and comments much as Python does.
func buildCommands(t *tree.Tree, file *tree.File, functions []string) (entries []pkginfo.Entry) {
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
			if function == "find_program" && t.File(path.Join(path.Dir(file.Path), c.Next(opening).Text)) == nil {
				continue
			}
			entries = append(entries, pkginfo.Entry{
				Kind: pkginfo.Build, Name: pkginfo.BuildProgram, Value: function + "(" + commandOf(c, file.Text, opening, done) + ")",
				Path: file.Path, Line: index.LineAt(at) + 1, Ecosystem: ecosystem.PyPI,
			})
		}
	}
	return entries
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
