package rules

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"

	"github.com/dustin/go-humanize/english"

	"diffpress/content/lockfile"
)

// An effect is what a kind of setting does, and so which changes of it are listed.
type effect struct {
	level          lockfile.Level
	onGain, onLoss bool
	sentence       string // with the settings in place of %s
}

var (
	place      = &effect{lockfile.High, true, true, "changes how packages are fetched, in %s"}
	judging    = &effect{lockfile.High, true, true, "changes the rules of this check, in %s"}
	trust      = &effect{lockfile.High, true, false, "newly lets %s run install scripts"}
	guard      = &effect{lockfile.High, false, true, "no longer has the guard %s"}
	unguarding = &effect{lockfile.High, true, false, "turns off a guard, with %s"}
	unlocking  = &effect{lockfile.High, true, false, "turns off the lock file, with %s"}
	unknown    = &effect{lockfile.Notice, true, true, "changes %s, whose effect diffpress cannot follow"}

	effects = []*effect{place, judging, trust, guard, unguarding, unlocking, unknown}
)

// describe words the settings of this effect that a file has lost and gained, or returns "" if none of them counts.
// It gives no value but a host's name, since any may be a secret.
func (e *effect) describe(lost, gained []setting) string {
	var subjects []string
	named := map[string]bool{}
	name := func(settings []setting, isNew bool) {
		for _, s := range settings {
			subject := s.name
			if e == trust {
				subject = s.value
			}
			if named[subject] {
				continue
			}
			named[subject] = true
			subject = lockfile.Quote(subject)
			if address, err := url.Parse(s.value); isNew && err == nil && address.Host != "" {
				subject += " (now " + lockfile.Quote(address.Host) + ")"
			}
			subjects = append(subjects, subject)
		}
	}
	if e.onGain {
		name(gained, true)
	}
	if e.onLoss {
		name(lost, false)
	}
	const mostNamed = 3
	if len(subjects) > mostNamed+1 {
		subjects = append(slices.Clip(subjects[:mostNamed]), fmt.Sprintf("%d more", len(subjects)-mostNamed))
	}
	if subjects == nil {
		return ""
	}
	return fmt.Sprintf(e.sentence, english.WordSeries(subjects, "and"))
}

var (
	trustedKey    = regexp.MustCompile(`(?s)^(?:pnpm\.)?(?:allowScripts|allowBuilds|dependenciesMeta)\.(.*?)(?:\.built)?$`)
	pinnedVersion = regexp.MustCompile(`(.)@\d[\w.+|\s-]*$`)
)

// trusted reduces a setting of trust to the package's name. A new version of a trusted package is an
// upgrade, which has its own report, and a list that moves to another key trusts nothing new.
func trusted(s setting) setting {
	name := s.value
	if key := trustedKey.FindStringSubmatch(s.name); key != nil {
		name = key[1]
	}
	return setting{value: pinnedVersion.ReplaceAllString(name, "$1")}
}
