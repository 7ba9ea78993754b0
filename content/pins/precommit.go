package pins

import (
	"diffpress/content/document"
	"diffpress/content/lockfile"
)

func readPreCommit(_ *state, file, text string) (found contents, err error) {
	root, lines, err := parseYAML(text)
	for _, entry := range root.Get("repos").Items() {
		found.remarks = append(found.remarks, hookRemarks(entry.Get("hooks"))...)
		address := entry.Get("repo").Text
		if address == "local" || address == "meta" || address == "builtin" {
			continue
		}
		rev := entry.Get("rev")
		pin := Pin{Address: address, Revision: rev.Text, Path: file, Comment: commentOn(lines, rev.Line), Claims: true}
		pin.slot = pin.Package().Name
		pin.routine = true
		found.pins = append(found.pins, pin)
	}
	return found, err
}

// hookRemarks notes the packages and images that hooks install beside their repository, which its revision does not pin.
func hookRemarks(hooks *document.Node) (remarks []remark) {
	for _, hook := range hooks.Items() {
		if hook.Get("language").Text == "docker_image" {
			remarks = append(remarks, imageRemark(hook.Get("entry").Text))
		}
		for _, dependency := range hook.Get("additional_dependencies").Items() {
			reason := "the hook " + lockfile.Quote(hook.Get("id").Text) + " has other additional dependencies, which are not followed"
			remarks = append(remarks, remark{level: lockfile.Notice, reason: reason, detail: dependency.String()})
		}
	}
	return remarks
}
