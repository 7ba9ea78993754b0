package header

import "slices"

// compareParams finds the calls that no longer bind, and then compares the parameters that face each other.
func (c *Case) compareParams() {
	old, new := c.Old.Params, c.New.Params
	var reasons []Reason
	var facing []int
	if c.Named {
		facing, reasons = bindByName(old, new)
	} else {
		facing, reasons = bindByPosition(old, new)
	}
	for _, reason := range reasons {
		c.add(Difference{Reason: reason})
	}
	c.compareKeywords(reasons)
	c.outcome.Differs = c.outcome.Differs || len(old) != len(new)
	for at, q := range new {
		isWidened := !c.Named && at < len(old) && q.Passed != old[at].Passed
		if reasons == nil && (!slices.Contains(facing, at) || isWidened) {
			c.add(Difference{Reason: Reason{Kind: ParameterAdded, Parameter: q.Name}})
		}
	}
	for i, at := range facing {
		if at < 0 {
			continue
		}
		p, q := old[i], new[at]
		hasOtherName := c.Named && p.Name != q.Name
		c.outcome.Differs = c.outcome.Differs || hasOtherName || p.Optional != q.Optional || p.Passed != q.Passed
		d := Difference{Old: p.Type, New: q.Type, Params: [2]Param{p, q}, IsInput: true}
		if !p.Unnamed {
			d.Parameter = p.Name
		}
		c.compareTypes(d)
		if p.Optional && q.Optional && p.Default != q.Default {
			d.Kind = OtherDefault
			c.add(d)
		}
	}
}

// compareKeywords doubts each keyword that only a rest parameter takes now, unless it is among those that are
// removed outright. A call with it still binds, but what the body does with it cannot be seen.
func (c *Case) compareKeywords(removed []Reason) {
	if !takes(c.New.Params, RestByName) || c.New.IsVague {
		return
	}
	had := slices.DeleteFunc(slices.Clone(c.Old.Params), func(p Param) bool { return !p.IsKeyword() })
	if c.New.Forwards { // or else the body has changed, and may deal with them in another way
		had = append(had, c.Old.Forwarded...)
	}
	for _, p := range had {
		isKept := indexOf(c.New.Params, p.Name) >= 0 || indexOf(c.New.Forwarded, p.Name) >= 0
		if p.Passed == RestByName {
			isKept = takes(c.New.Forwarded, RestByName)
		}
		if reason := (Reason{Kind: ParameterRemoved, Parameter: p.Name}); !isKept && !slices.Contains(removed, reason) {
			c.outcome.Add(MayBreak, reason)
			c.outcome.Absorbed = append(c.outcome.Absorbed, reason)
		}
	}
}

// bindByPosition returns which new parameter each old one has become, or -1, and what breaks a call.
// Names serve only to say which parameter is meant.
func bindByPosition(old, new []Param) (facing []int, reasons []Reason) {
	surplus := func(kind ReasonKind, more, fewer []Param) {
		own := slices.DeleteFunc(slices.Clone(more), func(p Param) bool { return indexOf(fewer, p.Name) >= 0 })
		if len(own) != len(more)-len(fewer) {
			own = more[len(fewer):]
		}
		for _, p := range own {
			reasons = append(reasons, Reason{Kind: kind, Parameter: p.Name})
		}
	}
	if len(new) < len(old) && !takes(new, RestByPosition) {
		surplus(ParameterRemoved, old, new)
	}
	if before, after := required(old), required(new); len(after) > len(before) {
		surplus(ParameterRequired, after, before)
	}
	if reasons != nil {
		return nil, reasons // the others have shifted, and their types would only say so again
	}
	for i, p := range old {
		at := indexOf(new, p.Name)
		if at > i && !p.Unnamed && sameWords(new[at].Type, p.Type) && !sameWords(new[i].Type, p.Type) {
			return nil, []Reason{{Kind: ParameterMoved, Parameter: p.Name}}
		}
		if p.Passed == RestByPosition && !takes(new, RestByPosition) {
			return nil, []Reason{{Kind: ParameterRemoved, Parameter: p.Name}}
		}
		facing = append(facing, min(i, len(new)-1))
	}
	return facing, nil
}

// bindByName does the same as Python binds arguments. A removal shifts all that follow it,
// so a move is given only if nothing else breaks.
func bindByName(old, new []Param) (facing []int, reasons []Reason) {
	var moved []Reason
	for i, p := range old {
		at := indexOf(new, p.Name)
		if p.Passed == ByPosition && i < len(new) && new[i].Passed <= EitherWay {
			at = i
		}
		if p.Passed >= RestByPosition || at < 0 {
			facing = append(facing, slices.IndexFunc(new, func(q Param) bool { return p.Passed >= RestByPosition && q.Passed == p.Passed }))
			if !isAbsorbed(p, i, new) {
				reasons = append(reasons, Reason{Kind: ParameterRemoved, Parameter: p.Name})
			}
			continue
		}
		facing = append(facing, at)
		q := new[at]
		switch {
		case p.Optional && !q.Optional:
			reasons = append(reasons, Reason{Kind: ParameterRequired, Parameter: p.Name})
		case p.Passed != ByName && q.Passed == ByName:
			moved = append(moved, Reason{Kind: ParameterMoved, Parameter: p.Name, Detail: OnlyByName})
		case p.Passed != ByName && at != i:
			moved = append(moved, Reason{Kind: ParameterMoved, Parameter: p.Name})
		case p.Passed != ByPosition && q.Passed == ByPosition:
			moved = append(moved, Reason{Kind: ParameterMoved, Parameter: p.Name, Detail: OnlyByPosition})
		}
	}
	for at, q := range new {
		takesPlace := at < len(old) && slices.Contains(reasons, Reason{Kind: ParameterRemoved, Parameter: old[at].Name})
		if !slices.Contains(facing, at) && !q.Optional && !takesPlace {
			reasons = append(reasons, Reason{Kind: ParameterRequired, Parameter: q.Name})
		}
	}
	if reasons == nil && moved != nil {
		return facing, moved[:1]
	}
	return facing, reasons
}

// isAbsorbed reports whether rest parameters take whatever could be passed to a parameter that is gone.
func isAbsorbed(p Param, position int, new []Param) bool {
	isPlaceTaken := position < len(new) && new[position].Passed <= EitherWay
	byPlace := takes(new, RestByPosition) && !isPlaceTaken
	switch p.Passed {
	case ByPosition:
		return byPlace
	case EitherWay:
		return byPlace && takes(new, RestByName)
	case RestByPosition:
		return takes(new, RestByPosition)
	}
	return takes(new, RestByName)
}

func required(params []Param) []Param {
	return slices.DeleteFunc(slices.Clone(params), func(p Param) bool { return p.Optional })
}

func indexOf(params []Param, name string) int {
	return slices.IndexFunc(params, func(p Param) bool { return name != "" && p.Name == name })
}

func takes(params []Param, passed Passing) bool {
	return slices.ContainsFunc(params, func(p Param) bool { return p.Passed == passed })
}

// HasRest reports whether a header takes further arguments, by position or by name.
func (h *Header) HasRest() bool {
	return takes(h.Params, RestByPosition) || takes(h.Params, RestByName)
}
