package signal

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/meta"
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
	const manifest = "package.json"
	if r.New.Facts == nil || r.New.Facts.Listed == nil {
		return nil
	}
	listed := r.New.Facts.Listed
	scripts := map[string]meta.Entry{}
	needed := map[string]meta.Entry{}
	peers := map[string]meta.Entry{}
	for _, e := range r.declared.New {
		switch {
		case e.Path != manifest:
		case e.Kind == meta.Script && slices.Contains(meta.InstallEvents, e.Name):
			scripts[e.Name] = e
		case e.Scope == meta.ForPeer:
			peers[e.Name] = e
		case e.Scope == meta.ForOptional, e.Scope == meta.ForRuntime && needed[e.Name].Name == "":
			needed[e.Name] = e
		}
	}
	compare := func(about topic, listed map[string]string, packed map[string]meta.Entry, same func(a, b string) bool) {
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
			findings = append(findings, finding{about, item, r.place(manifest, e.Line)})
		}
	}

	buildsAddon := slices.ContainsFunc(r.declared.New, func(e meta.Entry) bool { return e.Name == meta.NativeAddon })
	switch all := maps.Clone(listed.Scripts); {
	case all != nil: // some mirrors strip them
		maps.DeleteFunc(all, func(name, command string) bool {
			isImplied := name == "install" && command == "node-gyp rebuild" && buildsAddon && scripts[name].Name == ""
			return isImplied || strings.TrimSpace(command) == ""
		})
		compare(unlikeScript, all, scripts, sameScript)
	case listed.HasInstallScript && len(scripts) == 0 && !buildsAddon:
		findings = append(findings, finding{unlikeScript, "only the listing has any", diff.Place{Path: manifest}})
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
