package signal

import (
	"testing"

	"diffpress/content/ecosystem"
)

func npmPair(oldFields, newFields string, old, new files) pair {
	p := pair{ecosystem.NPM, files{"package.json": npm(oldFields)}, files{"package.json": npm(newFields)}}
	for path, text := range old {
		p.old[path] = text
	}
	for path, text := range new {
		p.new[path] = text
	}
	return p
}

const none = `"private": false`

func TestNPMHooks(t *testing.T) {
	const hook = `"scripts": {"postinstall": "node scripts/setup"}`
	const setup = "scripts/setup.js"
	expectPairs(t, InstallHook, []pairCase{
		{"new", npmPair(none, `"scripts": {"preinstall": "echo hi"}`, nil, nil), "high package.json:2 preinstall “echo hi”"},
		{"changed", npmPair(`"scripts": {"install": "echo a"}`, `"scripts": {"install": "echo b"}`, nil, nil), "high package.json:2 has changed"},
		{"spelt with an escape", npmPair(none, `"scripts": {"post\u0069nstall": "echo"}`, nil, nil), "high package.json:2"},
		{"removed", npmPair(hook, none, nil, nil), ""},
		{"unchanged", npmPair(hook, hook, files{setup: "a()\n"}, files{"index.js": "b()\n"}), ""},
		{"not run for dependents", npmPair(none, `"scripts": {"prepare": "husky", "test": "mocha"}`, nil, nil), ""},
		{"a version argument", npmPair(`"scripts": {"install": "get v3.1.0"}`, `"scripts": {"install": "get v3.2.0"}`, nil, nil), ""},
		{"an address is no version", npmPair(`"scripts": {"install": "get 192.0.2.1"}`, `"scripts": {"install": "get 192.0.2.2"}`, nil, nil), "high package.json:2"},
		{"a script that it calls", npmPair(`"scripts": {"install": "npm run a", "a": "true"}`, `"scripts": {"install": "npm run a", "a": "echo"}`, nil, nil), "high package.json:2"},
		{"the file that it names", npmPair(hook, hook, files{setup: "a()\n"}, files{setup: "a()\nb()\n"}), "high scripts/setup.js:2"},
		{"the file loses a line", npmPair(hook, hook, files{setup: "a()\nb()\n"}, files{setup: "a()\n"}), "high scripts/setup.js:2"},
		{"the file appears", npmPair(hook, hook, nil, files{setup: "a()\n"}), "high scripts/setup.js:1"},
		{"the file's version", npmPair(hook, hook, files{setup: "get('1.0.0')\n"}, files{setup: "get('1.0.1')\n"}), ""},
		{"only its comments", npmPair(hook, hook, files{setup: "// a\nget()\n"}, files{setup: "// b\nget()\n"}), ""},
		{"code after a comment", npmPair(hook, hook, files{setup: "// a\nget()\n"}, files{setup: "// b\nput()\n"}), "high scripts/setup.js:2"},
		{"a comment that ends early", npmPair(hook, hook, files{setup: "/*\n\nput()\n// */\n"}, files{setup: "/*\n*/\nput()\n// */\n"}), "high scripts/setup.js:2"},
		{"a file that it loads", npmPair(hook, hook, files{setup: "require('../a')\n", "a.js": "a()\n"}, files{"a.js": "b()\n"}), "notice a.js:1"},
		{"which gains a capability", npmPair(hook, hook, files{setup: "require('../a')\n", "a.js": "a()\n"}, files{"a.js": "fetch(u)\n"}), "high a.js:1 network"},
		{"in a bundled dependency", npmPair(none, none, nil, files{"node_modules/a/package.json": npm(hook)}), "high node_modules/a/package.json:2"},
		{"in a fixture", npmPair(none, none, nil, files{"test/a/package.json": npm(hook)}), ""},
		{"binding.gyp", npmPair(none, none, nil, files{"binding.gyp": "{}\n"}), "high binding.gyp:1"},
		{"binding.gyp changes", npmPair(none, none, files{"binding.gyp": "{}\n"}, files{"binding.gyp": "{'a': 1}\n"}), "high binding.gyp:1"},
		{"binding.gyp is turned off", npmPair(none, `"gypfile": false`, nil, files{"binding.gyp": "{}\n"}), ""},
		{"binding.gyp below the root", npmPair(none, none, nil, files{"a/binding.gyp": "{}\n"}), ""},
	})
}

func TestBuildHooks(t *testing.T) {
	crate := func(old, new files) pair {
		old["Cargo.toml"] = plainCrate + old["Cargo.toml"]
		return pair{ecosystem.Cargo, old, new}
	}
	sdist := func(old, new files) pair {
		old["PKG-INFO"] = coreHead
		return pair{ecosystem.PyPI, old, new}
	}
	const extension, macro = plainGem + "extensions:\n- ext/extconf.rb\n", "[lib]\nproc-macro = true\n"
	const processors = "META-INF/services/javax.annotation.processing.Processor"
	expectPairs(t, InstallHook, []pairCase{
		{"new build.rs", crate(files{}, files{"build.rs": "fn main() {}\n"}), "high build.rs:1"},
		{"under another name", crate(files{"a.rs": ""}, files{"Cargo.toml": plainCrate + "build = \"a.rs\"\n"}), "high Cargo.toml:3"},
		{"turned off", crate(files{"Cargo.toml": "build = false\n"}, files{"build.rs": "fn main() {}\n"}), ""},
		{"newly spelt out", crate(files{"build.rs": ""}, files{"Cargo.toml": plainCrate + "build = \"build.rs\"\n"}), ""},
		{"changed build.rs", crate(files{"build.rs": "fn main() {}\n"}, files{"build.rs": "fn main() { a() }\n"}), "notice build.rs:1"},
		{"build.rs gains a capability", crate(files{"build.rs": "\n"}, files{"build.rs": "use std::net::TcpStream;\n"}), "high build.rs:1"},
		{"new macro", crate(files{}, files{"Cargo.toml": plainCrate + macro}), "high Cargo.toml:4"},
		{"old macro", crate(files{"Cargo.toml": macro}, files{"src/lib.rs": "fn a() {}\n"}), ""},

		{"changed setup.py", sdist(files{"setup.py": "setup()\n"}, files{"setup.py": "setup(a=1)\n"}), "notice setup.py:1"},
		{"setup.py gains a capability", sdist(files{"setup.py": "setup()\n", "a.py": "import subprocess\n"}, files{"setup.py": "setup()\nimport subprocess\n"}), "high setup.py:2"},
		{"setup.py had the capability", sdist(files{"setup.py": "os.system(a)\n"}, files{"setup.py": "os.system(b)\n"}), "notice setup.py:1"},
		{"setup.py takes over the install", sdist(files{"setup.py": "setup()\n"}, files{"setup.py": "setup(cmdclass={'install': Mine})\n"}), "high setup.py:1"},
		{"new setup.py", sdist(files{}, files{"setup.py": "setup()\n"}), "high setup.py:1"},
		{"an sdist that poses as a wheel", pair{ecosystem.PyPI, files{"PKG-INFO": coreHead}, files{metadata: coreHead, "setup.py": "run()\n"}}, "high setup.py:1"},
		{"setup.py in a wheel", pair{ecosystem.PyPI, files{"demo.dist-info/METADATA": "Name: demo\n"}, files{"setup.py": "import subprocess\n"}}, ""},
		{"a back end of its own", sdist(files{}, files{"pyproject.toml": "[build-system]\nbackend-path = [\"b\"]\n"}), "high pyproject.toml:2"},
		{"a Hatch hook", sdist(files{}, files{"pyproject.toml": "[tool.hatch.build.hooks.custom]\n", "hatch_build.py": "a()\n"}), "high hatch_build.py:1"},

		{"new extension", pair{ecosystem.Gem, files{gemSpec: plainGem}, files{gemSpec: extension, "ext/extconf.rb": "a\n"}}, "high ext/extconf.rb:1"},
		{"changed extension", pair{ecosystem.Gem, files{gemSpec: extension, "ext/extconf.rb": "a\n"}, files{"ext/extconf.rb": "b\n"}}, "high ext/extconf.rb:1"},
		{"an extension's C", pair{ecosystem.Gem, files{gemSpec: extension, "ext/extconf.rb": "a\n"}, files{"ext/a.c": "int a;\n"}}, ""},

		{"annotation processor", pair{ecosystem.Maven, nil, files{processors: "a.B\n"}}, "high " + processors + ":1"},
		{"another service", pair{ecosystem.Maven, nil, files{"META-INF/services/a.Codec": "a.B\n"}}, ""},
	})
}

func TestStartupFiles(t *testing.T) {
	wheel := func(path, text string) pair { return pair{ecosystem.PyPI, nil, files{path: text}} }
	expectPairs(t, StartupFile, []pairCase{
		{"pth", wheel("a.pth", "lib\nimport demo\n"), "high a.pth:2"},
		{"pth with a tab, in purelib", wheel("demo-1.data/purelib/a.pth", "import\tdemo"), "high demo-1.data/purelib/a.pth:1"},
		{"pth that names a folder", wheel("a.pth", "important\n# import a\n"), ""},
		{"pth inside the package", wheel("demo/a.pth", "import demo\n"), ""},
		{"pth as before", pair{ecosystem.PyPI, files{"a.pth": "import a\n"}, files{"a.py": "a()\n"}}, ""},
		{"start", wheel("a.start", "demo:run\n"), "high a.start:1"},
		{"sitecustomize", wheel("sitecustomize.py", "a()\n"), "high sitecustomize.py:1"},
		{"usercustomize as a package", wheel("usercustomize/__init__.py", "a()\n"), "high usercustomize/__init__.py:1"},
		{"sitecustomize inside the package", wheel("demo/sitecustomize.py", "a()\n"), ""},
		{"gem plug-in", pair{ecosystem.Gem, nil, files{"lib/rubygems_plugin.rb": "a\n"}}, "high lib/rubygems_plugin.rb:1"},
		{"gem library", pair{ecosystem.Gem, nil, files{"lib/demo/plugin.rb": "a\n"}}, ""},
	})
}
