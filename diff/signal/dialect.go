package signal

import "diffpress/diff/token"

// A dialect is a family of languages as one bit, so that a rule can name several at once.
type dialect uint16

const (
	js dialect = 1 << iota
	python
	ruby
	golang
	rust
	jvm
	clang
	shell
	settings // data that code loads, in which only hosts matter

	dialectCount = iota
)

// dialects has every family that the rules know. Any other is read as settings.
var dialects = map[token.Family]dialect{
	token.ScriptFamily: js, token.PythonFamily: python, token.RubyFamily: ruby, token.GoFamily: golang,
	token.RustFamily: rust, token.JavaFamily: jvm, token.CFamily: clang, token.ShellFamily: shell,
}

// inTestModule reports whether offset is in one of Rust's inline tests, which no dependent compiles.
func (p *program) inTestModule(offset int) bool {
	return p.dialect == rust && p.tests.Contain(p.Text, p.Cursor, offset)
}
