package token

// A Family is the languages that load one another's files as what they are, and spell imports alike.
// It has the name of its first language.
type Family string

// The families that others tell apart. Any other language is a family of its own.
const (
	ScriptFamily Family = "javascript"
	PythonFamily Family = "python"
	RubyFamily   Family = "ruby"
	GoFamily     Family = "go"
	RustFamily   Family = "rust"
	JavaFamily   Family = "java"
	CFamily      Family = "c"
	ShellFamily  Family = "shell"
	MakeFamily   Family = "make"
	HashedFamily Family = "hashed"
)

// Family returns the language's family, and for a nil language the empty one.
func (l *Language) Family() Family {
	if l == nil {
		return ""
	}
	switch l.Name {
	case "typescript", "html": // what a page runs is its scripts
		return ScriptFamily
	case "cpp":
		return CFamily
	case "kotlin":
		return JavaFamily
	}
	return Family(l.Name)
}
