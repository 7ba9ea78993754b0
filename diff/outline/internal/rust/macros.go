package rust

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
)

// includePrefix starts the name under which include! asks for its file.
const includePrefix = "include "

// readMacro reads a definition. Its header is the patterns of its rules.
func (r reader) readMacro(it item, s syntax.Run) *decl.Decl {
	d := r.declare(decl.Function, it, s[2])
	d.Name += "!"
	d.HeadEnd = s[2].End
	if it.attribute("macro_export", "") != "" {
		d.Access = it.visible()
		d.Detail = strings.Join(r.patternsOf(s), "\n")
	} else if r.Depth() > 1 { // a macro around it may export it
		d.Access = decl.Hidden
	}
	return d
}

var macroVariable = regexp.MustCompile(`\$\w+:`)

// patternsOf leaves out the rules that start with "@", which by custom are for the macro itself.
func (r reader) patternsOf(definition syntax.Run) (patterns []string) {
	for _, rule := range r.Inside(definition.Last()).Split(";") {
		inside := r.Inside(rule[0])
		if !inside.Starts("@") {
			patterns = append(patterns, "("+macroVariable.ReplaceAllString(strings.ReplaceAll(r.ShowRun(inside), " ", ""), "$$_:")+")")
		}
	}
	return patterns
}

// readCall reads the items that a macro is given, and takes them for what it makes. Any other call is a gap.
func (r reader) readCall(it item, s syntax.Run) {
	words, _ := s.Skip("::").Path("::")
	if words == nil || len(s) < 3 {
		return
	}
	name := words[len(words)-1]
	given := s.Last()
	before := len(r.parent.Members)
	outer := r.block
	switch {
	case name == "include":
		r.readInclude(s)
		return
	case name == "link" && r.readLink(it, r.Angled(r.Inside(given))):
	case syntax.Opens(given, '{') || decl.HasWord(given.Text, "pub"):
		r.block = r.newBlock(it, s[len(s)-3], s[len(s)-2].End)
		r.block.Name += "!"
		r.read(r.Inside(given))
	}
	if len(r.parent.Members) > before {
		return
	}
	call := decl.Gap{What: name + "!", Text: r.TextOf(s)}
	if outer != nil && outer.Owner != nil {
		call.Text += " in " + outer.Owner[len(outer.Owner)-1]
	}
	r.Macros = append(r.Macros, call)
}

func (r reader) readInclude(s syntax.Run) {
	var fromRoot string
	for p := range r.Cursor().Pieces(s.Last().Start, s.End()) {
		if p.IsQuoted() {
			fromRoot += p.Text
		}
	}
	if file, isOwn := strings.CutPrefix(fromRoot, "CARGO_MANIFEST_DIR"); isOwn {
		r.parent.Bases = append(r.parent.Bases, decl.Ref{Module: includePrefix + path.Join("/", file), Access: decl.Public})
	} else if file := r.OnlyString(s.Last()); file.Exists() {
		r.parent.Bases = append(r.parent.Bases, decl.Ref{Module: includePrefix + file.Text, Access: decl.Public})
	} else {
		r.parent.AddGap(decl.Computed, "what include! takes from the build script", r.TextOf(s))
	}
}

// readLink reads link!("library" "abi" fn name(...)), with which Microsoft's crates declare a public function.
func (r reader) readLink(it item, given syntax.Run) (isLink bool) {
	function := given.From(given.Index("fn"))
	if !given.At(0).IsQuoted() || !function.At(1).IsWord() {
		return false
	}
	d := r.parent.Declare(decl.Function, decl.Public, function, function[1])
	if len(it.attributes) > 0 {
		d.Block = r.newBlock(it, it.rest[0], it.attributes.End())
	}
	return true
}

// bindToType makes a function that wasm_bindgen imports a member of the type that its attribute names.
func (r reader) bindToType(d *decl.Decl, it item) *decl.Decl {
	if r.block == nil || r.block.Name != "extern" {
		return d
	}
	options := slices.Collect(decl.Words(it.attribute("wasm_bindgen", "")))
	list := it.rest.Group('(')
	switch static := slices.Index(options, "static_method_of"); {
	case slices.Contains(options, "method"):
		_, receiver := r.Inside(it.rest.At(list)).Cut(":")
		d.Owner = pathIn(receiver)
	case slices.Contains(options, "constructor"):
		result := it.rest.From(list+1).Skip("-", ">")
		if result.Starts("Result") {
			result = r.Inside(result.Last())
		}
		d.Owner = pathIn(result)
	case static >= 0 && static+1 < len(options):
		d.Owner = []string{options[static+1]}
	}
	return d
}
