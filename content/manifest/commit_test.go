package manifest

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"diffpress/content/git"
)

func TestCommits(t *testing.T) {
	at := func(address, revision string) Commit {
		if git.IsLocal(address) {
			address = filepath.FromSlash(address)
		}
		return Commit{Repository: git.Remote{Address: address}, Revision: revision}
	}
	const all = "https://forge.example/team/all.git"
	part := Commit{Repository: git.Remote{Address: all}, Directory: "packages/demo", Tags: "demo@*"}
	for entry, want := range map[string]Source{
		`package: "git:../widget", from: v1.0, to: topic/next`: Pair{From: at("widget", "v1.0"), To: at("widget", "topic/next")},
		`package: "git:.", from: "HEAD~3", to: ./build`:        Pair{From: at("site", "HEAD~3"), To: onDisk("site/build")},
		`package: "git:.", from: Reviewed, to: Latest`:         Pair{From: at("site", Reviewed), To: at("site", "latest")},
		`from: npm:a@1.0.0, to: "git:@s/a@@s/a@2.0.0"`:         Pair{From: npm("a", "1.0.0"), To: at("site/@s/a", "@s/a@2.0.0")},
		`from: "git:git@forge.example:a/b.git@v1", to: "git:https://me@forge.example/a@x/y"`: Pair{
			From: at("git@forge.example:a/b.git", "v1"), To: at("https://me@forge.example/a", "x/y")},
		`package: "git://forge.example/a", versions: [v1, "a==2"]`:                           Versions{at("git://forge.example/a", ""), []string{"v1", "a==2"}},
		`package: "GIT: forge.example/a", last: 2`:                                           Series{Package: at("https://forge.example/a", ""), Last: 2},
		`package: "git:` + all + `", directory: '.\packages\demo\', tags: "demo@*", last: 1`: Series{Package: part, Last: 1},
	} {
		if got := parse(t, "pairs: [{"+entry+"}]").Entries[0].Source; !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", entry, got, want)
		}
	}
}

func TestMistakesAboutRepositories(t *testing.T) {
	for text, want := range map[string]string{
		`pairs: [{package: "git:", last: 1}]`:                                   "names no repository",
		`pairs: [{package: "git:--upload-pack=x", last: 1}]`:                    "no address or path",
		`pairs: [{package: "git:.", last: 1, tags: demo}]`:                      `exactly one "*"`,
		`pairs: [{package: "git:.", last: 1, directory: ../a}]`:                 "outside the repository",
		`pairs: [{package: "git:.", last: 1, artifact: "*.whl"}]`:               "neither side is in a registry",
		`pairs: [{package: npm:a, last: 1, tags: "v*"}]`:                        "neither side is in git",
		`pairs: [{package: "git:.", from: v1..v2, to: v3}]`:                     "not one version",
		`pairs: [{from: "git:.", to: "git:.@v2"}]`:                              "has no version",
		`pairs: [{package: "git:https://me:s3cret@forge.example/a", lats: 1}]`:  "the entry for git:https://forge.example/a",
		`{mirrors: {forge.example: "https://me:s3cret@a.example/"}, pairs: []}`: "not the start of an address",
	} {
		_, err := Parse("diffpress.yaml", []byte(text), nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestUsualTags(t *testing.T) {
	for tags, want := range map[string]string{
		"v1.2.0 v1.3.0 v1.2 v1.3 v1 other@2.0.0":     "",
		"1.2.3 demo-2.0 demo-2.1 demo-2.1.1 old-1.0": "demo-*",
		"25.0 26.0 26.1":          "*",
		"a@1.0.0 b@1.0.0 b@1.1.0": "b@*",
		"nightly stable":          "",
	} {
		if got := UsualTags(strings.Fields(tags)); got != want {
			t.Errorf("%s: got %q, want %q", tags, got, want)
		}
	}
}

func TestWhichTagsSpellAVersion(t *testing.T) {
	for _, c := range []struct{ pattern, tag, want string }{
		{"", "v1.2.3", "v1.2.3"}, {"", "1.2.3-rc.1", "1.2.3-rc.1"}, {"", "v4", ""}, {"", "v4.2-rc.1", ""}, {"", "a/v1.2.3", ""},
		{"", "1.2.x", ""}, {"v*", "v1.2", "1.2"}, {"v*", "vnext", ""}, {"demo@*", "demo@2.0.0", "2.0.0"},
		{"demo@*", "other@2.0.0", ""}, {"demo-*", "demo-extra-2.0.0", ""}, {"rel/*-final", "rel/3.1-final", "3.1"},
	} {
		if got, spellsOne := (Commit{Tags: c.pattern}).VersionOf(c.tag); got != c.want || spellsOne != (got != "") {
			t.Errorf("%s by %q: got %q, want %q", c.tag, c.pattern, got, c.want)
		}
	}
}
