package render

import "diffpress/diff/trace"

// A buildJSON is the fields of a file that is a build.
type buildJSON struct {
	BuiltFrom []string    `json:"built_from"`
	BuildOnly []placeJSON `json:"build_only"`
	Tokens    tokensJSON  `json:"tokens"`
	NotTraced string      `json:"not_traced,omitempty"`
}

type placeJSON struct {
	Side   string `json:"side"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Text   string `json:"text"`
}

type tokensJSON struct {
	Changed   int `json:"changed"`
	Explained int `json:"explained"`
}

func newBuildJSON(build *trace.Build) *buildJSON {
	if build == nil {
		return nil
	}
	out := &buildJSON{[]string{}, []placeJSON{}, tokensJSON{build.Changed, build.Explained}, build.NotTraced}
	for _, path := range build.From {
		out.BuiltFrom = append(out.BuiltFrom, validUTF8(path))
	}
	for _, p := range build.Places {
		out.BuildOnly = append(out.BuildOnly, placeJSON{p.Side, p.Line, p.Column, validUTF8(p.Text)})
	}
	return out
}
