package lockfile

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"diffpress/content/tree"
)

// between compares two sets of files. The registry at usual.example is the configured one.
func between(name string, old, new memory) Changes {
	request := Request{Path: name, OnRegistry: func(_ tree.Package, address string) bool { return hostOf(address) == "usual.example" }}
	read := func(files memory) reading { return must(request.read(name, state{name: name, store: files}, true)) }
	return request.compare(read(old), read(new))
}

func npmLockOf(entries ...string) string {
	return `{"lockfileVersion": 3, "packages": {` + strings.Join(entries, ", ") + `}}`
}

func npmEntryOf(place, version, host, rest string) string {
	name := lastName(place)
	return fmt.Sprintf(`"node_modules/%s": {"version": %q, "resolved": "https://%s/%s/-/%s-%s.tgz"%s}`, place, version, host, name, name, version, rest)
}

func pomOf(name, body string) string {
	return "<project><modelVersion>4.0.0</modelVersion><groupId>g</groupId><artifactId>" + name + "</artifactId><version>1</version>" + body + "</project>"
}

func pomNeeds(name, rest string) string {
	return "<dependencies><dependency><groupId>x</groupId><artifactId>" + name + "</artifactId>" + rest + "</dependency></dependencies>"
}

// Each case replaces one piece of a file. What is wanted must match all of the result.
func TestLevels(t *testing.T) {
	const strong = `, "integrity": "sha512-AA"`
	a := npmEntryOf("a", "1.0.0", "usual.example", strong)
	npm := npmLockOf(`"": {"version": "1.0.0", "workspaces": ["w/*"]}`, a)
	uv := "version = 1\n[[package]]\nname = \"a\"\nversion = \"1.0\"\nsource = { registry = \"https://usual.example/simple\" }\n" +
		`wheels = [{ url = "https://files.example/a-1.0-any.whl", hash = "sha256:aa" }]` + "\n" +
		`sdist = { url = "https://files.example/a-1.0.tar.gz", hash = "sha256:bb" }` + "\n"
	cargo := "version = 4\n[[package]]\nname = \"app\"\nversion = \"1.0.0\"\n[[package]]\nname = \"a\"\nversion = \"1.0.0\"\n" +
		"source = \"sparse+https://usual.example/\"\nchecksum = \"aa\"\n"
	pom := pomOf("app", pomNeeds("a", "<version>1</version>"))
	for _, c := range []struct{ about, name, text, old, new, want string }{
		{"a stronger hash", "package-lock.json", strings.Replace(npm, "sha512", "sha1", 1), "sha1", "sha512", ""},
		{"the project's version", "package-lock.json", npm, `"1.0.0", "work`, `"2.0.0", "work`, ""},
		{"a new workspace", "package-lock.json", npm, a, a + `, "w/b": {}, "node_modules/b": {"link": true, "resolved": "w/b"}`, ""},
		{"a workspace in a package's place", "package-lock.json", npm, a, `"w/a": {}, "node_modules/a": {"link": true, "resolved": "w/a"}`, "high a: it now comes from a local path.*"},
		{"a copy with no hash", "package-lock.json", npm, a, a + "," + npmEntryOf("b/node_modules/a", "1.0.0", "usual.example", ""), "high a 1.0.0: .*no longer pinned"},
		{"a copy from elsewhere", "package-lock.json", npm, a, a + "," + npmEntryOf("b/node_modules/a", "1.0.0", "other.example", strong), "high a 1.0.0: one of its copies .*other.example"},
		{"another port", "package-lock.json", strings.Replace(npm, "usual", "own", 1), "own.example", "own.example:8443", "high a 1.0.0: .*own.example:8443"},
		{"back to the usual registry", "package-lock.json", strings.Replace(npm, "usual", "own", 1), "own.", "usual.", ""},
		{"an upgrade with no hash", "package-lock.json", npm, a, npmEntryOf("a", "1.1.0", "usual.example", ""), "a 1.0.0 -> a 1.1.0\nhigh a 1.1.0: its hash is no longer pinned"},
		{"an upgrade with an unknown field", "package-lock.json", npm, a, npmEntryOf("a", "1.1.0", "usual.example", strong+`, "bin": {}, "x": 1`), "a 1.0.0 -> a 1.1.0\nhigh a 1.1.0: the field “x”.*"},
		{"a need that nothing answers", "package-lock.json", npm, a, npmEntryOf("a", "1.1.0", "usual.example", strong+`, "dependencies": {"b": "*"}`), "a 1.0.0 -> a 1.1.0\nhigh a: it needs “b”.*"},
		{"scripts at the same version", "package-lock.json", npm, strong, strong + `, "hasInstallScript": true`, "high a 1.0.0: .*run scripts"},
		{"another hash at a URL", "package-lock.json", npm, a, `"node_modules/a": {"version": "1.0.0", "resolved": "https://x.example/a.tgz", "integrity": "sha512-BB"}`, "CONFLICT .*"},
		{"a further wheel", "uv.lock", uv, "}]", `}, { url = "https://files.example/a-1.0-win.whl", hash = "sha256:cc" }]`, "notice a 1.0: .*further file"},
		{"a wheel with no hash", "uv.lock", uv, "}]", `}, { url = "https://files.example/a-1.0-win.whl" }]`, "high a 1.0: .*with no hash"},
		{"a wheel from elsewhere", "uv.lock", uv, "}]", `}, { url = "https://x.example/a-1.0-win.whl", hash = "sha256:cc" }]`, "notice .*\nhigh a 1.0: it has a file at x.example.*"},
		{"the last wheel", "uv.lock", uv, "wheels =", "#", "notice a 1.0: .*source is built"},
		{"a member's version", "Cargo.lock", cargo, "app\"\nversion = \"1", "app\"\nversion = \"2", ""},
		{"a crate patched by a folder", "Cargo.lock", cargo, "source = \"sparse+https://usual.example/\"\nchecksum = \"aa\"\n", "", "high a 1.0.0: it now comes from a local path.*"},
		{"a range that stays", "requirements.txt", "a>=1\nb==1\n", "b==1", "b==2", "b 1 -> b 2"},
		{"another range", "requirements.txt", "a>=1\n", "1", "2", "notice a: it is not pinned.*"},
		{"a pin loosened", "requirements.txt", "a==1\n", "==", ">=", "high a: it was pinned.*"},
		{"a commit loosened", "requirements.txt", "a @ git+https://x.example/a@0123456\n", "0123456", "main", "a -> a\nhigh a: it was pinned.*"},
		{"a guard lost", "requirements.txt", "--only-binary :all:\na==1\n", "--only-binary :all:", "", "high requirements.txt: “--only-binary” is gone.*"},
		{"a private index lost", "requirements.txt", "-i https://own.example/\na==1\n", "-i https://own.example/", "", "high a 1: .*with no hash to tie it.*"},
		{"the usual index named", "requirements.txt", "a==1\n", "a==1", "-i https://usual.example/\na==1", ""},
		{"an extra", "requirements.txt", "a==1\n", "a==", "a[more]==", `notice a 1: “\[more\]”.*`},
		{"a classifier", "pom.xml", pom, "</dependency>", "<classifier>native</classifier></dependency>", "high x:a 1: .*classifier.*"},
		{"the usual repository", "pom.xml", pom, "</project>", "<repositories><repository><url>https://usual.example</url></repository></repositories></project>", ""},
		{"a plugin's own setting", "pom.xml", pomOf("app", "<build><plugins><plugin><artifactId>p</artifactId><configuration><skip>true</skip></configuration></plugin></plugins></build>"), "true", "false", ""},
		{"a base image", "Dockerfile", "FROM base:1\nRUN echo a\n", ":1", ":2", "notice Dockerfile: .*"},
		{"a continued install", "Dockerfile", "RUN apt-get install \\\n  curl\n", "curl", "wget", "notice Dockerfile: .*"},
		{"an extension of Maven", "extensions.xml", "<extension>\n<version>1</version>\n</extension>", "1", "2", "notice extensions.xml: .*"},
		{"a tool for tests", "tox.ini", "[testenv]\ndeps =\n  a==1\n", "==1", "==2", "notice tox.ini: .*"},
		{"a setting for tests", "tox.ini", "[tox]\nmin_version = 4.1\n", "4.1", "4.2", ""},
		{"a lock file of early PDM", "pdm.lock", "[[package]]\nname = \"a\"\nversion = \"1\"\n[metadata]\n\"a 1\" = [{file = \"a-1.tar.gz\", hash = \"sha256:aa\"}]\n[root]\nmeta_version = \"0.0.1\"\n", ":aa", ":bb", "CONFLICT .*"},
		{"a greeting", "Dockerfile", "FROM base:1\nRUN echo a\n", "echo a", "echo b", ""},
		{"a build script's own version", "build.gradle.kts", "version = \"1.0\"\n", "1.0", "1.1", ""},
	} {
		changed := strings.Replace(c.text, c.old, c.new, 1)
		got := strings.TrimSpace(describe(between(c.name, memory{c.name: c.text}, memory{c.name: changed}), false))
		if changed == c.text || !regexp.MustCompile("^"+c.want+"$").MatchString(got) {
			t.Errorf("%s: got\n%s\nwant\n%s", c.about, got, c.want)
		}
	}
}

// Each case changes a file beside the lock file, which stays as it is.
func TestFilesThatALockFileDependsOn(t *testing.T) {
	module := pomOf("core", "<parent><groupId>g</groupId><artifactId>app</artifactId><version>1</version></parent>"+pomNeeds("a", "<version>${v}</version>"))
	for _, c := range []struct{ name, text, other, old, new, want string }{
		{"bun.lock", `{"lockfileVersion": 1, "workspaces": {}, "patchedDependencies": {"a@1.0.0": "a.patch"}}`, "a.patch", "one", "two", "high a: .*patch.*"},
		{"requirements.txt", "./a-1.0.tar.gz\n", "a-1.0.tar.gz", "one", "two", "a 1.0 -> a 1.0"},
		{"requirements.txt", "-r more.cfg\n", "more.cfg", "a==1", "a==2", "high requirements.txt: “more.cfg” is not read.*"},
		{"yarn.lock", "a@^1.0.0:\n  version \"1.0.0\"\n", "package.json", `{"dependencies": {"a": "^1.0.0"}}`, `{"dependencies": {"a": "*"}}`, "high a: package.json asks.*"},
		{"package-lock.json", npmLockOf(), "package.json", "{}", `{"dependencies": {"a": "*"}}`, "high a: package.json asks.*"},
		{"pom.xml", strings.Replace(pomOf("app", "<packaging>pom</packaging><properties><v>1</v></properties>"), "4.0.0", "4.1.0", 1),
			"core/pom.xml", module, strings.Replace(module, "${v}", "2", 1), "x:a 1 -> x:a 2"},
	} {
		got := strings.TrimSpace(describe(between(c.name, memory{c.name: c.text, c.other: c.old}, memory{c.name: c.text, c.other: c.new}), false))
		if !regexp.MustCompile("^" + c.want + "$").MatchString(got) {
			t.Errorf("%s beside %s: got\n%s\nwant\n%s", c.other, c.name, got, c.want)
		}
	}
}

func TestADigestCoversTheOldEntryAndTheNew(t *testing.T) {
	seen := map[string]bool{}
	for _, change := range [][2]string{{"a==1", "a>=1"}, {"a==1", "a>=0"}, {"a==2", "a>=1"}} {
		digest := func(rest string) string {
			return between("requirements.txt", memory{"requirements.txt": change[0] + rest}, memory{"requirements.txt": rest + "\n" + change[1]}).Unchecked[0].Digest
		}
		if seen[digest("")] || digest("") != digest("\nb==1") {
			t.Errorf("%v: its digest is another change's, or depends on other entries", change)
		}
		seen[digest("")] = true
	}
}

func TestManyChangesOfOneKindAreListedOnce(t *testing.T) {
	var text string
	for i := range mostAlike + 1 {
		text += fmt.Sprintf("p%d==1\n", i)
	}
	got := describe(between("requirements.txt", memory{"requirements.txt": text}, memory{"requirements.txt": "-i https://x.example/\n" + text}), false)
	if !regexp.MustCompile(`^high requirements.txt: for each of “p0”, .* and 6 more: .*x.example\n$`).MatchString(got) {
		t.Errorf("got %s", got)
	}
}

func TestAHashIsHeldAcrossLockFiles(t *testing.T) {
	lock := func(version, hash string) memory {
		return memory{"package-lock.json": npmLockOf(npmEntryOf("a", version, "usual.example", `, "integrity": "sha512-`+hash+`"`))}
	}
	for hash, conflicts := range map[string]int{"BB": 0, "CC": 1} {
		first := between("package-lock.json", lock("2.0.0", "BB"), lock("3.0.0", "DD"))
		second := between("package-lock.json", lock("1.0.0", "AA"), lock("2.0.0", hash))
		FindConflictsAcross([]*Changes{&first, &second})
		if len(second.Conflicts) != conflicts || len(second.Upgrades) != 1-conflicts {
			t.Errorf("with %s: got %s", hash, describe(second, true))
		}
	}
}

// mavenProject has modules that each use one of the versions which their parent manages through properties.
func mavenProject(modules, managed int, first string) memory {
	files := memory{}
	var list, properties, versions strings.Builder
	for i := range managed {
		fmt.Fprintf(&properties, "<v%d>%s</v%d>", i, map[bool]string{true: first, false: "1"}[i == 0], i)
		fmt.Fprintf(&versions, "<dependency><groupId>x</groupId><artifactId>a%d</artifactId><version>${v%d}</version></dependency>", i, i)
	}
	for i := range modules {
		fmt.Fprintf(&list, "<module>m%d</module>", i)
		files[fmt.Sprintf("m%d/pom.xml", i)] = pomOf(fmt.Sprint("m", i),
			"<parent><groupId>g</groupId><artifactId>app</artifactId><version>1</version></parent>"+pomNeeds(fmt.Sprint("a", i%managed), ""))
	}
	files["pom.xml"] = pomOf("app", fmt.Sprintf("<modules>%s</modules><properties>%s</properties>"+
		"<dependencyManagement><dependencies>%s</dependencies></dependencyManagement>", &list, &properties, &versions))
	return files
}

func TestTheLargestMavenProjectIsRead(t *testing.T) {
	changes := between("pom.xml", mavenProject(mostModules, 1000, "1"), mavenProject(mostModules, 1000, "2"))
	if got := describe(changes, true); got != "x:a0 1 -> x:a0 2 (direct runtime)\n" {
		t.Errorf("got %s", got)
	}
}

func BenchmarkMavenProject(b *testing.B) {
	for _, modules := range []int{200, 2000} {
		files := mavenProject(modules, modules/2, "1")
		b.Run(fmt.Sprint(modules), func(b *testing.B) {
			for b.Loop() {
				between("pom.xml", files, files)
			}
		})
	}
}
