package rules

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func never(*effect, setting) bool { return false }

func TestChangedSettings(t *testing.T) {
	for _, c := range []struct{ name, old, new, want string }{
		{".npmrc", "", "registry=https://u:s3cret@b.example/s3cret/", "high changes how packages are fetched, in “registry” (now “b.example”)"},
		{".npmrc", "registry=https://a.example\nfund=false", "; ours\r\nsave-exact=true\r\nregistry = \"https://a.example\"\r\n", ""},
		{".npmrc", "registry=a\nregistry=b", "registry=b\nregistry=a", "high changes how"},
		{".npmrc", "registry=a", "[other]\nregistry=a", "high changes how"},
		{".npmrc", "//a.example/:_authToken=${A}", "//a.example/:_authToken=s3cret", "high changes how"},
		{".npmrc", "", "ignore-scripts=true", ""},
		{".npmrc", "ignore-scripts=true", "", "high no longer has the guard “ignore-scripts”"},
		{".npmrc", "", "package-lock=false", "high turns off the lock file"},
		{".npmrc", "", "strict-ssl=false", "high turns off a guard"},
		{".npmrc", "", "allow-git=none", ""},
		{".npmrc", "", "some-new-option=1", "notice changes “some-new-option”"},
		{".npmrc", "", "a:registry=1\nb:registry=1\nc:registry=1\nd:registry=1\ne:registry=1", "“c:registry” and 2 more"},
		{".yarnrc", "", `registry "https://b.example"`, "(now “b.example”)"},
		{".yarnrc.yml", "nodeLinker: pnp", "nodeLinker: node-modules\nenableScripts: false", ""},
		{".yarnrc.yml", "yarnPath: a.cjs", "yarnPath: b.cjs", "notice"},
		{".yarnrc.yml", "", "npmScopes: {my: {npmRegistryServer: 'https://b.example'}}", "high changes how"},
		{".yarnrc.yml", "", "npmAuthToken: [s3cret", "high changed, and cannot be read"},
		{"pnpm-workspace.yaml", "catalog: {a: 1}", "catalog: {a: 2}", ""},
		{"pnpm-workspace.yaml", "onlyBuiltDependencies: [a, b]", "allowBuilds: {a: true, c: false}", ""},
		{"pnpm-workspace.yaml", "allowBuilds: {a: false}", "allowBuilds: {a: true}", "high newly lets “a” run install scripts"},
		{"package.json", `{"allowScripts": {"@s/a@1.0.0": true}}`, `{"version": "2", "allowScripts": {"@s/a@1.1.0": true}}`, ""},
		{"package.json", `{}`, `{"trustedDependencies": ["a.js"]}`, "“a.js” run"},
		{"package.json", `{}`, `{"dependenciesMeta": {"a": {"injected": true}, "b": {"built": true}}}`, "lets “b” run"},
		{"pnpm-workspace.yaml", "", "allowBuilds: {'a@https://u:s3cret@b.example/s3cret.tgz': true}", "lets “a@https://b.example” run"},
		{"bunfig.toml", "", "[install]\nregistry = 'https://b.example'", "high"},
		{"pip.conf", "[global]\nextra-index-url =\n  https://a.example", "[global]\nextra-index-url =\n  https://a.example\n  https://u:s3cret@b.example", "high"},
		{"uv.toml", "index = [{url = 'a'}, {url = 'b'}]", "index = [{url = 'b'}, {url = 'a'}]", "high"},
		{"pyproject.toml", "[project]\nversion = '1'", "[project]\nversion = '2'\n[tool.uv.sources]\na = {workspace = true}", ""},
		{"pyproject.toml", "", "[tool.uv.sources]\na = [{index = 'other'}]", "high"},
		{"pyproject.toml", "", "[[tool.poetry.source]]\nurl = 'https://b.example'", "high"},
		{"pdm.toml", "[python]\nuse_venv = true", "[pypi]\nurl = 'https://b.example'", "high changes how packages are fetched, in “pypi.url”"},
		{"poetry.toml", "", "[virtualenvs]\nin-project = true", ""},
		{"poetry.toml", "", "[certificates.own]\ncert = false", "high"},
		{"Pipfile", "[[source]]\nverify_ssl = true", "[[source]]\nverify_ssl = false", "high"},
		{".cargo/config.toml", "", "[alias]\nx = 'run'", ""},
		{".cargo/config.toml", "", "[source.crates-io]\nreplace-with = 'm'", "high"},
		{".bundle/config", "BUNDLE_JOBS: 2", "BUNDLE_MIRROR__ALL: https://b.example", "high"},
		{".mvn/settings.xml", "<settings/>", "<settings><mirrors><mirror><url>b</url></mirror></mirrors></settings>", "high"},
		{".mvn/maven.config", "-T 2", "-s other.xml", "high"},
		{"diffpress.yaml", "", "reviews: notes.yaml", "high changes the rules of this check, in “reviews”"},
		{"diffpress.yaml", "pairs: [{package: a, exclude: [x]}]", "title: T\npairs: [{package: b}, {package: a, exclude: [x]}]", ""},
		{"diffpress.yaml", "pairs: [{package: a}]", "pairs: [{package: a, accept: [{signal: binary}]}]", "high"},
	} {
		var got []string
		for _, kind := range settingsFiles {
			if kind.names[0] == c.name {
				for _, change := range kind.compare(c.name, kind.state([]byte(c.old), nil), kind.state([]byte(c.new), nil), never) {
					got = append(got, string(change.Level)+" "+change.Reason)
				}
			}
		}
		text := strings.Join(got, "\n")
		if len(got) != min(len(c.want), 1) || !strings.Contains(text, c.want) || strings.Contains(text, "s3cret") {
			t.Errorf("%s, from %q to %q: got %q, want %q", c.name, c.old, c.new, got, c.want)
		}
	}
}

func TestADigestFollowsTheSettingsAlone(t *testing.T) {
	npmrc := settingsFiles[1]
	digest := func(old, new string) string {
		return npmrc.compare(".npmrc", npmrc.state([]byte(old), nil), npmrc.state([]byte(new), nil), never)[0].Digest
	}
	first := digest("registry=a", "registry=b\nproxy=p")
	if first != digest("registry=a", "fund=false\nproxy=p\nregistry=b") || first == digest("registry=a", "registry=c\nproxy=p") {
		t.Error("the digest must change with the listed settings, and with nothing else")
	}
}

// project runs a script in a new repository. Its command "base" commits all files, and tags the commit.
func project(t *testing.T, script string) string {
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("needs %s on PATH", program)
		}
	}
	const start = `set -e; mkdir app; cd app; git init -q
		commit() { git add -A; git -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m change; }
		base() { commit; git tag base; }
		`
	shell := exec.Command("sh", "-c", start+script)
	shell.Dir = t.TempDir()
	shell.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + shell.Dir}
	if out, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(shell.Dir, "app")
}

func TestWhichStateIsRead(t *testing.T) {
	const old, new = "echo registry=old > ", "echo registry=new > "
	for name, c := range map[string]struct{ script, until, file, before, listed string }{
		"changed":           {old + ".npmrc; base;" + new + ".npmrc", "", ".npmrc", "old", ".npmrc"},
		"added":             {"base;" + new + ".npmrc; commit", "", ".npmrc", "", ".npmrc"},
		"deleted":           {old + ".npmrc; base; rm .npmrc", "", ".npmrc", "old", ".npmrc"},
		"untracked":         {"base;" + new + ".npmrc", "", ".npmrc", "new", ""},
		"in capitals":       {"base;" + new + ".NPMRC; commit", "", ".NPMRC", "", ".NPMRC"},
		"behind a link":     {old + "rc; ln -s rc .npmrc; base;" + new + "rc", "", ".npmrc", "old", ".npmrc"},
		"a link, own file":  {"ln -s ../rc .npmrc; base;" + new + "../rc", "", ".npmrc", "new", ""},
		"a new link away":   {"base; echo s3cret > ../rc; ln -s ../rc .npmrc; commit", "", ".npmrc", "", ".npmrc"},
		"a linked folder":   {"mkdir c; echo 'paths = [1]' > c/config; base; ln -s c .cargo; commit", "", ".cargo/config", "", ".cargo/config"},
		"through a link":    {old + ".npmrc; base;" + new + ".npmrc; ln -s app ../way", "", "../way/.npmrc", "old", ".npmrc"},
		"a project is gone": {"mkdir web;" + old + "web/.npmrc; base; rm -r web; commit", "", "web/.npmrc", "old", ""},
		"no lock to lose":   {"base; echo package-lock=false > .npmrc; commit", "", ".npmrc", "", ""},
		"a lock to lose":    {"touch package-lock.json; base; echo package-lock=false > .npmrc; commit", "", ".npmrc", "", ".npmrc"},
		"trust moves":       {`echo '{"trustedDependencies": ["a"]}' > package.json; base; echo 'allowBuilds: {a: true}' > pnpm-workspace.yaml; commit`, "", ".npmrc", "", ""},
		"until a revision":  {old + ".npmrc; base;" + new + ".npmrc; commit; git tag head; git checkout -q base", "head", ".npmrc", "old", ".npmrc"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := project(t, c.script)
			rules, err := Open(t.Context(), "base...", c.until, dir)
			if err != nil {
				t.Fatal(err)
			}
			before, _ := rules.Before(filepath.Join(dir, c.file))
			listed := ""
			for _, change := range rules.Changes(true, nil, dir) {
				listed += change.Package.Name
				if strings.Contains(change.Reason, "s3cret") {
					t.Errorf("a file outside the repository is quoted: %s", change.Reason)
				}
			}
			if got := strings.TrimPrefix(strings.TrimSpace(string(before)), "registry="); got != c.before || listed != c.listed {
				t.Errorf("read %q and listed %q, want %q and %q", got, listed, c.before, c.listed)
			}
		})
	}
}

func TestOnlyTheSettingsOfAProjectAreListed(t *testing.T) {
	dir := project(t, "base; mkdir -p a/b/c d; for f in . a a/b/c d; do echo registry=new > $f/.npmrc; done; commit")
	rules, _ := Open(t.Context(), "base", "", dir)
	for below, want := range map[bool]string{false: ".npmrc a/.npmrc", true: ".npmrc a/.npmrc a/b/c/.npmrc"} {
		var names []string
		for _, change := range rules.Changes(below, nil, filepath.Join(dir, "a/b")) {
			names = append(names, change.Package.Name)
		}
		if strings.Join(names, " ") != want {
			t.Errorf("below: %v: got %q", below, names)
		}
	}
	if none, err := Open(t.Context(), "./copy", "", dir); none != nil || err != nil {
		t.Errorf("a path gives %v and %v", none, err)
	}
}
