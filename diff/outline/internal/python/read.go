package python

import (
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

func read(m *decl.Decl) {
	readBlock(m, 0, len(m.File.Text), decl.Public)
	if _, isComputed := m.Listed[""]; isComputed {
		m.Listed = nil
	}
}

// readBlock reads the statements of a module or a class, and those of the conditions within it.
func readBlock(parent *decl.Decl, at, end int, most decl.Access) {
	f := parent.File
	var decorators syntax.Run
	for line := f.LogicalLine(nil, at, end); len(line) > 0; line = f.LogicalLine(line, at, end) {
		at = line.End()
		switch head := line.Skip("async"); {
		case line.Starts("@"):
			decorators = append(decorators, line[0])
			continue
		case head.At(0).Is("def", "class"):
			at = f.BlockEnd(line)
			declare(parent, append(decorators, line[0])[0], head, at, most)
		case head.At(0).Is("if", "elif", "else", "try", "except", "finally", "with"):
			at = f.BlockEnd(line)
			readBranch(parent, head, at, most)
		case line.Last().Is(":"):
			at = f.BlockEnd(line)
			if body := f.Text[line.Start():at]; makesNames(body) {
				parent.AddGap(decl.Computed, "names that a loop makes", body)
			}
		default:
			for _, statement := range line.Split(";") {
				readStatement(parent, statement, most)
			}
		}
		decorators = decorators[:0]
	}
}

func readBranch(parent *decl.Decl, head syntax.Run, end int, most decl.Access) {
	f := parent.File
	condition, _ := head.Cut(":")
	isForCheckers := condition.Has("TYPE_CHECKING") && !condition.Has("not")
	if isForCheckers || condition.Has("__name__") {
		most = decl.Hidden
	}
	first := len(parent.Members)
	body := max(condition.End(), head.At(len(condition)).End)
	f.Nested(func() { readBlock(parent, body, end, most) })
	if isForCheckers && parent.Kind == decl.Module && !strings.HasSuffix(f.Path, ".pyi") {
		for _, member := range parent.Members[first:] {
			member.Unreal = true
		}
	}
}

// makesNames reports whether a loop sets names that it computes, and not just where others seem to come from.
func makesNames(loop string) bool {
	return token.ContainsAny(loop, "globals()", "setattr(") && !strings.Contains(loop, "__module__")
}

// protocols are the special names whose loss a user notices, since object does not have them.
const protocols = "call iter next aiter anext await enter exit aenter aexit len contains getitem setitem delitem version"

func accessOf(name string) decl.Access {
	special, isSpecial := strings.CutPrefix(name, "__")
	isProtocol := isSpecial && decl.HasWord(protocols, strings.TrimSuffix(special, "__"))
	return decl.PublicIf(name[0] != '_' || isProtocol, decl.Hidden)
}

// declare adds a function or a class, which starts with the given piece.
func declare(parent *decl.Decl, first token.Piece, head syntax.Run, end int, most decl.Access) {
	f := parent.File
	colon := head.Index(":")
	if !head.At(1).IsWord() || colon == len(head) {
		f.Broken = true
		return
	}
	d := parent.Declare(decl.Function, min(most, accessOf(head[1].Text)), syntax.Run{first}, head[1])
	d.HeadEnd = head[colon-1].End
	d.End = end
	body := head[colon].End
	switch {
	case head[0].Is("class"):
		declareClass(d, head, body)
		return
	case d.Name == "__init__" && parent.Kind == decl.Class:
		d.Kind = decl.Constructor
		d.Name = ""
		d.Access = most
	case d.Name == "__getattr__":
		readGetattr(parent, d, body)
	}
	d.Required = strings.Contains(f.Text[d.Start:head.Start()], "abstractmethod")
	d.Deprecated = strings.Contains(d.Text(), "DeprecationWarning") && warnsAtOnce(f, body, end)
}

// warnsAtOnce reports whether the first statement of a body, imports aside, warns of deprecation.
func warnsAtOnce(f *decl.File, at, end int) bool {
	line := f.LogicalLine(nil, at, end)
	if line.At(0).Is("import", "from") {
		line = f.LogicalLine(line, line.End(), end)
	}
	return line.Has("warn") && !line.Starts("if") && strings.Contains(line.Last().Text, "DeprecationWarning")
}

// readGetattr takes the names that a __getattr__ compares its argument with. Any other use of that is a gap.
func readGetattr(parent, d *decl.Decl, body int) {
	f := d.File
	head := f.Run(d.Head, d.HeadEnd)
	argument := ""
	for _, item := range f.List(head.At(head.Group('('))) {
		if !item.Starts("/") {
			argument = item[0].Text
		}
	}
	for p := range f.Cursor().Pieces(body, d.End) {
		if !p.Is(argument) || f.Cursor().Previous(p).IsQuoted() {
			continue
		}
		operator := f.Cursor().Next(p)
		names := syntax.Run{f.Cursor().Next(operator)}
		if operator.Is("in") {
			names = f.Inside(f.Next(operator.End, d.End))
		}
		if operator.Is("==", "in") && names.At(0).IsQuoted() {
			declareOnDemand(parent, names, strings.Contains(d.Text(), "Deprecat"))
		} else if !strings.Contains(f.Cursor().Before(p.Start, 40), "AttributeError") {
			kind := map[decl.Kind]decl.GapKind{decl.Module: decl.Computed, decl.Class: decl.Opaque}[parent.Kind]
			parent.AddGap(kind, "what __getattr__ returns", d.Text())
			return
		}
	}
}

func declareOnDemand(parent *decl.Decl, names syntax.Run, isDeprecated bool) {
	for _, name := range names {
		if name.IsQuoted() && name.Text != "" {
			parent.Declare(decl.Imported, accessOf(name.Text), syntax.Run{name}, name).Deprecated = isDeprecated
		}
	}
}
