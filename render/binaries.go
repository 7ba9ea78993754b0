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
		if b.MachineCode > 0 { // beside "no line of logic to read", it must not pass for code that was read
			phrases = append(phrases, "machine code not shown in "+Count(b.MachineCode, "file"))
		}
		add(b.Repacked, "only repacked")
		add(b.NotOpened, "not opened")
	} else if s.Counts.Binary > 0 {
		phrases = []string{Count(s.Counts.Binary, "binary file")}
	}
	return phrases
}
