package python

import (
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// plainBases are the usual bases that bring no public names.
const plainBases = "object Generic Protocol ABC NamedTuple TypedDict Enum Exception Warning"

func declareClass(c *decl.Decl, head syntax.Run, body int) {
	c.Kind = decl.Class
	c.Load = func() { readClass(c, body) }
	for _, base := range c.File.List(head.At(head.Group('('))) {
		path, rest := base.Path(".")
		if !rest.Starts("=") && (path == nil || !decl.HasWord(plainBases, path[len(path)-1])) {
			c.Bases = append(c.Bases, decl.Ref{Path: path, Access: decl.Public})
		}
	}
}

func readClass(c *decl.Decl, body int) {
	readBlock(c, body, c.End, decl.Public)
	readAttributes(c)
	for _, d := range c.Members {
		d.Forwards = c.Bases != nil && d.Kind.IsCalled() && strings.Contains(d.HeaderText(), "**")
	}
	if slices.ContainsFunc(c.Members, func(d *decl.Decl) bool { return d.Kind == decl.Constructor }) {
		return
	}
	if isRecord(c) {
		c.Add(&decl.Decl{
			Kind: decl.Constructor, Access: decl.Public, Implied: true,
			Start: c.Start, At: c.At, Head: c.Head, HeadEnd: c.HeadEnd, End: c.End,
		})
		return
	}
	for _, d := range c.Members {
		if d.Name == "__new__" && d.Kind == decl.Function && c.Bases == nil {
			d.Kind = decl.Constructor
			d.Name = ""
			d.Access = decl.Public
		}
	}
}

// readAttributes takes the attributes that methods set. Those of the constructor are public.
func readAttributes(c *decl.Decl) {
	f := c.File
	declared := map[string]bool{}
	for _, member := range c.Members {
		declared[member.Name] = true
	}
	for _, method := range c.Members {
		for at := method.HeadEnd; method.Kind.IsCalled(); {
			skipped := strings.Index(f.Text[at:method.End], "self.")
			if skipped < 0 {
				break
			}
			at += skipped + len("self.")
			name := f.Cursor().Next(token.Piece{End: at})
			if name.Start != at || !name.IsWord() || declared[name.Text] || !isAssigned(f, name) {
				continue
			}
			declared[name.Text] = method.Kind == decl.Constructor
			access := min(accessOf(name.Text), decl.PublicIf(declared[name.Text], decl.Hidden))
			c.Declare(decl.Field, access, syntax.Run{name}, name)
		}
	}
}

func isAssigned(f *decl.File, attribute token.Piece) bool {
	const reach = 200
	c := f.Cursor()
	after := c.Next(attribute)
	return after.Is("=") || after.Is(":") && strings.TrimSpace(c.Before(attribute.Start, reach)) == "self." ||
		after.Is(",") && strings.Contains(c.After(attribute.Start, reach), " = ")
}
