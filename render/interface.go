package render

import "diffpress/diff/outline"

// Breaks says in a line what was found of an interface. It is empty where there is none to ask about.
func Breaks(c outline.Counts) string {
	var text string
	switch {
	case !c.Read && c.Notes == 0:
		return ""
	case !c.Read:
		return "Not read"
	case c.Breaking == 0 && c.Notes > 0:
		return "No breaking change found in what could be read; " + Count(c.Notes, "note") + " on the rest"
	case c.Breaking == 0:
		text = "No breaking change found"
	default:
		text = Count(c.Breaking, "breaking change")
	}
	if c.Within != "" {
		text += " in a " + c.Within + " release"
	}
	if c.Used > 0 {
		text += ", " + Number(c.Used) + " in your code"
	} else if c.Breaking > 0 && c.Importers > 0 {
		text += ", none found in your code"
	}
	if c.Deprecated > 0 && c.Breaking == 0 {
		text += "; " + Count(c.Deprecated, "name") + " deprecated"
	}
	return text
}
