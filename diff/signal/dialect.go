package signal

import "diffpress/diff/token"

// A dialect is a family of languages that spell things alike. Rules name several at once.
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

// dialects has every language that the rules know. Any other is read as settings.
var dialects = map[*token.Language]dialect{
	token.JavaScript: js, token.TypeScript: js, token.TSX: js, token.HTML: js,
	token.Python: python, token.Ruby: ruby, token.Go: golang,
	token.Rust: rust, token.Java: jvm, token.Kotlin: jvm, token.C: clang, token.CPP: clang, token.Shell: shell,
}

// inTestModule reports whether offset is in one of Rust's inline tests, which no dependent compiles.
func (p *program) inTestModule(offset int) bool {
	return p.dialect == rust && p.tests.Contain(p.Text, p.Cursor, offset)
}
