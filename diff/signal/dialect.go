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

func dialectOf(language *token.Language) dialect {
	switch language {
	case token.JavaScript, token.TypeScript, token.HTML:
		return js
	case token.Python:
		return python
	case token.Ruby:
		return ruby
	case token.Go:
		return golang
	case token.Rust:
		return rust
	case token.Java, token.Kotlin:
		return jvm
	case token.C, token.CPP:
		return clang
	case token.Shell:
		return shell
	}
	return settings
}

// inTestModule reports whether offset is in one of Rust's inline tests, which no dependent compiles.
func (p *program) inTestModule(offset int) bool {
	return p.dialect == rust && p.tests.Contain(p.Text, p.Cursor, offset)
}
