package finding

import (
	"fmt"
	"slices"
	"strings"

	"diffpress/diff/signal"
)

// The values of --fail-on, besides the two levels and the signals' ids.
const (
	OnUnreviewed = "unreviewed"
	OnBreaking   = "breaking"

	// OnAnyValue is in the Trips of a finding that no gate lets through.
	OnAnyValue = "*"
)

// GateValues are those that stand for many kinds of finding.
var GateValues = []string{string(High), string(Notice), OnUnreviewed, OnBreaking}

// ByLevel returns the Trips of a finding that counts as a signal of its level does.
func ByLevel(level Level) []string {
	if level == High {
		return []string{string(High), string(Notice)}
	}
	return []string{string(Notice)}
}

// A Gate is the values of --fail-on. The empty one lets everything through.
type Gate []string

// ParseGate reads values with commas between them.
func ParseGate(list string) (gate Gate, err error) {
	for value := range strings.SplitSeq(strings.ToLower(list), ",") {
		value = strings.TrimSpace(value)
		if !slices.Contains(GateValues, value) && !slices.Contains(signal.IDs, value) {
			return nil, fmt.Errorf("want %s or a signal's id, such as %s, or several with commas",
				strings.Join(GateValues, ", "), signal.InstallHook)
		}
		gate = append(gate, value)
	}
	return gate, nil
}

// Stops reports whether the finding fails the run.
func (g Gate) Stops(f Finding) bool {
	if len(g) == 0 || f.Accepted != "" {
		return false
	}
	return slices.ContainsFunc(f.Trips, func(value string) bool {
		return value == OnAnyValue || slices.Contains(g, value)
	})
}
