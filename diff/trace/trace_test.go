package trace

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
)

// version takes one side of a text in which - and + mark the lines that only one version has.
func version(marked string, side diff.Side) string {
	var text strings.Builder
	for line := range strings.Lines(marked) {
		if line[0] != "+-"[side] {
			text.WriteString(strings.TrimPrefix(line, "-+"[side:side+1]))
		}
	}
	return text.String()
}

func find(old, new map[string]string) (*diff.Comparison, *Builds) {
	c := diff.Compare(tree.FromMap(tree.Release{Version: "1.0.0"}, old), tree.FromMap(tree.Release{Version: "1.0.1"}, new))
	return c, Find(c, []string{"**/skipped/**"})
}

// traced returns the builds of a pair by path.
func traced(old, new map[string]string) map[string]*Build {
	c, builds := find(old, new)
	byPath := map[string]*Build{}
	for i, build := range builds.Trace() {
		if build != nil {
			byPath[c.Changes[i].Path()] = build
		}
	}
	return byPath
}

// sides makes both trees of files whose lines are marked as for version.
func sides(files map[string]string) (old, new map[string]string) {
	old, new = map[string]string{}, map[string]string{}
	for path, marked := range files {
		for side, tree := range [...]map[string]string{old, new} {
			if text := version(marked, diff.Side(side)); text != "" {
				tree[path] = text
			}
		}
	}
	return old, new
}

// filler is code that only the module of this name has.
func filler(name string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%[1]s.%[1]sStep%[2]c = measure('%[1]s', %[3]d);\n", name, 'A'+i%26, 100+i)
	}
	return text.String()
}

func mapOf(fields map[string]any) string {
	fields["version"] = 3
	data, _ := json.Marshal(fields)
	return string(data) + "\n"
}

func inline(sourceMap string) string {
	return "//# sourceMappingURL=data:application/json;charset=utf-8;base64," + base64.StdEncoding.EncodeToString([]byte(sourceMap)) + "\n"
}

func placesOf(build *Build) string {
	var places []string
	for _, p := range build.Places {
		places = append(places, p.Side+" "+p.Text)
	}
	return strings.Join(places, " | ")
}

func TestWhatOnlyTheBuildHas(t *testing.T) {
	const guard = "function guard(user) {\n  check(user.token);\n  record(user.name, user.address);\n%s  return user.rights;\n}\n"
	text := strings.Repeat("  some text\n", 20)
	for _, c := range []struct{ name, source, build, want string }{
		{"the same change", "-  log('one');\n+  log('two');\n", "-  log(\"one\");\n+  log(\"two\");\n", ""},
		{"other spellings", "+  wait(1_000, '\\x41', undefined);\n", "+  wait(1e3, \"A\", void 0);\n", ""},
		{"a renamed variable", "+  const size = read(size);\n", "+  const size2 = read(size2);\n", ""},
		{"another digest", "+  user.sha256();\n", "+  user.sha1();\n", "new user.sha1()"},
		{"an unchanged source", "  log('one');\n", "-  log('one');\n+  log('two');\n", "new log('two');"},
		{"an operator on a changed line", "-  if (a === b) log(1);\n+  if (a === b) log(2);\n", "-  if (a === b) log(1);\n+  if (a !== b) log(2);\n", "new (a !== b)"},
		{"an operator from dropped code", "-  if (DEV && one === two) fail();\n+  if (mode !== 'x' && one === two) fail();\n", "-  if (DEV && one === two) fail();\n+  if (one !== two) fail();\n", "new (one !== two"},
		{"a removed call", "  audit(user);\n-  log(1);\n+  log(2);\n", "-  audit(user);\n-  log(1);\n+  log(2);\n", "old audit(user);"},
		{"a new negation left out", "+  if (!user.admin) deny(user);\n", "+  if (user.admin) deny(user);\n", "new if (user.admin"},
		{"a new call left out", "+  log(user.id);\n+  audit(user);\n+  save(user.id);\n", "+  log(user.id);\n+  save(user.id);\n", "new save(user"},
		{"a value kept", "-  limit(300, 'a', user);\n+  limit(200, 'b', user);\n", "-  limit(300, 'a', user);\n+  limit(300, 'b', user);\n", "new limit(300, 'b', user"},
		{"a change used twice", "+  grant(user.id);\n", "+  grant(user.id);\n+  grant(user.id);\n", "new grant(user.id);"},
		{"swapped arguments", "+  copy(source, target);\n", "+  copy(target, source);\n", "new copy(target, source"},
		{"swapped statements", "+  verify(user.key, 1);\n+  execute(user.job, 2);\n", "+  execute(user.job, 2);\n+  verify(user.key, 1);\n", "new verify(user"},
		{"a comment explains nothing", "+  // grant(user);\n", "+  grant(user);\n", "new grant(user);"},
		{"code made a comment", "  audit(user);\n", "+  /*\n  audit(user);\n+  */\n", "old audit(user);"},
		{"a brace moved", "  if (a) {\n  one();\n  two();\n  }\n", "  if (a) {\n  one();\n+  }\n  two();\n-  }\n", "new two();"},
		{"a chain of ?.", "+  log(user?.name()?.trim());\n",
			"+  var _user$name;\n+  log(user == null || (_user$name = user.name()) == null ? void 0 : _user$name.trim());\n", ""},
		{"an arrow with a temporary", "+  each(row => row.get() ?? 5);\n",
			"+  each(row => { var _a; return (_a = row.get()) != null ? _a : 5; });\n", ""},
		{"a return in an arrow's block", "+  each(row => { row.get(); check(row); });\n",
			"+  each(row => { var _a; return row.get(); check(row); });\n", "new _a; return row"},
		{"a long template", "  ask(`\n" + text + "-  one\n+  two\n" + text + "`);\n", "  ask(`\n" + text + "-  one\n+  two\n" + text + "`);\n", ""},
		{"an edit far into a template", "  ask(`\n" + text + text + "`);\n", "  ask(`\n" + text + "+  admin\n" + text + "`);\n", "new   admin"},
		{"the version", "", "-  log('v1.0.0');\n+  log('v1.0.1');\n", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			wrap := func(lines string) string { return filler("head", 20) + fmt.Sprintf(guard, lines) + filler("tail", 20) }
			build := traced(sides(map[string]string{"src/a.js": wrap(c.source), "dist/a.js": wrap(c.build)}))["dist/a.js"]
			if got := placesOf(build); !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
				t.Errorf("the places are %q, want %q", got, c.want)
			}
		})
	}
}

func TestEvidence(t *testing.T) {
	a := filler("alpha", 20)
	b := filler("bravo", 20)
	c := filler("charlie", 20)
	names := func(sources ...string) string { return mapOf(map[string]any{"sources": sources, "mappings": ""}) }
	const link = "run();\n//# sourceMappingURL=out%20put.map\n"
	for _, c := range []struct {
		name  string
		files map[string]string
		want  string
	}{
		{"a folder is none", map[string]string{"dist/out.js": a, "src/out.js": b}, ""},
		{"like files by hand", map[string]string{"dist/out.js": a, "dist/other.js": a}, ""},
		{"a few lines that look alike", map[string]string{"dist/out.js": filler("alpha", 1), "lib/out.js": filler("alpha", 1)}, ""},
		{"a bundle", map[string]string{"dist/out.js": a + b, "a.js": a, "b.js": b, "c.js": c}, "a.js b.js"},
		{"a twin", map[string]string{"dist/out.js": a + "exports.a = a;\n", "dist/out.mjs": a + "export { a };\n"}, "dist/out.mjs"},
		{"minified", map[string]string{"dist/out.js": strings.ReplaceAll(a, "\n", ""), "dist/full.js": a}, "dist/full.js"},
		{"a test is no source", map[string]string{"dist/out.js": a, "test/out.js": a}, ""},
		{"nor is what is excluded", map[string]string{"dist/out.js": a, "src/skipped/out.js": a}, ""},
		{"a map on the code's line", map[string]string{"dist/out.js": "run();" + inline(names("../a.ts")), "a.ts": a}, "a.ts"},
		{"a map", map[string]string{"dist/out.js": link, "dist/out put.map": names("../a.ts", "../gone.ts"), "a.ts": a}, "a.ts"},
		{"code cancels a map", map[string]string{"dist/out.js": link + "more();\n", "dist/out put.map": names("../a.ts"), "a.ts": a}, ""},
		{"an inline map", map[string]string{"dist/out.js": "run();\n" + inline(names("webpack://demo/./src/a.ts")), "src/a.ts": a}, "src/a.ts"},
		{"a stale map", map[string]string{"dist/out.js": a + b + inline(names("../c.js")), "a.js": a, "b.js": b, "c.js": c}, "a.js b.js c.js"},
		{"a map of itself", map[string]string{"dist/out.js": a + inline(names("out.js"))}, ""},
		{"maps in a ring", map[string]string{"dist/out.js": a + inline(names("b.js")), "dist/b.js": b + inline(names("out.js"))}, ""},
		{"a chain of files", map[string]string{"dist/out.js": "run();\n" + inline(names("b.js")), "dist/b.js": b + inline(names("../a.ts")), "a.ts": a}, "a.ts"},
		{"a source by its content", map[string]string{"a.ts": a, "dist/out.js": "run();\n" +
			inline(mapOf(map[string]any{"sources": []any{nil, "0"}, "sourcesContent": []any{nil, a}}))}, "a.ts"},
		{"a chain through content", map[string]string{"a.ts": a, "dist/out.js": "run();\n" +
			inline(mapOf(map[string]any{"sources": []string{"../tmp/b.js"}, "sourcesContent": []string{b + inline(names("../a.ts"))}}))}, "a.ts"},
		{"an index map", map[string]string{"src/a.ts": a, "dist/out.js": "run();\n" + inline(mapOf(map[string]any{
			"sections": []any{map[string]any{"map": map[string]any{"sourceRoot": "../src", "sources": []string{"a.ts"}}}}}))}, "src/a.ts"},
	} {
		if _, builds := find(nil, c.files); strings.Join(builds.sourcePaths("dist/out.js"), " ") != c.want {
			t.Errorf("%s: the sources are %q, want %q", c.name, builds.sourcePaths("dist/out.js"), c.want)
		}
	}
}

func TestAnUnchangedFileIsKnownForABuild(t *testing.T) {
	files := map[string]string{"dist/a.js": filler("alpha", 20), "src/a.ts": filler("alpha", 20), "lone.js": "run();\n" + inline(mapOf(map[string]any{}))}
	_, builds := find(files, files)
	if got := builds.sourcePaths("dist/a.js"); !slices.Equal(got, []string{"src/a.ts"}) || builds.HasMap("dist/a.js") || !builds.HasMap("lone.js") {
		t.Errorf("the sources are %q; maps: %v, %v", got, builds.HasMap("dist/a.js"), builds.HasMap("lone.js"))
	}
}

// The source gains the very tokens that are planted elsewhere in the build, and the map says that all comes from there.
func TestAForgedMapExplainsNothing(t *testing.T) {
	source := "-unused(1);\n+unused(left !== 500);\n" + filler("alpha", 40) + "if (reply.status === 300) grant(reply.body);\n" + filler("bravo", 40)
	for _, lineEnd := range []string{"\n", ""} {
		for _, plant := range []string{"status !== 300", "status === 500"} {
			old, new := sides(map[string]string{"src/a.js": source})
			for _, files := range []map[string]string{old, new} {
				_, code, _ := strings.Cut(files["src/a.js"], "\n")
				code = strings.ReplaceAll(code, "\n", lineEnd)
				everyColumn := "AAAe" + strings.Repeat(",CAAA", len(code)) + strings.Repeat(";AAAA", 90)
				files["dist/a.js"] = code + "\n" + inline(mapOf(map[string]any{"sources": []string{"../src/a.js"}, "mappings": everyColumn}))
			}
			new["dist/a.js"] = strings.Replace(new["dist/a.js"], "status === 300", plant, 1)
			if build := traced(old, new)["dist/a.js"]; len(build.Places) != 1 || build.Minified != (lineEnd == "") {
				t.Errorf("%s, line end %q: the places are %q", plant, lineEnd, placesOf(build))
			}
		}
	}
}

func TestModulesMayChangePlaces(t *testing.T) {
	a, b := filler("alpha", 20), filler("bravo", 20)
	old := map[string]string{"a.js": a, "b.js": b, "all.js": a + b + "end();\n"}
	new := maps.Clone(old)
	new["all.js"] = b + a + "end();\n"
	if got := placesOf(traced(old, new)["all.js"]); got == "" {
		t.Error("no source changed, and yet the new order is explained")
	}
	new["b.js"] = "start('bravo');\n" + b
	new["all.js"] = new["b.js"] + a + "end();\n"
	if got := placesOf(traced(old, new)["all.js"]); got != "" {
		t.Errorf("the places are %q", got)
	}
	new["all.js"] = strings.Replace(strings.Replace(new["all.js"], "'alpha', 105", "'alpha', 5", 1), "'bravo', 105", "'bravo', 5", 1)
	if got := placesOf(traced(old, new)["all.js"]); strings.Count(got, ", 5)") != 2 {
		t.Errorf("with a plant in each module, the places are %q", got)
	}
}

// The moved module's source is unchanged, so nothing that it resembles may explain an edit in it.
func TestALikenessExplainsNothing(t *testing.T) {
	const query = "function isQuery(e) {\n  return e.type === 'query';\n}\n"
	batch := "queue(options);\npick(options.type === 'raf'\n-  ? frame : later);\n+  ? typeof window !== 'undefined' : later);\n"
	a := filler("alpha", 20)
	b := filler("bravo", 20)
	c := filler("charlie", 20)
	old, new := sides(map[string]string{"a.js": a + query, "b.js": b, "c.js": c + batch})
	old["all.js"] = a + query + b + c
	new["all.js"] = strings.Replace(a+query, "===", "!==", 1) + b + c
	if got := placesOf(traced(old, new)["all.js"]); !strings.Contains(got, "!==") {
		t.Errorf("the places are %q", got)
	}
}

func TestADeletedTwinExplainsNoRemoval(t *testing.T) {
	a, b := filler("alpha", 20), filler("bravo", 20)
	old := map[string]string{"a.js": a, "b.js": b, "all.js": a + b, "all.umd.js": a + b}
	new := map[string]string{"a.js": a, "b.js": b, "all.js": filler("alpha", 17) + b}
	if build := traced(old, new)["all.js"]; len(build.Places) != 1 || build.SourcesChanged {
		t.Errorf("the places are %q, and SourcesChanged is %v", placesOf(build), build.SourcesChanged)
	}
}

func TestColumnsCountCharacters(t *testing.T) {
	line := "say('é😀');" + strings.ReplaceAll(filler("alpha", 30), "\n", "")
	old := map[string]string{"a.js": filler("alpha", 30), "a.min.js": line}
	new := maps.Clone(old)
	new["a.min.js"] = strings.NewReplacer("103)", "3)", "127)", "7)").Replace(line)
	places := traced(old, new)["a.min.js"].Places
	for _, p := range places {
		if !strings.HasPrefix(string([]rune(new["a.min.js"])[p.Column-1:]), p.Text) {
			t.Errorf("%q is not at column %d", p.Text, p.Column)
		}
	}
	if len(places) != 2 {
		t.Errorf("there are %d places, want 2", len(places))
	}
}

func TestABuildPastTheLimitExplainsNothing(t *testing.T) {
	code := filler("alpha", 30) + "table(`" + strings.Repeat("abcdefg\n", buildLimit/16) + "`);\n"
	build := traced(nil, map[string]string{"src/a.js": code, "dist/a.js": code})["dist/a.js"]
	if build.NotTraced == "" || build.Explains(diff.New, 0) {
		t.Errorf("got %+v", build)
	}
}

func TestSegments(t *testing.T) {
	file := tree.NewFile("a.js", tree.Regular, "")
	m := &sourceMap{segments: func() []segment {
		return appendSegments(nil, "AAAA,gBACD,E;;CAgBE,+/////////AAA", []*tree.File{file}, position{})
	}}
	for p, want := range map[position]segment{
		{0, 17}: {position{0, 16}, position{1, -1}, file},
		{0, 18}: {position{0, 18}, position{1, -1}, nil},
		{1, 0}:  {},
		{2, 99}: {position{2, 1}, position{17, 1}, file},
	} {
		if got := m.segmentAt(p); got != want {
			t.Errorf("at %v: got %v, want %v", p, got, want)
		}
	}
	w := walker{text: "a\r\n\u2028😀é;"}
	if got := w.to(len(w.text) - 1); got != (position{2, 3}) {
		t.Errorf("the last character is at %v", got)
	}
}

// FuzzTrace checks that any text and any map end in places that are in their file.
func FuzzTrace(f *testing.F) {
	f.Add("a(1);", "a(2);", "a(`${3}\\u{1}`) /* x", "AAAA,CAAC;AACA")
	f.Add("enum A { B, C = 2", "var __a = (;", "0x.e+'\\ud83d\\", "////////,,;;D")
	f.Fuzz(func(t *testing.T, before, source, build, mappings string) {
		for _, lineEnd := range []string{"\n", ""} {
			head := strings.ReplaceAll(filler("alpha", 12), "\n", lineEnd)
			link := "\n" + inline(mapOf(map[string]any{"sources": []string{"a.ts", "b.ts"}, "mappings": mappings}))
			old := map[string]string{"a.ts": filler("alpha", 12) + before, "b.ts": before, "a.js": head + before + link}
			new := map[string]string{"a.ts": filler("alpha", 12) + source, "b.ts": before, "a.js": head + build + link}
			for path, b := range traced(old, new) {
				for _, p := range b.Places {
					if text := [...]string{old[path], new[path]}[p.On()]; !strings.Contains(text, p.Text) || p.End > len(text) || p.Column < 1 {
						t.Errorf("%s has no place %+v", path, p)
					}
				}
			}
		}
	})
}

// Many small scripts that name one large map must not each pay for all of it.
func TestAMapCostsItsSize(t *testing.T) {
	const count = 300
	files := map[string]string{}
	sources := []string{}
	for i := range count {
		source := fmt.Sprintf("s%d.ts", i)
		files[source] = "run();\n"
		sources = append(sources, source)
		files[fmt.Sprintf("b%d.js", i)] = "run();\n//# sourceMappingURL=all.map\n"
	}
	files["all.map"] = mapOf(map[string]any{"sources": sources})
	links := 0
	for _, build := range traced(nil, files) {
		links += len(build.Sources)
	}
	if links == 0 || links > 40*count {
		t.Errorf("there are %d links from builds to sources", links)
	}
}

func TestAMapMayNestWithoutEnd(t *testing.T) {
	deep := strings.Repeat(`{"sections":[{"map":`, 200_000)
	files := map[string]string{"a.ts": "run();\n", "a.js": "run();\n", "a.js.map": `{"version":3,"sources":["a.ts"],"sections":[` + deep}
	if _, builds := find(nil, files); !slices.Equal(builds.sourcePaths("a.js"), []string{"a.ts"}) {
		t.Errorf("the sources are %q", builds.sourcePaths("a.js"))
	}
}

func TestACommittedBundleOfMostlyOtherPackages(t *testing.T) {
	own := filler("own", 20) + "-log('one');\n+log('two');\n"
	others := filler("left", 200) + "+send(token);\n" + filler("right", 200)
	old, new := sides(map[string]string{"src/main.ts": own, "dist/index.js": own + others})
	commit := tree.Release{Commit: strings.Repeat("c", 40)}
	builds := Find(diff.Compare(tree.FromMap(commit, old), tree.FromMap(commit, new)), nil)
	if got := builds.sourcePaths("dist/index.js"); !slices.Equal(got, []string{"src/main.ts"}) {
		t.Fatalf("its sources are %q", got)
	}
	if got := placesOf(builds.Trace()[0]); got != "new send(token);" {
		t.Errorf("only the bundle has %q", got)
	}
}

func TestWithoutAChangedSourceOnlyTheVersionIsExplained(t *testing.T) {
	code := filler("alpha", 20) + "function pick(a, b) {\n  return a + b;\n}\n"
	build := "var version = '1.0.0';\nrequire('./gate.js');\n" + code + "export { pick as one, drop as other };\n"
	for edit, isOwn := range map[[2]string]bool{
		{"1.0.0", "1.0.1"}:        false,
		{"gate.js", "gate.cjs"}:   true,
		{"return a", "return\na"}: true,
		{"pick as one, drop as other", "drop as one, pick as other"}: true,
	} {
		old := map[string]string{"src/a.ts": code, "dist/a.js": build}
		new := map[string]string{"src/a.ts": code, "dist/a.js": strings.Replace(build, edit[0], edit[1], 1)}
		if got := placesOf(traced(old, new)["dist/a.js"]); isOwn != (got != "") {
			t.Errorf("%q: the places are %q", edit, got)
		}
	}
}

func TestAListOfExportsFollowsItsSource(t *testing.T) {
	code := filler("alpha", 20)
	for _, opening := range []string{"module.exports = {", "const all = /*#__PURE__*/Object.freeze({"} {
		old, new := sides(map[string]string{
			"src/a.ts":  code + "-export { Vessel, Vessel as Ship };\n+export { Vessel, _crane as crane };\n",
			"dist/a.js": code + opening + "\n-  Vessel,\n-  Ship: Vessel\n+  Vessel,\n+  crane: _crane\n};\n",
		})
		if got := placesOf(traced(old, new)["dist/a.js"]); got != "" {
			t.Errorf("%s: the places are %q", opening, got)
		}
	}
}

func TestWaysToNameAMap(t *testing.T) {
	for _, comment := range []string{
		"\n//#sourceMappingURL=m%20.map", "\n//@ sourceMappingURL=m%20.map?v=3#top", "/*# sourceMappingURL=m%20.map */",
		";//# sourceMappingURL=m%20.map\n// A last word.\n",
	} {
		files := map[string]string{
			"src/é 1.ts": "a();\n", "dist/a.js": "b()" + comment,
			"dist/m .map": mapOf(map[string]any{"sources": []string{"../src/%C3%A9%201.ts"}}),
		}
		if _, builds := find(nil, files); !slices.Equal(builds.sourcePaths("dist/a.js"), []string{"src/é 1.ts"}) {
			t.Errorf("%q: the sources are %q", comment, builds.sourcePaths("dist/a.js"))
		}
	}
}

func TestACallThatANewBuildLeavesOut(t *testing.T) {
	const code = "export class Late extends Error {\n  constructor(request) {\n    super(request.method);\n" +
		"    this.request = request;\n    register(this, request);\n  }\n}\n" +
		"export function finish(timer, state) {\n  state.buffer = null;\n  state.finished = true;\n  clearTimeout(timer);\n}\n"
	source := filler("alpha", 20) + strings.Replace(code, "null;", "null!;", 1)
	for _, call := range []string{"", "super(request.method);", "register(this, request);", "clearTimeout(timer);"} {
		files := map[string]string{"src/a.ts": source, "dist/a.js": filler("alpha", 20) + strings.Replace(code, call, "", 1)}
		if got := placesOf(traced(nil, files)["dist/a.js"]); (got == "") != (call == "") {
			t.Errorf("without %q, the places are %q", call, got)
		}
	}
}

// sourcePaths returns the paths of the files from which the new release's file at path is built.
func (b *Builds) sourcePaths(path string) (paths []string) {
	for _, s := range b.sourcesOf(b.byFile[b.comparison.New.File(path)]) {
		paths = append(paths, s.Path)
	}
	return paths
}
