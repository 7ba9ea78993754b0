package lockfile

import (
	"strings"

	"diffpress/content/document"
)

// withPackageJSON adds a remark for each range in the package.json beside a lock file that no entry answers.
// The installer resolves such a range anew, so to drop an entry is not to remove its package.
func withPackageJSON(parse parser) parser {
	return func(text string, from state) ([]dependency, error) {
		entries, err := parse(text, from)
		names := map[string]bool{}
		ranges := map[string]bool{}
		for _, d := range entries {
			names[d.Package.Name] = names[d.Package.Name] || d.remark == nil
			for _, spec := range d.ranges {
				name, _ := splitSpec(spec)
				names[name] = true
				ranges[spec] = true
			}
		}
		text, _ = from.text("package.json") // a copy of a lock file may have none
		project, _ := document.JSON(text)
		for _, key := range []string{"dependencies", "devDependencies"} {
			for name, wanted := range project.Get(key).Fields() {
				isAnswered := names[name] && (len(ranges) == 0 || ranges[name+"@"+wanted.Text])
				// Yarn 1 gives a workspace no entry.
				mayBeWorkspace := !names[name] && len(ranges) > 0 && project.Get("workspaces").Exists()
				isPlain := !strings.ContainsAny(wanted.Text, ":/") && !project.Get("resolutions", name).Exists()
				if isPlain && !isAnswered && !mayBeWorkspace {
					const reason = "package.json asks for a range of it that the lock file does not hold"
					entries = append(entries, newRemark(name, risk, reason, ""))
				}
			}
		}
		return entries, err
	}
}
