package origin

import (
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/ecosystem"
	"diffpress/content/forge"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
)

// A memory is a repository whose every tag and commit has the same files. A content of "-> x" is a link.
type memory struct {
	tags  map[string]string
	files map[string]string
}

var theCommit, testdata = strings.Repeat("c", 40), os.DirFS("testdata")

func (memory) Name() string                       { return "memory" }
func (m memory) Tags() (map[string]string, error) { return m.tags, nil }

func (memory) Resolve(id string) (string, error) { return id, nil }

func (memory) Subjects(_, _, _ string) ([]string, error) { return nil, nil }

func (memory) Added(string) (map[string][]string, error) { return nil, nil }

func (m memory) Commit(id string) (*tree.Commit, error) {
	if id != theCommit && !slices.Contains(slices.Collect(maps.Values(m.tags)), id) {
		return nil, fs.ErrNotExist
	}
	commit := &tree.Commit{ID: id, Blobs: map[string]tree.Blob{}}
	contents := map[string]string{}
	for name, content := range m.files {
		blob := tree.Blob{Mode: tree.Regular}
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			blob.Mode = tree.Symlink
			content = strings.TrimSpace(target)
		} else if content == "submodule\n" {
			blob.Mode = tree.Submodule
		}
		blob.ID = fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
		blob.Size = int64(len(content))
		commit.Blobs[name] = blob
		contents[blob.ID] = content
	}
	commit.Read = func(ids []string) (map[string]string, error) {
		read := map[string]string{}
		for _, id := range ids {
			read[id] = contents[id]
		}
		return read, nil
	}
	return commit, nil
}

func check(pkg string, old, new map[string]string, request Request) *Result {
	eco, name, _ := strings.Cut(pkg, ":")
	release := tree.Release{Package: tree.Package{Ecosystem: ecosystem.ID(eco), Name: name}, Version: "1.1.0"}
	c := diff.Compare(tree.FromMap(tree.Release{Package: release.Package, Version: "1.0.0"}, old), tree.FromMap(release, new))
	isLogic := func(path string) bool { return role.Of(path) == role.Code && role.Runs(c.New.File(path)) != nil }
	return Check(c, ClaimOf(c.Info[diff.New]), request, isLogic)
}

func from(repository memory) Request {
	return Request{Setting: Setting{Repository: "mine"}, Open: func(string, bool) Repository { return repository }}
}

// Each case's comment names a package. Its files lie under old/, new/ and git/, or both of the last two under
// same/FOLDER|PATH, and "want" lists those that are not as in the commit.
func TestCases(t *testing.T) {
	entries, _ := fs.Glob(testdata, "*.txtar")
	if len(entries) == 0 {
		t.Fatal("there are no cases")
	}
	for _, entry := range entries {
		t.Run(entry, func(t *testing.T) {
			data, _ := fs.ReadFile(testdata, entry)
			archive := txtar.Parse(data)
			sides := map[string]map[string]string{"old": {}, "new": {}, "git": {}, "want": {}}
			for _, file := range archive.Files {
				side, name, _ := strings.Cut(file.Name, "/")
				content := strings.ReplaceAll(string(file.Data), "␍", "\r")
				if folder, inside, _ := strings.Cut(name, "|"); side == "same" {
					sides["git"][folder+inside], sides["new"][inside] = content, content
				} else {
					sides[side][name] = content
				}
			}
			pkg, _, _ := strings.Cut(string(archive.Comment), "\n")
			r := check(pkg, sides["old"], sides["new"], from(memory{map[string]string{"v1.1.0": theCommit}, sides["git"]}))
			if got := describe(r); got != sides["want"][""] {
				t.Errorf("got:\n%s", got)
			}
			if r.Same+len(r.Differs)+len(r.Absent) != len(sides["new"]) || len(r.Differences.Changes) != len(r.Differs) {
				t.Errorf("the files do not add up: %+v", r)
			}
		})
	}
}

func describe(r *Result) string {
	lines := []string{fmt.Sprintf("%d same in %q%s", r.Same, r.Directory, r.Error)}
	for _, name := range r.Differs {
		lines = append(lines, strings.TrimSpace("differs "+name+" "+string(r.Explained[name])))
	}
	for _, name := range r.Absent {
		lines = append(lines, strings.TrimSpace("absent "+name+" "+string(r.Explained[name])))
	}
	for _, s := range r.Strays {
		if s.MayBeBuilt {
			continue
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("stray %s:%d %s %s", s.Path, s.Line, s.Setting, map[bool]string{true: "runs"}[s.Runs])))
	}
	return strings.Join(append(lines, r.Notes...), "\n") + "\n"
}

func TestALargeFilesPointer(t *testing.T) {
	pointer := func(content string) string {
		return fmt.Sprintf("version https://git-lfs.example/spec/v1\noid sha256:%x\nsize 3\n", sha256.Sum256([]byte(content)))
	}
	repository := memory{map[string]string{"1.1.0": theCommit}, map[string]string{"a.bin": pointer("\x00aa"), "b.bin": pointer("\x00bb")}}
	r := check("local:demo", nil, map[string]string{"a.bin": "\x00aa", "b.bin": "\x00xx"}, from(repository))
	if r.Same != 1 || !slices.Equal(r.Differs, []string{"b.bin"}) {
		t.Errorf("got %+v", r)
	}
}

func TestWhichCommit(t *testing.T) {
	tagged := strings.Repeat("7", 40)
	for _, c := range []struct {
		head, ref     string
		tags          map[string]string
		commit, words string
	}{
		{theCommit, "", map[string]string{"v1.1.0": theCommit}, theCommit, "the package v1.1.0"},
		{theCommit, "", map[string]string{"v1.1.0": tagged}, theCommit, "is at another commit"},
		{strings.Repeat("0", 40), "", map[string]string{"v1.1.0": tagged}, tagged, "lacks commit 000000000000"},
		{"--upload-pack=x", "", map[string]string{"v1.1.0": tagged}, tagged, "tag v1.1.0"},
		{theCommit, "mine", map[string]string{"mine": tagged}, tagged, "ref mine"},
		{theCommit, "typo", map[string]string{"v1.1.0": tagged}, "", "no ref “typo”"},
		{"", "", map[string]string{"v1.1.01": tagged, "v11.1.0": tagged}, "", "no tag for version"},
	} {
		request := from(memory{tags: c.tags})
		request.Ref = c.ref
		r := check("npm:demo", nil, map[string]string{"package.json": fmt.Sprintf(`{"gitHead": %q}`, c.head)}, request)
		if said := fmt.Sprint(r.FoundBy, " ", r.Tag, r.Notes, r.Error); r.Commit != c.commit || !strings.Contains(said, c.words) {
			t.Errorf("%+v: got %s, %s", c, r.Commit, said)
		}
	}
}

func TestVersionTag(t *testing.T) {
	// The first tag wins.
	for _, c := range []string{
		"npm:demo 1.2.3 v1.2.3 v1.2.30 v11.2.3 other@1.2.3 v1.2.3-rc.1 v0.1.2.3",
		"npm:demo 1.2.3 demo@1.2.3 v1.2.3",
		"npm:@scope/demo 1.2.3 @scope/demo@1.2.3 demo@1.2.3 @other/demo@1.2.3",
		"npm:demo 1.0.1 v.1.0.1 v2.1.0.1",
		"npm:demo 1.0.1 1.0.1-release 1.0.1-beta",
		"npm:demo 1.0.1 v1.0.1 1.0.1-release",
		"npm:h2 1.2.3 h2-1.2.3 1.2.3",
		"cargo:demo_core 1.2.3 demo-core-v1.2.3 v1.2.3",
		"pypi:demo 1.2.3 rel/demo-1.2.3 r1.2.3",
		"pypi:demo 1.2.3 DEMO_1_2_3",
		"pypi:demo 1.2.3 demo==1.2.3 release-1.2.3",
		"pypi:demo 1.0.0rc1 v1.0.0-rc.1 v1.0.0",
		"pypi:demo 1.2.0 v1.2.0 v1.2",
		"maven:org.demo:demo 1.2.3 demo-parent-1.2.3 other-1.2.3",
		"maven:org.demo:demo-core 1.2.3 project-1.2.3 other-1.2.3",
		"gem:demo 1.2.3 gems/folder/v1.2.3 v1.2.3",
	} {
		words := strings.Fields(c)
		eco, name, _ := strings.Cut(words[0], ":")
		tags := map[string]string{}
		for _, tag := range words[2:] {
			tags[tag] = theCommit
		}
		address, _ := forge.Parse("https://forge.example/acme/project")
		claim := Claim{Address: address, Directory: "gems/folder"}
		release := tree.Release{Package: tree.Package{Ecosystem: ecosystem.ID(eco), Name: name}, Version: words[1]}
		if got := versionTag(tags, release, claim); got != words[2] {
			t.Errorf("%s: got %q", c, got)
		}
	}
}

func TestOnlyAKnownForgeIsAskedOnAPackagesWord(t *testing.T) {
	for named, want := range map[string]string{
		"acme/demo":                                     "https://github.com/acme/demo.git",
		"gitlab:acme/group/demo#main":                   "https://gitlab.com/acme/group/demo.git",
		"git+ssh://git@github.com:acme/demo.git":        "https://github.com/acme/demo.git",
		"git@bitbucket.org:acme/demo.git":               "https://bitbucket.org/acme/demo.git",
		"ssh://git@github.com:22/acme/demo.git":         "https://github.com/acme/demo.git",
		"https://github.com:443/acme/demo":              "https://github.com/acme/demo.git",
		"git@github.com:123/demo.git":                   "https://github.com/123/demo.git",
		"https://gitlab.com/a/demo/blob/main/README.md": "https://gitlab.com/a/demo.git",
		"scm:git:git://codeberg.org/acme/demo":          "https://codeberg.org/acme/demo.git",
		"http://me:pw@WWW.GitHub.com/acme/demo/issues":  "https://github.com/acme/demo.git",
		"https://gitlab.com/a/b/demo/-/tree/main/inner": "https://gitlab.com/a/b/demo.git",

		"https://github.com@forge.example/acme/demo": "", "https://github.com.forge.example/acme/demo": "",
		"https://github.com:8443/acme/demo": "", "https://forge.example#@github.com/acme/demo": "",
		"https://github.com/acme/../x": "", "https://github.com/acme/a b": "", "https://github.com/acme": "",
		"file:///srv/demo": "", "/srv/demo": "", "../demo": "", "ext::sh -c x": "", "gist:1234": "", "": "",
	} {
		asked := ""
		r := check("npm:demo", nil, map[string]string{"package.json": fmt.Sprintf(`{"repository": %q}`, named)}, Request{
			Open: func(address string, stranger bool) Repository {
				asked = address
				if !stranger {
					t.Errorf("%s is trusted", named)
				}
				return memory{}
			},
		})
		if asked != want || r.Error == "" {
			t.Errorf("%s: asked %q, want %q (%s)", named, asked, want, r.Error)
		}
	}
}

func TestLinks(t *testing.T) {
	claim := func(eco ecosystem.ID, name, version string, source tree.Source) Claim {
		release := tree.Release{Package: tree.Package{Ecosystem: eco, Name: name}, Version: version, Facts: &tree.Facts{Source: source}}
		return ClaimOf(pkginfo.Of(&tree.Tree{Release: release}))
	}
	module := func(version string) Claim {
		return claim(ecosystem.Golang, "github.com/acme/demo/sub/v2", version, tree.Source{})
	}
	named := func(repository, commit string) Claim {
		return claim(ecosystem.NPM, "demo", "1", tree.Source{Repository: repository, Commit: commit})
	}
	const a, b = "aaaaaaaaaaaa", "bbbbbbbbbbbb"
	for want, got := range map[Links]Links{
		{"https://github.com/acme/demo", "", "https://github.com/acme/demo/compare/sub%2Fv2.0.0...sub%2Fv2.1.0", ""}:                LinksOf(module("v2.0.0"), module("v2.1.0")),
		{"https://gitlab.com/a/b", "https://gitlab.com/a/b/-/commit/" + b, "https://gitlab.com/a/b/-/compare/" + a + "..." + b, ""}: LinksOf(named("gitlab:a/b", a), named("gitlab:a/b", b)),
		{"https://github.com/a/b", "https://github.com/a/b/commit/" + b, "", ""}:                                                    LinksOf(named("other/b", a), named("a/b", b)),
		{"https://forge.example/a/b.git", "", "", ""}:                                                                               LinksOf(Claim{}, named("git+https://forge.example/a/b.git", b)),
		{Repository: "https://forge.example/a/b"}:                                                                                   LinksOf(Claim{}, named("git+ssh://git@forge.example:7999/a/b", b)),
		{}: LinksOf(Claim{}, named("javascript:alert(1)//x.example/", b)),
	} {
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
