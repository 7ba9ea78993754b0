package web

import (
	"bytes"
	"fmt"

	"go.yaml.in/yaml/v3"
)

// readFrontMatter takes the title and weight from a YAML block that opens the file, and
// returns the source with blank lines in the block's place, so that line numbers hold.
func (p *contentPage) readFrontMatter(source []byte) ([]byte, error) {
	block, body, closed := bytes.Cut(append(source, '\n'), []byte("\n---\n"))
	if !closed || !bytes.HasPrefix(source, []byte("---\n")) || bytes.HasPrefix(source, []byte("---\n\n")) {
		return source, nil
	}
	var matter struct{ Title, Weight yaml.Node }
	if err := yaml.Unmarshal(block, &matter); err != nil {
		return nil, fmt.Errorf(`%s:%d: the front matter must have one "key: value" to a line, and each key once; `+
			`put quotes around a value that has ": " or starts with a bracket`, p.file, lineOfYAMLError(err))
	}
	if matter.Title.Decode(&p.Title) != nil {
		return nil, fmt.Errorf(`%s:%d: "title" must be text; put quotes around it`, p.file, matter.Title.Line)
	}
	if matter.Weight.Decode(&p.weight) != nil {
		return nil, fmt.Errorf(`%s:%d: "weight" must be a whole number; pages with a lower one come first`, p.file, matter.Weight.Line)
	}
	return append(bytes.Repeat([]byte("\n"), bytes.Count(block, []byte("\n"))+2), body...), nil
}

// lineOfYAMLError returns the line that the library names in its message, or else the first.
func lineOfYAMLError(err error) (line int) {
	_, rest, _ := bytes.Cut([]byte(err.Error()), []byte("line "))
	_, _ = fmt.Sscanf(string(rest), "%d", &line)
	return max(line, 1)
}
