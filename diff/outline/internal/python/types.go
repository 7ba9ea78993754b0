package python

import (
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// builtins has one name for each of the types that Python and its typing modules spell in several ways.
var builtins = func() map[string]string {
	names := map[string]string{
		"List": "list", "Dict": "dict", "Set": "set", "FrozenSet": "frozenset", "Tuple": "tuple", "Type": "type",
		"Text": "str", "LiteralString": "str", "Deque": "deque", "DefaultDict": "defaultdict", "NoReturn": "Never",
		"ContextManager": "AbstractContextManager", "AsyncContextManager": "AbstractAsyncContextManager",
		"TypeGuard": "bool", "TypeIs": "bool", "AnyStr": "Any",
	}
	for _, name := range strings.Fields(`None Any Never Self object bool int float complex str bytes bytearray list dict
		set frozenset tuple type Iterable Iterator Generator AsyncIterable AsyncIterator AsyncGenerator Awaitable
		Coroutine Sequence MutableSequence Mapping MutableMapping Callable`) {
		names[name] = name
	}
	return names
}()

var subtypes = header.Subtypes{
	Any: []string{"Any", "Self", "..."}, Top: []string{"object"}, Bottom: []string{"Never"},
	Supertypes: map[string][]string{
		"bool": {"int", "float"}, "int": {"float"}, "str": {"Sequence", "Iterable"},
		"list":            {"MutableSequence", "Sequence", "Collection", "Iterable"},
		"tuple":           {"Sequence", "Collection", "Iterable"},
		"set":             {"AbstractSet", "Collection", "Iterable"},
		"frozenset":       {"AbstractSet", "Collection", "Iterable"},
		"dict":            {"MutableMapping", "Mapping"},
		"MutableMapping":  {"Mapping"},
		"MutableSequence": {"Sequence", "Collection", "Iterable"},
		"Sequence":        {"Collection", "Iterable"},
		"Collection":      {"Iterable"},
		"Generator":       {"Iterator", "Iterable"},
		"Iterator":        {"Iterable"},
		"AsyncGenerator":  {"AsyncIterator", "AsyncIterable"},
		"AsyncIterator":   {"AsyncIterable"},
		"(function)":      {"Callable"},
	},
}

// canonical drops the modules that offer the same types.
func canonical(outside string) string {
	for _, module := range []string{"typing.", "typing_extensions.", "collections.abc.", "collections.", "builtins."} {
		outside = strings.TrimPrefix(outside, module)
	}
	return outside
}

// A typeReader reads annotations.
type typeReader struct {
	*header.Context
	file *syntax.Reader // of the declaration, or of an annotation in quotes
}

func newTypeReader(in *header.Context) *typeReader {
	return &typeReader{Context: in, file: in.Decl.File.Reader}
}

func (r *typeReader) read(t syntax.Run) *header.Type {
	if len(t) == 0 {
		return nil
	}
	return header.Nested(r.Context, r.readShape, t)
}

func (r *typeReader) readShape(t syntax.Run) *header.Type {
	path, rest := t.Path(".")
	switch {
	case t.Has("|"):
		return header.UnionOf(r.readAll(t.Split("|"))...)
	case len(t) == 1 && t[0].IsQuoted():
		return r.readQuoted(t[0].Text)
	case len(t) == 1 && syntax.Opens(t[0], '('):
		return r.read(r.file.Inside(t[0])).Labelled("", false)
	case len(t) == 1 && syntax.Opens(t[0], '['):
		return header.Compose("[]", r.readAll(r.file.List(t[0]))...)
	case t.Starts(".", ".", "."):
		return header.Builtin("...")
	case path == nil || len(rest) > 1 || len(rest) == 1 && !syntax.Opens(rest[0], '['):
		return header.Unread(strings.Join(strings.Fields(r.file.TextOf(t)), ""))
	}
	return r.readName(path, r.file.List(rest.At(0)))
}

func (r *typeReader) readAll(items []syntax.Run) (types []*header.Type) {
	for _, item := range items {
		types = append(types, r.read(item))
	}
	return types
}

func (r *typeReader) readQuoted(text string) *header.Type {
	text = strings.Trim(text, `"'`)
	inner := *r
	inner.file = syntax.NewReader(text, token.Python, func() []token.Span { return token.Python.Lex(text) })
	if t := inner.read(inner.file.All()); t != nil {
		return t
	}
	return header.Unread(text)
}

func (r *typeReader) readName(path []string, items []syntax.Run) *header.Type {
	name := path[len(path)-1]
	if name == "Literal" && items != nil {
		return r.readLiterals(items)
	}
	arguments := r.readAll(items)
	switch {
	case name == "Optional":
		return header.UnionOf(append(arguments, header.Builtin("None"))...)
	case name == "Union":
		return header.UnionOf(arguments...)
	case arguments != nil && decl.HasWord("Annotated Final ClassVar InitVar Required NotRequired ReadOnly", name):
		return arguments[0]
	case name == "Callable" && len(arguments) == 2 && arguments[0].Is("[]"):
		var params []header.Param
		for _, t := range arguments[0].Parts {
			params = append(params, header.Param{Type: t})
		}
		return r.Function(params, arguments[1])
	case builtins[name] != "":
		return header.Builtin(builtins[name], arguments...)
	}
	return r.Named(name, decl.Ref{Path: path}, arguments...)
}

func (r *typeReader) readLiterals(items []syntax.Run) *header.Type {
	var choices []*header.Type
	for _, item := range items {
		switch last := item.Last(); {
		case last.IsQuoted():
			choices = append(choices, header.LiteralOf(`"`+last.Text+`"`, "str"))
		case last.Is("None"):
			choices = append(choices, header.Builtin("None"))
		case last.Is("True", "False"):
			choices = append(choices, header.LiteralOf(last.Text, "bool"))
		default:
			choices = append(choices, header.LiteralOf(r.file.TextOf(item), "int"))
		}
	}
	return header.UnionOf(choices...)
}

// expand takes a variable that is used as a type for an alias. A type variable may stand for anything.
func expand(in *header.Context) *header.Type {
	d := in.Decl
	if d.Kind == decl.Class || d.Kind.IsCalled() {
		return nil
	}
	value := valueOf(d)
	if d.Kind == decl.Alias {
		_, value = d.File.Run(d.Head, d.End).Cut("=")
	}
	if value.At(len(value)-2).Is("TypeVar", "ParamSpec", "TypeVarTuple") {
		return header.Builtin("Any")
	}
	return newTypeReader(in).read(value)
}
