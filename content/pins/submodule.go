package pins

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"diffpress/content/git"
)

const gitmodules = ".gitmodules"

// readSubmodules joins the file's addresses to the commits, which are in the tree. A commit that has no address
// cannot be fetched, and so installs nothing.
func readSubmodules(s *state, file, text string) (found contents, _ error) {
	settings, err := git.ParseConfig(s.ctx, s.dir, text)
	if err != nil {
		return found, err
	}
	commits, err := git.Gitlinks(s.ctx, s.dir, s.commit)
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		section, isPath := strings.CutSuffix(key, ".path")
		addresses := settings[section+".url"]
		if !isPath || addresses == nil {
			continue
		}
		for _, folder := range settings[key] {
			// Of several addresses, git takes the first or the last, by where it reads the file.
			for _, address := range addresses {
				if commit := commits[strings.TrimSuffix(folder, "/")]; commit != "" {
					pin := Pin{Address: s.absolute(address), Revision: commit, Path: file, slot: "submodule " + folder}
					found.pins = append(found.pins, pin)
				}
			}
		}
	}
	return found, err
}

// absolute resolves an address that starts from the project's own, which counts as a folder.
func (s *state) absolute(address string) string {
	if !strings.HasPrefix(address, "./") && !strings.HasPrefix(address, "../") {
		return address
	}
	base := strings.TrimRight(git.DefaultRemote(s.ctx, s.dir), "/")
	if base == "" || git.IsLocal(base) {
		return address
	}
	separator := "/"
	for step := range strings.SplitSeq(address, "/") {
		switch at := max(strings.LastIndexAny(base, "/:"), 0); step {
		case ".", "":
		case "..":
			separator = cmp.Or(base[at:min(at+1, len(base))], "/")
			base = base[:at]
		default:
			base += separator + step
			separator = "/"
		}
	}
	return base
}
