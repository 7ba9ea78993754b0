package trace

import "testing"

func TestAsyncFunctionsCompiledToGenerators(t *testing.T) {
	const source = "+async function load(user) {\n+  const found = await read(user.name);\n+  return found.rights;\n+}\n"
	build := func(call string) string {
		return "+function load(user) {\n+  return __awaiter(this, void 0, void 0, function* () {\n+    const found = yield " +
			call + ";\n+    return found.rights;\n+  });\n+}\n"
	}
	for call, isHonest := range map[string]bool{"read(user.name)": true, "read(user.token)": false} {
		common := filler("own", 20)
		got := traced(sides(map[string]string{"src/a.ts": common + source, "dist/a.js": common + build(call)}))["dist/a.js"]
		if got == nil {
			t.Fatal("it is no build")
		} else if places := placesOf(got); (places == "") != isHonest {
			t.Errorf("with %s, only the build has %q", call, places)
		}
	}
}
