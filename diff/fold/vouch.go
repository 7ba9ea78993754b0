package fold

import (
	"path"
	"strings"

	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// A standing says which text a file's lines can vouch for. Only running code vouches for running code:
// a reader who is shown an edit in some notes has not seen it made in a program.
type standing struct {
	role  role.Role
	built bool // it is made from other files of the package
	runs  bool // it is a program, in a language whose comments and strings the lexer knows
	// kin is the language of a program. Other files are kin by their extension, except where
	// the name says more: metadata at the top of the package, and anything called .txt.
	kin string
}

func standingOf(s *diff.Source, built bool) standing {
	isLoaded := s.Language != role.Language(s.Path, s.Text)
	isKnown := !s.Language.Rough && s.Language != token.HTML && s.Language != token.JSON
	if isKnown && (isLoaded || role.Runs(s.File) != nil) {
		return standing{s.Role, built, true, layoutOf(s.Language)}
	}
	kin := path.Ext(s.Path)
	if kin == "" || kin == ".txt" || !strings.Contains(s.Path, "/") {
		kin = path.Base(s.Path)
	}
	return standing{s.Role, built, false, s.Language.Name + " " + kin}
}

// layoutOf names alike the languages in which the same text is read in the same way.
func layoutOf(language *token.Language) string {
	switch language {
	case token.TypeScript, token.TSX:
		return token.JavaScript.Name
	case token.CPP:
		return token.C.Name
	}
	return language.Name
}

// vouchesFor reports whether text that is shown in a file of this standing may fold in the other.
func (s standing) vouchesFor(other standing) bool {
	return s.role <= other.role && (other.built || !s.built) &&
		(other.role == role.Doc || s.kin == other.kin || s.runs && !other.runs)
}

// firstCode returns the index of a run's first line of code, or 0. It stays to read beside the
// run's first line, since a comment alone would not say that code is concerned.
func firstCode(run []alignment) int {
	for i, a := range run {
		if !a.own.IsProse(a.line) {
			return i
		}
	}
	return 0
}
