package archive

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"diffpress/content/tree"
)

// Limits bound the time and memory that a package can cost.
type Limits tree.Limits

// DefaultLimits are far above any ordinary package.
var DefaultLimits = Limits{Unpacked: 8 << 30, Entries: 500_000, Text: 1 << 30, TextFile: 128 << 20}

// LimitNames are the names by which users know the limits.
var LimitNames = []string{"unpacked", "entries", "text", "text_file"}

// Set changes the limit of that name to a value as a user types it: "16GiB", "2,000,000".
func (l *Limits) Set(name, value string) error {
	limit := map[string]*int64{
		"unpacked": &l.Unpacked, "entries": &l.Entries, "text": &l.Text, "text_file": &l.TextFile,
	}[name]
	if limit == nil {
		return fmt.Errorf("unknown limit %q; the limits are %s", name, strings.Join(LimitNames, ", "))
	}
	amount, err := ParseAmount(value)
	if err == nil {
		*limit = amount
	}
	return err
}

// ParseAmount reads a positive count or size, such as "500000", "64 MB" or "1.5GiB".
func ParseAmount(value string) (int64, error) {
	// The ceiling leaves room to add limits together.
	const ceiling = math.MaxInt64 >> 13
	amount, err := humanize.ParseBytes(strings.ReplaceAll(strings.TrimSpace(value), "_", ""))
	if err != nil || amount == 0 {
		return 0, fmt.Errorf("%q is not a positive number or size", value)
	}
	return int64(min(amount, ceiling)), nil
}

// A LimitError reports a package that is larger than a limit allows.
type LimitError struct {
	Name  string // one of LimitNames
	Limit int64
}

func (e *LimitError) Error() string {
	switch e.Name {
	case "entries":
		return fmt.Sprintf(`it has more than %s entries, the limit "entries"`, humanize.Comma(e.Limit))
	case "text":
		return fmt.Sprintf(`the two sides hold more than %s of text, the limit "text"`, formatSize(e.Limit))
	}
	return fmt.Sprintf("it unpacks to more than %s, the limit %q", formatSize(e.Limit), e.Name)
}

// Hint says how to raise the limit.
func (e *LimitError) Hint() string {
	double := strings.ReplaceAll(formatSize(2*e.Limit), " ", "")
	if e.Name == "entries" {
		double = fmt.Sprint(2 * e.Limit)
	}
	return fmt.Sprintf(`raise it with "limits: {%s: %s}" in the manifest, or --limit %[1]s=%[2]s`, e.Name, double)
}

func formatSize(bytes int64) string {
	return strings.Replace(humanize.IBytes(uint64(bytes)), ".0 ", " ", 1)
}

// A tally counts one archive's entries by what their headers declare, so that an
// archive is refused before the entry that passes a limit is inflated.
type tally struct {
	limits         Limits
	entries, bytes int64
	other          *otherBytes
}

func (t *tally) count(size int64) error {
	t.entries++
	if t.entries > t.limits.Entries {
		return &LimitError{"entries", t.limits.Entries}
	}
	return t.grow(size)
}

func (t *tally) grow(size int64) error {
	if size < 0 || size > t.limits.Unpacked-t.bytes {
		return &LimitError{"unpacked", t.limits.Unpacked}
	}
	t.bytes += size
	return nil
}
