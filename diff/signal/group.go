package signal

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/dustin/go-humanize/english"

	"diffpress/diff"
)

const (
	itemsNamed = 5 // in one message
	itemLength = 120
	placesKept = 50 // for one signal
)

// A finding is one piece of evidence on a topic.
type finding struct {
	topic topic
	item  string
	diff.Place
}

// group turns findings into signals. Acceptance is decided for each finding first,
// so that accepting one file's host does not cover another's.
func (r *release) group(findings []finding, accepted []Acceptance) []Signal {
	type key struct {
		topic  topic
		reason string
	}
	var order []key
	members := map[key][]finding{}
	for _, f := range findings {
		k := key{f.topic, reasonFor(f, accepted)}
		if members[k] == nil {
			order = append(order, k)
		}
		members[k] = append(members[k], f)
	}
	signals := make([]Signal, len(order))
	for i, k := range order {
		signals[i] = r.merge(members[k])
		signals[i].Accepted = k.reason
	}
	return signals
}

func reasonFor(f finding, accepted []Acceptance) string {
	for _, a := range accepted {
		if a.Signal == f.topic.id && (a.Path == "" || doublestar.MatchUnvalidated(a.Path, f.Path)) {
			return cmp.Or(a.Reason, "No reason was given.")
		}
	}
	return ""
}

// merge makes one signal of the findings on a topic. If it cannot link to all
// their places, each item's first goes before any item's second, and the rest are counted.
func (r *release) merge(findings []finding) Signal {
	var items []string
	var firsts, repeats []finding
	hasItem := map[string]bool{}
	hasPlace := map[diff.Place]bool{}
	for _, f := range findings {
		switch {
		case hasPlace[f.Place]:
		case hasItem[f.item]:
			repeats = append(repeats, f)
		default:
			firsts = append(firsts, f)
		}
		if !hasItem[f.item] {
			items = append(items, f.item)
		}
		hasItem[f.item] = true
		hasPlace[f.Place] = true
	}
	var places []diff.Place
	for _, f := range append(firsts, repeats...)[:min(len(hasPlace), placesKept)] {
		places = append(places, r.withColumn(f))
	}
	t := findings[0].topic
	if len(items) > 1 {
		t.sentence = cmp.Or(t.plural, t.sentence)
	}
	return Signal{
		ID: t.id, Level: t.level, Message: strings.Replace(t.sentence, "%s", list(items), 1),
		Place: places[0], Others: append([]diff.Place(nil), places[1:]...), Omitted: len(hasPlace) - len(places),
	}
}

// list writes "a, b and c", or "a, b, c, d, e and 7 more".
func list(items []string) string {
	var named []string
	for _, item := range items[:min(len(items), itemsNamed)] {
		named = append(named, legible(item, 3*itemLength))
	}
	if more := len(items) - len(named); more > 0 {
		named = append(named, fmt.Sprintf("%d more", more))
	}
	return english.WordSeries(named, "and")
}

// quote sets a package's own words off from ours.
func quote(text string) string { return "“" + legible(text, itemLength) + "”" }

// legible cuts text short, and writes what cannot be seen as escapes.
func legible(text string, limit int) string {
	var out strings.Builder
	for text != "" && out.Len() < limit {
		c, size := utf8.DecodeRuneInString(text)
		if !strconv.IsPrint(c) || isInvisible(c) || c == utf8.RuneError {
			out.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		} else {
			out.WriteRune(c)
		}
		text = text[size:]
	}
	if text != "" {
		out.WriteString("…")
	}
	return out.String()
}
