package lockfile

import (
	"cmp"
	"slices"
	"strings"
)

// newRemark notes a line that bears on what is installed without being a dependency. It is listed, as its
// rule says, when its value comes or goes. The name is a package's, or empty for the file as a whole.
func newRemark(name string, rule *rule, reason, value string) dependency {
	d := named(name, "")
	d.remark = rule
	d.Skip = reason
	d.detail = value
	d.slot = name + " " + reason
	return d
}

// newIndexRemark notes a registry that the file lets the installer ask. The configured or the public one is no news.
func newIndexRemark(reason, address, value string) dependency {
	d := newRemark("", risk, reason, value)
	d.Registry = address
	return d
}

// compareRemarks handles the remarks that have one name and one reason.
func (c *comparison) compareRemarks(old, new []dependency) {
	came := missingFrom(detailsOf(old), detailsOf(new))
	went := missingFrom(detailsOf(new), detailsOf(old))
	var level Level
	var subject dependency
	for _, d := range new {
		isNews := !d.quiet && (d.Registry == "" || !c.isUsual(d, d.Registry))
		if isNews && contains(came, d.detail) && (!d.remark.ofHeld || len(c.held[d.Package.Name]) > 0) {
			level = d.remark.comes
			subject = d
		}
	}
	if c.isFirst && level == Notice { // such a setting has not changed, since there was none
		return
	}
	if level == "" && len(went) > 0 && c.sameFormat && (!c.isDeleted || old[0].whenGone != "") {
		subject = old[0]
		level = subject.remark.goes
		if len(new) == 0 {
			subject.Skip = cmp.Or(subject.whenGone, subject.Skip)
		}
	}
	var names []string
	for _, d := range slices.Concat(old, new) {
		if d.about != "" && (contains(came, d.detail) || contains(went, d.detail)) {
			names = append(names, d.about)
		}
	}
	if len(names) > 0 {
		subject.Skip += " (" + listed(names) + ")"
	}
	if level != "" {
		c.add(subject, level, subject.Skip, digestOf(strings.Join(went, "\n"), strings.Join(came, "\n")))
	}
}

func detailsOf(remarks []dependency) (details []string) {
	for _, d := range remarks {
		details = append(details, d.detail)
	}
	slices.Sort(details)
	return slices.Compact(details)
}
