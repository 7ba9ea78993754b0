package signal

import (
	"testing"

	"diffpress/content/ecosystem"
)

func TestStartingProcesses(t *testing.T) {
	expectSnippets(t, NewCapability, "start other programs", snippets{
		"js": {
			`const cp = require('child_process')`, `import {exec as e} from "node:child_process"`, "await import(`child_process`)",
			"require(\n  /* why */ 'child_process'\n)", `require("child_" + "process")`, `require('\x63hild_process')`,
			`const name = 'child_process'; load(name)`, `process.getBuiltinModule('node:child_process')`,
			`createRequire(import.meta.url)('child_process')`, `Bun.spawn(["true"])`, `require(["child", "process"].join("_"))`,
		},
		"py": {
			"import subprocess", "import os, subprocess as s", "from subprocess import run", "import os\nos.system('true')",
			"import os as o\no.system('true')", "from os import path, system as s", "from os import (\n  path,\n  popen,\n)",
			"from os import *\nsystem('true')", "__import__('os').system('true')", "getattr(os, 'system')('true')",
			"getattr(os, 'sys' + 'tem')('true')", "importlib.import_module('subprocess')", "o = __import__('os')\no.popen('true')",
			"print(f'{os.system(c)}')",
		},
		"rb":   {"system('true')", "system 'true'", "out = `true`", "%x(true)", "IO.popen('true')", "Open3.capture2('true')", "Kernel.exec('true')"},
		"go":   {"import \"os/exec\"", "import (\n\t\"fmt\"\n\tx \"os/exec\"\n)", "func f() { syscall.Exec(a, b, c) }"},
		"rs":   {"use std::process::Command;", "use std::process::{Stdio, Command as C};", "use std::process as p;\nfn f() { p::Command::new(\"true\"); }"},
		"java": {`new ProcessBuilder("true").start();`, `Runtime.getRuntime().exec("true");`, "Runtime r = Runtime.getRuntime();\nr.exec(c);"},
		"c":    {`void f(void) { system("true"); }`},
	}, snippets{
		"js":   {`// require('child_process')`, `/a/.exec(text)`, `const builtins = ["buffer", "child_process"]`, `log("uses child_process")`, `db.exec(sql)`},
		"ts":   {`import type {ChildProcess} from "child_process"`},
		"d.ts": {`import {ChildProcess} from "child_process"`},
		"py":   {"platform.system()", `"""import subprocess"""`, "# os.system('x')", "def system(): pass", "from .tools import subprocess", "x = ['os', 'system']"},
		"rb":   {"def system(x) end", "config.system = 1", "# `true`", "a = { system: 1 }"},
		"go":   {"var s = []string{\"os/exec\"}", "func f() { db.Exec(q) }", "import \"os/exec\"\nvar p, _ = exec.LookPath(\"a\")"},
		"rs":   {"use clap::Command;", "use std::process::exit;", "#[cfg(test)]\nmod tests {\n    use std::process::Command;\n}"},
		"java": {"executor.exec(task);", "Runtime.getRuntime().gc();"},
		"c":    {"int system(const char *);"},
		"md":   {"require('child_process')"},
	})
}

func TestOpeningConnections(t *testing.T) {
	expectSnippets(t, NewCapability, "open network connections", snippets{
		"js": {
			`require('https')`, `import net from 'node:net'`, `fetch(url)`, `globalThis["fe" + "tch"](url)`, `new WebSocket(url)`, `navigator.sendBeacon(u, d)`,
			"const h = require('http'); h.STATUS_CODES; h.request(o)", "const {STATUS_CODES, get} = require('http')",
		},
		"py":   {"import requests", "import urllib.request", "from urllib.request import urlopen as u", "import socket", "http.client.HTTPSConnection(h)", "import socket as s\ns.gethostname()\ns.socket()"},
		"rb":   {"require 'net/http'", "Net::HTTP.get(uri)", "TCPSocket.new(h, 1)"},
		"go":   {"func f() { http.Get(u) }", "import n \"net\"\nfunc f() { n.Dial(a, b) }"},
		"rs":   {"use std::net::TcpStream;", "let r = reqwest::get(u);"},
		"java": {"url.openConnection();", "import java.net.Socket;", "new URL(u).openStream();"},
		"sh":   {"curl -s \"$u\"", "x=\"$(wget -qO- $u)\""},
	}, snippets{
		"js":   {`cache.fetch(key)`, "class A { fetch(key) { return 1 } }", `const {STATUS_CODES} = require('http')`, `if (scheme === 'https') {}`, `map.get(k)`},
		"py":   {"self.requests = 0", "from urllib.request import pathname2url", "from urllib.parse import quote", "import socket\nsocket.gethostname()"},
		"rb":   {"File.open(name)"},
		"go":   {"import \"net/http\"\nvar s = http.StatusOK", "func f() { cache.Get(k) }"},
		"rs":   {"use std::net::IpAddr;"},
		"java": {"import java.net.URI;", "resource.openStream();"},
		"sh":   {"# curl it"},
	})
}

func TestEvaluatingText(t *testing.T) {
	expectSnippets(t, NewCapability, "run text", snippets{
		"js":   {"eval(x)", "(0, eval)(x)", "new Function(x)()", "global['eval'](x)", "const run = eval;", "require('vm').runInThisContext(x)", "new vm.Script(x)"},
		"py":   {"eval(x)", "exec (x)", "builtins.exec(x)", "getattr(__builtins__, 'ex' 'ec')(x)", "run = exec"},
		"rb":   {"eval(x)", "instance_eval x"},
		"java": {"new ScriptEngineManager();"},
	}, snippets{
		"js": {"Function('return this')()", "x instanceof Function", "Function.prototype.call(f)", "a.eval(x)", "x = {eval: 1}", "'eval(x)'"},
		"py": {"model.eval()", "def eval(self): pass", "ast.literal_eval(x)", "cursor.exec(q)", "f(eval=True)"},
		"rb": {"instance_eval do\nend", "class_eval { a }", "instance_eval(&block)"},
	})
}

func TestReadingCredentials(t *testing.T) {
	expectSnippets(t, NewCapability, "credentials", snippets{
		"js":   {"read(home + '/.npmrc')", "join(home, '.ssh', 'id_rsa')", "readFileSync('.env')", "process.env.NPM_TOKEN", "const {GH_TOKEN} = process.env", "JSON.stringify(process.env)"},
		"py":   {"open(expanduser('~/.aws/credentials'))", "os.environ.get('AWS_SECRET_ACCESS_KEY')", "os.getenv(\n  'PYPI_TOKEN')", "json.dumps(dict(os.environ))"},
		"rb":   {"ENV['GEM_HOST_API_KEY']"},
		"go":   {"var t = os.Getenv(\"GITHUB_TOKEN\")"},
		"rs":   {"std::env::var(\"CARGO_REGISTRY_TOKEN\")"},
		"java": {"System.getenv(\"DB_PASSWORD\");"},
		"sh":   {"cat ~/.ssh/id_rsa"},
	}, snippets{
		"js": {"process.env.NODE_ENV", "const END_TOKEN = 1", "warn('check your .npmrc file')", "config.ssh", "ignore = ['.env']", "spawn(a, {env: {...process.env}})", "// ~/.npmrc"},
		"py": {"env = dict(os.environ)", "os.environ['A_TOKEN'] = 'x'", "import provider.aws"},
	})
}

func TestWhatCountsAsNew(t *testing.T) {
	const spawn = "require('child_process')\n"
	expectPairs(t, NewCapability, []pairCase{
		{"the old file had it", pair{old: files{"a.js": spawn}, new: files{"a.js": spawn + "require('execa')\n"}}, ""},
		{"another old file had it", pair{old: files{"a.js": spawn}, new: files{"b.js": "\n" + spawn}}, ""},
		{"only a comment had it", pair{old: files{"a.js": "// " + spawn}, new: files{"a.js": spawn}}, "notice a.js:1"},
		{"only a test had it", pair{old: files{"test/a.js": spawn}, new: files{"a.js": "\n" + spawn}}, "notice a.js:2"},
		{"only setup.py had it", pair{old: files{"setup.py": "import subprocess\n"}, new: files{"a.py": "\nimport subprocess\n"}}, "notice a.py:2"},
		{"a use of an old alias", pair{old: files{"a.py": "import os as o\n\n\n\n\n"}, new: files{"a.py": "import os as o\n\n\n\n\no.system(c)\n"}}, "notice a.py:6"},
		{"a comment's marks are removed", pair{old: files{"a.js": "/*\na()\nb()\nc()\n" + spawn + "d()\ne()\nf()\n*/\n"}, new: files{"a.js": "a()\nb()\nc()\n" + spawn + "d()\ne()\nf()\n"}}, "notice a.js:0"},
		{"a NUL makes the file binary", pair{new: files{"a.js": "/*\x00*/" + spawn}}, "notice a.js:0"},
	})
}

func TestCodeThatThePackageLoads(t *testing.T) {
	const spawn, run = "require('child_process')\n", "import subprocess\n"
	expectPairs(t, NewCapability, []pairCase{
		{"a test", pair{new: files{"test/a.js": spawn}}, ""},
		{"an example", pair{new: files{"examples/a.js": spawn}}, ""},
		{"a test that a test loads", pair{new: files{"test/a.js": spawn, "test/b.js": "require('./a')\n"}}, ""},
		{"a test named in a comment", pair{new: files{"test/a.js": spawn, "index.js": "// require('./test/a')\n"}}, ""},
		{"a required test", pair{new: files{"test/a.js": spawn, "index.js": "require('./test/a')\n"}}, "notice test/a.js:1"},
		{"at two removes", pair{old: files{"index.js": "import './test/b.js'\n", "test/b.js": "require('./a')\n"}, new: files{"test/a.js": spawn}}, "notice test/a.js:1"},
		{"a forked test", pair{new: files{"test/a.js": spawn, "index.js": "fork(join(__dirname, 'test', 'a.js'))\n"}}, "notice test/a.js:1"},
		{"a required picture", pair{new: files{"logo.png": spawn, "index.js": "require('./logo.png')\n"}}, "notice logo.png:1"},
		{"a text that is only read", pair{new: files{"a.txt": spawn, "index.js": "read('./a.txt')\n"}}, ""},
		{"the entry point", pair{ecosystem.NPM, nil, files{"README.md": spawn, "package.json": npm(`"main": "README.md"`)}}, "notice README.md:1"},
		{"a script by its first line", pair{new: files{"tool": "#!/usr/bin/env node\n" + spawn}}, "notice tool:2"},
		{"a Python test", pair{new: files{"demo/tests/a.py": run}}, ""},
		{"an imported Python test", pair{new: files{"demo/tests/a.py": run, "demo/__init__.py": "from .tests import a\n"}}, "notice demo/tests/a.py:1"},
		{"a text that Python runs", pair{old: files{"demo/b.py": "exec(open(join(here, 'a.txt')).read())\n"}, new: files{"demo/a.txt": run}}, "notice demo/a.txt:1"},
		{"a Ruby spec", pair{new: files{"spec/a.rb": "system('true')\n", "lib/b.rb": "require_relative '../spec/a'\n"}}, "notice spec/a.rb:1"},
		{"a Rust test module", pair{new: files{"src/tests.rs": "use std::process::Command;\n", "src/lib.rs": "#[cfg(test)]\nmod tests;\n"}}, ""},
		{"a Rust module called tests", pair{new: files{"src/tests.rs": "use std::process::Command;\n", "src/lib.rs": "mod tests;\n"}}, "notice src/tests.rs:1"},
		{"a Go package called test", pair{ecosystem.Golang, files{"go.mod": plainGoMod}, files{"test/a.go": "import \"os/exec\"\n", "b.go": "import _ \"example.com/demo/test\"\n"}}, "notice test/a.go:1"},
	})
}
