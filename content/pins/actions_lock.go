package pins

import (
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/lockfile"
)

// actionsLock is GitHub's lock file. For the workflows that it lists, it says which commit a ref stands for.
const actionsLock = ".github/workflows/actions.lock"

// lockedActions are the pins of that file.
type lockedActions struct {
	workflows map[string]bool
	pins      map[string]Pin // by "ADDRESS@REF"
}

func (s *state) readLockedActions() lockedActions {
	locked := lockedActions{workflows: map[string]bool{}, pins: map[string]Pin{}}
	text, _ := s.text(actionsLock) // a fault is listed for the file itself
	root, _, _ := parseYAML(text)
	for file := range root.Get("workflows").Fields() {
		locked.workflows[file] = true
	}
	for key, entry := range root.Get("dependencies").Fields() {
		if pin, ref, isValid := lockedPin(key, entry); isValid {
			locked.pins[pin.Address+"@"+ref] = pin
		}
	}
	return locked
}

// apply puts the locked commits in place of a workflow's refs.
func (l lockedActions) apply(file string, pins []Pin) {
	for i := range pins {
		pin := &pins[i]
		if locked, isLocked := l.pins[pin.Address+"@"+pin.Revision]; isLocked && l.workflows[file] &&
			locked.Revision != pin.Revision {
			pin.Revision = locked.Revision
			pin.Comment = locked.Comment
			pin.Claims = locked.Claims
		}
	}
}

// readActionsLock also finds the actions that only other actions use.
func readActionsLock(_ *state, _, text string) (found contents, err error) {
	root, _, err := parseYAML(text)
	for key, entry := range root.Get("dependencies").Fields() {
		pin, _, isValid := lockedPin(key, entry)
		if !isValid {
			reason := "its entry " + lockfile.Quote(key) + " cannot be read"
			found.remarks = append(found.remarks, remark{level: lockfile.High, reason: reason, detail: entry.String()})
			continue
		}
		found.pins = append(found.pins, pin)
		var rest []string
		for name, value := range entry.Fields() {
			if !slices.Contains([]string{"ref", "tag", "branch", "commit", "uses"}, name) {
				rest = append(rest, name+"="+value.String())
			}
		}
		slices.Sort(rest)
		found.remarks = append(found.remarks, remark{
			name: pin.Package().Name, level: lockfile.High, detail: strings.Join(rest, " "), replaces: true,
			reason: "the lock file's ids of the repository and its owner have changed, so the name may be someone else's now",
		})
	}
	return found, err
}

func lockedPin(key string, entry *document.Node) (pin Pin, ref string, isValid bool) {
	key, _, _ = strings.Cut(key, ":") // the first format has the commit there too
	parts := actionReference.FindStringSubmatch(key)
	_, commit, hasAlgorithm := strings.Cut(entry.Get("commit").Text, "-")
	if parts == nil || !hasAlgorithm {
		return Pin{}, "", false
	}
	address := gitHub + strings.ToLower(parts[1])
	ref = parts[3]
	// A branch or a tag such as v4 is meant to move on from the locked commit.
	return Pin{
		Address: address, Revision: commit, Path: actionsLock, Comment: ref, Claims: strings.Count(ref, ".") >= 2,
		slot: address, routine: true,
	}, ref, true
}
