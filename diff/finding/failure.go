package finding

// Failed is the id of a pair that has no report. It trips no gate, since it has an exit status of its own.
const Failed = "failed"

// A Failure says why a pair has no report.
type Failure struct {
	Cause, Hint  string
	HashConflict bool // content differs from the hash that a lock file or registry gives for it
}

func failure(p *Pair) []Finding {
	if p.Failure == nil {
		return nil
	}
	found := Finding{ID: Failed, Level: High, Label: "failed", Text: "Could not be compared: ", Hint: p.Failure.Hint, Action: "See why it failed"}
	if p.Failure.HashConflict {
		found.Label = "hash conflict"
		found.Text = "Its content does not match its hash. Find out why before you install it: "
	}
	found.Text += p.Failure.Cause
	return []Finding{found}
}
