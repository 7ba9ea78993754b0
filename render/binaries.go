package render

import "diffpress/diff/report"

// Binaries says in a few words each what became of a pair's changed binaries.
func Binaries(s *report.Summary) (phrases []string) {
	add := func(n int, what string) {
		if n == 1 {
			phrases = append(phrases, "1 binary "+what)
		} else if n > 1 {
			phrases = append(phrases, Number(n)+" binaries "+what)
		}
	}
	if b := s.Binaries; b != nil {
		add(b.Opened, "opened")
		add(b.Repacked, "only repacked")
		add(b.NotOpened, "not opened")
	} else if s.Counts.Binary > 0 {
		phrases = []string{Count(s.Counts.Binary, "binary file")}
	}
	return phrases
}
