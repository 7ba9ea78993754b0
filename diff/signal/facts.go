package signal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
)

var (
	otherLicense = topic{id: License, level: Notice, sentence: "The licence %s, so the terms of use may differ."}
	outsizeFile  = topic{SizeJump, Notice,
		"This patch release adds more in one file than the whole package held before: %s.",
		"This patch release adds more in each of these files than the whole package held before: %s."}
)

func (r *release) licenses() []finding {
	c, differs := r.declared.Relicensed()
	if !differs || r.first {
		return nil
	}
	var item string
	switch {
	case c.Name == pkginfo.LicenseNotices:
		item = "of some bundled code is now " + quote(c.New)
	case c.Rewording != "":
		item = "text " + c.Rewording
	case c.New == "":
		item = fmt.Sprintf("was %s and is no longer stated", quote(c.Old))
	case c.Name == pkginfo.LicenseText:
		item = fmt.Sprintf("read as %s, and its file now reads as %s", quote(c.Old), quote(c.New))
	default:
		item = fmt.Sprintf("was %s and is now %s", quote(c.Old), quote(c.New))
	}
	return []finding{{otherLicense, item, r.declarations.Changed(c)}}
}

// sizeJump looks for what is rare and odd. Packages double in size for ordinary reasons, but a
// release that only claims to mend seldom gains a single file that outweighs all that was there.
func (r *release) sizeJump() (findings []finding) {
	const leastGrowth = 16 << 10 // more than a source file in a tiny package
	old := r.declared.OldSize.Bytes
	if r.first || !isPatchRelease(r.Old.Version, r.New.Version) {
		return nil
	}
	for _, change := range r.Changes {
		if change.New == nil {
			continue
		}
		growth := change.New.Size
		if change.Old != nil {
			growth -= change.Old.Size
		}
		if growth > max(old, leastGrowth) {
			item := fmt.Sprintf("%s in %s, against %s", size(growth), change.Path(), size(old))
			findings = append(findings, finding{outsizeFile, item, firstEdit(change)})
		}
	}
	return findings
}

// isPatchRelease reports whether two versions share their first two numbers.
func isPatchRelease(old, new string) bool {
	series := func(version string) []string {
		parts := strings.SplitN(ecosystem.WithoutV(version), ".", 3)
		return parts[:min(len(parts), 2)]
	}
	return ecosystem.StartsWithNumber(old) && slices.Equal(series(old), series(new))
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }
