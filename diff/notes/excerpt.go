package notes

import (
	"slices"
	"strings"

	"diffpress/diff/lines"
)

// The most of its notes that a report shows.
const (
	mostLines = 400
	mostBytes = 32 << 10
)

// A part is some lines of a document.
type part struct {
	*document
	ranges []lines.Range
}

// excerpt joins the parts' lines, and names the first part as their place. It returns nil if they are all blank.
func excerpt(from Source, parts ...part) *Changelog {
	log := &Changelog{From: from}
	var shown []string
	size := 0
	for _, p := range parts {
		for _, r := range p.ranges {
			if !slices.ContainsFunc(p.trimmed[r.Start:r.End], p.isText) {
				continue
			}
			if log.Line == 0 {
				log.Path = p.path
				log.Line = r.Start + 1
				log.Markdown = p.markdown
			} else if log.Omitted == 0 && shown[len(shown)-1] != "" {
				shown = append(shown, "")
			}
			for i := r.Start; i < r.End; i++ {
				line := strings.TrimRight(p.text.Line(i), "\r\n")
				size += len(line) + 1
				if len(shown) >= mostLines || size > mostBytes {
					log.Omitted++
				} else {
					shown = append(shown, line)
				}
			}
		}
	}
	if len(shown) == 0 {
		return nil
	}
	if log.Markdown {
		shown = withDefinitions(shown, parts)
	}
	log.Text = strings.Trim(strings.Join(shown, "\n"), "\n")
	return log
}

// isText reports whether a line says anything. The target of a release's link does not.
func (d *document) isText(line string) bool {
	label, isDefinition := definedLabel(line)
	return line != "" && !(d.markdown && isDefinition && isReleaseLabel(label))
}

func isReleaseLabel(label string) bool { return label == unreleased || isVersion(label) }

// definedLabel reads a line such as "[1.2.0]: https://forge.example/compare".
func definedLabel(line string) (label string, isDefinition bool) {
	label, target, found := strings.Cut(strings.TrimSpace(line), "]:")
	label, opens := strings.CutPrefix(label, "[")
	return strings.ToLower(label), found && opens && strings.HasPrefix(strings.TrimLeft(target, " \t<"), "http")
}

// withDefinitions ends the lines with the definitions of just the links that they use. Markdown keeps those
// anywhere in a file, most often at its end, which an excerpt lacks.
func withDefinitions(shown []string, parts []part) []string {
	used := map[string]bool{}
	for _, line := range shown {
		if _, isDefinition := definedLabel(line); !isDefinition {
			for _, opened := range strings.Split(line, "[")[1:] {
				label, _, _ := strings.Cut(opened, "]")
				used[strings.ToLower(label)] = true
			}
		}
	}
	shown = slices.DeleteFunc(shown, func(line string) bool {
		label, isDefinition := definedLabel(line)
		return isDefinition && (used[label] || isReleaseLabel(label))
	})
	for len(shown) > 0 && shown[len(shown)-1] == "" {
		shown = shown[:len(shown)-1]
	}
	shown = append(shown, "")
	size := 0
	for _, p := range parts {
		for _, line := range p.trimmed {
			label, isDefinition := definedLabel(line)
			if isDefinition && used[label] && size+len(line) <= mostBytes {
				shown = append(shown, line)
				size += len(line)
				delete(used, label)
			}
		}
	}
	return shown
}
