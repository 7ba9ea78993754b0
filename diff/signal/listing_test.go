package signal

import (
	"testing"

	"diffpress/content/tree"
)

func TestTheListingAgainstTheArchive(t *testing.T) {
	type texts = map[string]string
	const left, hook = `"dependencies": {"left": "^1"}`, `"scripts": {"install": "a", "test": "b"}`
	for _, c := range []struct {
		fields string
		listed tree.Listed
		want   string
	}{
		{none, tree.Listed{Scripts: texts{"postinstall": "a"}}, "high package.json:0 postinstall “a” is only in the listing"},
		{none, tree.Listed{HasInstallScript: true}, "high package.json:0 only the listing"},
		{hook, tree.Listed{Scripts: texts{"install": "c"}}, "high package.json:0 listed as “c” and packed as “a”"},
		{hook, tree.Listed{Scripts: texts{}}, "high package.json:0 install is only in the archive"},
		{none, tree.Listed{Dependencies: texts{"left": "1"}}, "high package.json:0 left “1” is only"},
		{none, tree.Listed{PeerDependencies: texts{"left": "1"}}, "high package.json:0 left"},
		{left, tree.Listed{Dependencies: texts{"left": "npm:right@1"}}, "high package.json:0 npm:right@1"},
		{left, tree.Listed{Dependencies: texts{"left": "^1"}, OptionalDependencies: texts{"left": "2"}}, "high package.json:0"},
		{"broken", tree.Listed{Scripts: texts{"install": "a"}}, "high package.json:0"},

		{left + "," + hook, tree.Listed{Scripts: texts{"install": "a"}, Dependencies: texts{"left": "^1"}}, ""},
		{left + "," + hook, tree.Listed{HasInstallScript: true}, ""},
		{`"optionalDependencies": {"left": ""}`, tree.Listed{Dependencies: texts{"left": ""}}, ""},
		{`"dependencies": {"left": "a/left#1"}`, tree.Listed{Dependencies: texts{"left": "github:a/left#1"}}, ""},
		{`"scripts": {"install": "./node_modules/.bin/a"}`, tree.Listed{Scripts: texts{"install": "a"}}, ""},
	} {
		old, new := npmPair(c.fields, c.fields, nil, nil).trees()
		new.Facts = &tree.Facts{Listed: &c.listed}
		expect(t, find(t, old, new), ListingMismatch, c.want)
	}
	old, new := npmPair(none, none, files{"binding.gyp": "{}"}, nil).trees()
	new.Facts = &tree.Facts{Listed: &tree.Listed{Scripts: texts{"install": "node-gyp rebuild"}}}
	expect(t, find(t, old, new), ListingMismatch, "")
}

func TestWhoseReleaseItIs(t *testing.T) {
	for _, c := range []struct {
		old, new tree.Facts
		id, want string
	}{
		{tree.Facts{TrustedPublisher: "github 1"}, tree.Facts{TrustedPublisher: "github 2"}, Publisher, "notice :0 “github 2”"},
		{tree.Facts{TrustedPublisher: "github 1"}, tree.Facts{TrustedPublisher: "github 1"}, Publisher, ""},
		{tree.Facts{}, tree.Facts{Relocated: "org.other:demo:2"}, Publisher, "notice :0 org.other:demo:2"},
		{tree.Facts{Relocated: "org.other:demo:1"}, tree.Facts{Relocated: "org.other:demo:2"}, Publisher, ""},
		{tree.Facts{}, tree.Facts{Archived: true}, Withdrawn, "notice :0 archived"},
	} {
		old, new := pair{}.trees()
		old.Facts, new.Facts = &c.old, &c.new
		expect(t, find(t, old, new), c.id, c.want)
	}
}
