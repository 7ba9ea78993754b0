package signal

import (
	"slices"

	"diffpress/content/tree"
)

// advisories raises one signal for each fault that the new release brings in, and for malware that it keeps.
func advisories(known *tree.Advisories, accepted []Acceptance) (signals []Signal) {
	if known == nil {
		return nil
	}
	kept := slices.DeleteFunc(slices.Clone(known.Remaining), func(a tree.Advisory) bool { return !a.Malware })
	for _, a := range slices.Concat(known.Introduced, kept) {
		raised := Signal{ID: Advisory, Level: High, Advisory: a.ID, Message: "This release is affected by " + advisoryText(a) + "."}
		switch {
		case a.Malware:
			raised.Message = "This release is listed as malware by " + advisoryText(a) + "."
		case a.Severity == tree.Low || a.Informational != "":
			raised.Level = Notice
		}
		others := func(given Acceptance) bool { return given.Advisory != "" && !slices.Contains(a.IDs(), given.Advisory) }
		raised.Accepted = reasonFor(finding{topic: topic{id: Advisory}}, slices.DeleteFunc(slices.Clone(accepted), others))
		signals = append(signals, raised)
	}
	return signals
}

func advisoryText(a tree.Advisory) string {
	text := quote(a.ID)
	if a.Informational != "" {
		text += " (" + quote(a.Informational) + ")"
	} else if a.Severity != "" {
		text += " (" + string(a.Severity) + ")"
	}
	if a.FixedIn != "" {
		text += ", which is fixed in " + quote(a.FixedIn)
	}
	if a.Summary != "" {
		text += ": " + quote(a.Summary)
	}
	return text
}
