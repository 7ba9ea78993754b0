package signal

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff"
)

var (
	unlikeScript = topic{id: ListingMismatch, level: High,
		sentence: "npm goes by the registry's listing, whose install scripts are not those of package.json: %s."}
	unlikeDependency = topic{id: ListingMismatch, level: High,
		sentence: "npm goes by the registry's listing, whose dependencies are not those of package.json: %s."}
)

// listing compares what npm's registry lists for the new release with the package.json in its
// archive. Publishers write both, and nothing makes them agree. What npm itself adds is no difference.
func (r *release) listing() (findings []finding) {
	if r.New.Facts == nil || r.New.Facts.Listed == nil {
		return nil
	}
	listed := r.New.Facts.Listed
	scripts := map[string]pkginfo.Entry{}
	needed := map[string]pkginfo.Entry{}
	peers := map[string]pkginfo.Entry{}
	for _, e := range r.declared.New {
		switch {
		case e.Path != pkginfo.PackageJSON:
		case e.Kind == pkginfo.Script && slices.Contains(pkginfo.InstallEvents, e.Name):
			scripts[e.Name] = e
		case e.Scope == pkginfo.ForPeer:
			peers[e.Name] = e
		case e.Scope == pkginfo.ForOptional, e.Scope == pkginfo.ForRuntime && needed[e.Name].Name == "":
			needed[e.Name] = e
		}
	}
	compare := func(about topic, listed map[string]string, packed map[string]pkginfo.Entry, same func(a, b string) bool) {
		names := slices.AppendSeq(slices.Collect(maps.Keys(listed)), maps.Keys(packed))
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			value, isListed := listed[name]
			e, isPacked := packed[name]
			item := name + " " + quote(value) + " is only in the listing"
			switch {
			case isListed && isPacked && same(strings.TrimSpace(value), e.Value):
				continue
			case !isListed:
				item = name + " is only in the archive"
			case isPacked:
				item = name + " is listed as " + quote(value) + " and packed as " + quote(e.Value)
			}
			at := diff.Place{Path: pkginfo.PackageJSON}
			if isPacked {
				at = r.declarations.Entry(e)
			}
			findings = append(findings, finding{about, item, at})
		}
	}

	buildsAddon := slices.ContainsFunc(r.declared.New, func(e pkginfo.Entry) bool { return e.Name == pkginfo.NativeAddon })
	switch all := maps.Clone(listed.Scripts); {
	case all != nil: // some mirrors strip them
		maps.DeleteFunc(all, func(name, command string) bool {
			isImplied := name == "install" && command == "node-gyp rebuild" && buildsAddon && scripts[name].Name == ""
			return isImplied || strings.TrimSpace(command) == ""
		})
		compare(unlikeScript, all, scripts, sameScript)
	case listed.HasInstallScript && len(scripts) == 0 && !buildsAddon:
		findings = append(findings, finding{unlikeScript, "only the listing has any", diff.Place{Path: pkginfo.PackageJSON}})
	}
	all := map[string]string{}
	maps.Copy(all, listed.Dependencies)
	maps.Copy(all, listed.OptionalDependencies)
	if len(all)+len(listed.PeerDependencies) > 0 { // a bare listing hides nothing that the report does not show
		compare(unlikeDependency, all, needed, sameRange)
		compare(unlikeDependency, listed.PeerDependencies, peers, sameRange)
	}
	return findings
}

// sameScript allows for npm, which takes the folder of commands off a script as it publishes.
func sameScript(listed, packed string) bool {
	return listed == packed || listed == strings.TrimPrefix(strings.TrimPrefix(packed, "./"), "node_modules/.bin/")
}

// sameRange allows for npm, which writes the address of a repository in full as it publishes.
func sameRange(listed, packed string) bool {
	bare := func(spec string) string {
		spec, revision, _ := strings.Cut(strings.TrimPrefix(spec, "git+"), "#")
		return strings.TrimSuffix(strings.TrimPrefix(spec, "github:"), ".git") + "#" + revision
	}
	return bare(cmp.Or(listed, "*")) == bare(packed)
}
