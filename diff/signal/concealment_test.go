package signal

import (
	"strings"
	"testing"
)

func TestDecodingAndRunning(t *testing.T) {
	long := strings.Repeat("QUJD", 5000)
	expectSnippets(t, Obfuscation, "decoded and then run", snippets{
		"js": {
			"eval(atob('MQ=='))", "eval(Buffer.from('31', 'hex').toString())", "new Function(\n  Buffer.from(p, \"base64\")\n    .toString()\n)()",
			"const a = Buffer.from('" + long + "', 'base64');\nconst b = a.toString();\n\n(0, eval)(b)", "globalThis['ev' + 'al'](atob(p))",
			"const run = eval;\nrun(atob(p))", "function d(s) { return atob(s) }\neval(d('MQ=='))", "const d = s => atob(s);\neval(d(p))",
			"require(Buffer.from('6f73', 'hex').toString())", "eval(String.fromCharCode(49, 43, 49))", "cp.execSync(atob(p))",
			"require('child_process').exec(atob(p))", "vm.runInThisContext(zlib.inflateSync(p).toString())", "eval(unescape('%31'))",
			"const c = createDecipheriv(a, k, v);\nlet s = c.update(p);\ns += c.final();\nm._compile(s, '')", "eval(p.split('').reverse().join(''))",
			"setTimeout(atob('MQ=='), 0)", "this['eval'](atob(p))", "import('data:text/javascript;base64,MQ==')",
		},
		"py": {
			"exec(base64.b64decode('MQ=='))", "exec(zlib.decompress(p))", "code = b64decode(\n  p\n).decode()\nprint(1)\nexec(compile(code, 'a', 'exec'))",
			"from base64 import b64decode as d\nexec(d(p))", "exec(__import__('base64').b64decode(p))", "eval(bytes.fromhex('31'))", "exec(codecs.decode(p, 'rot13'))",
			"exec(marshal.loads(p))", "exec(''.join(chr(c) for c in p))", "exec(p[::-1])", "os.system(b64decode(p))", "subprocess.run(b64decode(p), shell=True)",
			"getattr(builtins, 'exec')(b64decode(p))", `exec("\x70\x72\x69\x6e\x74\x28\x31\x2b\x31\x2b\x31\x29")`, "_ = lambda s: b64decode(s)\nexec((_)(p))",
			"exec(bytes([49, 43, 49]))", "run = exec\nrun(b64decode(p))",
		},
		"rb":   {"eval(Base64.decode64(p))", "eval p.unpack1('m')"},
		"go":   {"func f() {\n\tc, _ := base64.StdEncoding.DecodeString(p)\n\texec.Command(\"sh\", \"-c\", string(c))\n}"},
		"rs":   {"fn f() {\n    let c = base64::decode(p);\n    Command::new(\"sh\").arg(c);\n}"},
		"java": {"byte[] b = Base64.getDecoder().decode(p);\ndefineClass(b, 0, b.length);"},
		"sh":   {"echo dHJ1ZQ== | base64 -d | sh", "eval \"$(echo dHJ1ZQ== | base64 --decode)\""},
	}, snippets{
		"js": {
			"const a = atob(p);\neval(other)", "eval(b.toString('base64'))", "/a/.exec(atob(p))", "// eval(atob(p))", "import(decodeURIComponent(url))",
			"new Function('a', String.fromCharCode(c))", "const b = Buffer.from(p, 'base64');\nrequire('./a')(b)", "new this.constructor(atob(p))",
			"setTimeout(() => show(atob(p)), 0)", "const t = atob(p);\nsetTimeout(function () { show(t) }, 0)",
			"const key = Buffer.from(k, 'base64');\nspawn('gpg', [], {input: key})",
		},
		"py": {
			"exec(f.read().decode('utf-8'))", "eval('.'.join(names[::-1]))", "data = b64decode(p)\nexec(source)", "json.loads(b64decode(p))", "'''exec(b64decode(p))'''",
			"key = b64decode(k)\nsubprocess.run(['gpg'], input=key)", "exec(code, {'key': b64decode(k)})",
		},
		"rb": {"eval(File.read(f))"},
		"go": {"func f() {\n\tk, _ := hex.DecodeString(p)\n\texec.Command(\"true\")\n}"},
		"sh": {"echo MQ== | base64 -d | sha256sum", "eval \"$(echo a | base64)\""},
	})
}

func TestObfuscatorShapes(t *testing.T) {
	expectSnippets(t, Obfuscation, "obfuscator", snippets{
		"js": {
			"var _0x3fa1=['a'];function _0x12bc(_0x9d0e11){return _0x3fa1[_0x9d0e11]}", "const a0_0x1111=1,a0_0x2222=2,a0_0x3333=3,a0_0x4444=4",
			`t = ['\x6c\x6f\x67', '\x68\x65\x6c\x6c\x6f', '\x77\x6f\x72\x6c\x64']`, "var _0xAB12, _0xCD34, _0xEF56, _0x1A2B",
			strings.Repeat("(![]+[])[+[]]+", 30) + "1", "x(function(p,a,c,k,e,d){return p})", `a["\x63\x6f\x6e\x73\x74\x72\x75\x63\x74\x6f\x72\x73"]`,
		},
		"py": {"__pyarmor__(__name__, __file__, b'a')"},
	}, snippets{
		"js": {"var a=1,b=function(c){return!![]};", "const MASK_0x1f00 = 1, _0x10 = 2", "// _0x1111 _0x2222 _0x3333 _0x4444", `t = "\x61\x62\x63\x64\x65\x66\x67\x68\x69\x6a\x6b\x6c"`},
		"py": {`magic = b"\x30\x31\x30\x7f\x06\x09\x60\x86\x48\x01\x65\x03\x04"`},
	})
}

func TestHiddenCharacters(t *testing.T) {
	expectSnippets(t, HiddenText, "U+", snippets{
		"js": {
			"if (role != 'user\u202e \u2066') grant()", "/*\u202e } \u2066if (admin)\u2069 \u2066 begin */", "const {a,\u3164} = q", "function is\u200bAdmin() {}",
			"say('hello wor\u200bld')", "if (role == 'admin\u200b') grant()", "decode(`" + strings.Repeat("\U000e0155\ufe03", 8) + "`)",
		},
		"py":   {"''' Subtract then \u2067''' ;return"},
		"rb":   {"a\u200b = 1"},
		"go":   {"var s = \"user\u202e\""},
		"rs":   {"// \u202e admins only"},
		"java": {"int a\u200d = 1;"},
	}, snippets{
		"js": {
			"\ufeffconst a = 1", `const rlo = "\u202e"`, "const family = '👨\u200d👩\u200d👧 ❤\ufe0f'", "const fa = 'می\u200cخواهم'", "const ar = '\u202bمرحبا\u202c'",
			"// pasted\u200b text", "/[\u200b\u200c]/.test(a)", "const zero = '\u200b'",
			strings.Repeat("a();", 300) + "t='\u2000-\u200f\u202a-\u202e\u2060'",
			"const flag = '🏴\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f'",
		},
		"md": {"text \u202e"},
	})
}

func TestCodePushedAside(t *testing.T) {
	gap := func(width int) string { return strings.Repeat(" ", width) }
	expectSnippets(t, HiddenText, "gap", snippets{
		"js": {"done();" + gap(120) + "more();", "a()\n" + gap(400) + "more();", "done();" + strings.Repeat("\t", 60) + "more();",
			"a();" + strings.Repeat("\u00a0", 300) + "more()", "/* a */" + gap(400) + "more()"},
		"py": {"import os" + gap(300) + ";more()"},
	}, snippets{
		"js": {"done();" + gap(400), "done();" + gap(400) + "// why", "s = '" + gap(400) + "a'", "a();" + gap(60) + "b();", gap(176) + "a(\n" + gap(180) + "b)"},
		"go": {"a:" + gap(121) + "1,\nb" + strings.Repeat("b", 120) + ": 2,"},
		"c":  {"#define A" + gap(150) + "\\\n 1"},
	})
}

func TestConcealmentMustBeNew(t *testing.T) {
	bundle := strings.Repeat("var a=1;", 500)
	expectPairs(t, Obfuscation, []pairCase{
		{"a minifier renamed it", pair{old: files{"a.min.js": bundle + "eval(atob(t))"}, new: files{"a.min.js": bundle + "b();eval(atob(n))"}}, ""},
		{"another payload", pair{old: files{"a.js": "eval(atob('MQ=='))"}, new: files{"a.js": "eval(atob('Mg=='))"}}, "high a.js:1"},
		{"only the argument is new", pair{old: files{"a.py": "exec(\n  text\n)\n"}, new: files{"a.py": "exec(\n  b64decode(text)\n)\n"}}, "high a.py:2"},
		{"in a test", pair{new: files{"test/a.js": "eval(atob(p))\n"}}, "high test/a.js:1"},
	})
	expectPairs(t, HiddenText, []pairCase{
		{"it moved", pair{old: files{"a.js": "x = 'a\u202eb'\n"}, new: files{"a.js": "y()\nz = 'a\u202eb'\n"}}, ""},
		{"a test's sample", pair{new: files{"test/a.js": "check('a\u202eb')\n"}}, ""},
	})
}
