package token

var (
	slashComment = form{open: "//", kind: Comment}
	starComment  = form{open: "/*", close: "*/", kind: Comment, multiline: true}
	nestedStar   = form{open: "/*", close: "*/", kind: Comment, multiline: true, nests: true}
	hashComment  = form{open: "#", kind: Comment}
	wordComment  = form{open: "#", kind: Comment, afterBlank: true}
	doubleQuoted = form{open: `"`, close: `"`, kind: String, escapes: true}
	singleQuoted = form{open: "'", close: "'", kind: String, escapes: true}
	textBlock    = form{open: `"""`, close: `"""`, kind: String, escapes: true, multiline: true}

	scriptForms = []form{
		{open: "//", kind: Comment, ends: []string{"\u2028", "\u2029"}}, starComment, {open: "/", scan: scanScriptSlash},
		doubleQuoted, singleQuoted, {open: "`", close: "`", kind: String, escapes: true, multiline: true, code: "${"},
		{open: "<!--", scan: scanHTMLComment}, {open: "-->", scan: scanHTMLComment},
	}
	elementForms = append(scriptForms[:len(scriptForms):len(scriptForms)], form{open: "<", scan: scanElement})

	// Compilers and bundlers obey these. Orders to linters and type checkers change nothing that runs.
	scriptOrders = []string{
		"^/// <", "^//=", "^/*@cc_on", "^// @bun", "^// @deno-", "@jsx", "__PURE__", "__NO_SIDE_EFFECTS__", "_INLINE__",
		"@vite-ignore", "@ngInject", "^/* webpack", "^// webpack", "^/*webpack",
	}
	typeScript = Language{Name: "typescript", FreeIndentation: true, orders: scriptOrders}
)

const (
	scriptWords = `async await break case catch class const continue debugger default delete do else export
		extends false finally for from function if import in instanceof let new null of return static super
		switch this throw true try typeof undefined var void while with yield`
	typeWords = scriptWords + ` abstract any as boolean declare enum implements infer interface keyof namespace
		never number private protected public readonly satisfies string type unknown`
	cWords = `auto bool break case char const continue default do double else enum extern false float for goto
		if inline int long register restrict return short signed sizeof static struct switch true typedef
		union unsigned void volatile while NULL`
)

// The languages. PlainText is any other, and of Slashed and Hashed only the comments are known.
var (
	PlainText = define(Language{Name: "text", Rough: true, markup: func(*lexer) {}}, "")
	Slashed   = define(Language{Name: "slashed", Rough: true,
		orders: []string{"^//> ", "swift-tools-version", "@dart", "#{"}}, "",
		form{open: "//", scan: scanSlashedComment}, form{open: "/*", scan: scanSlashedComment},
		form{open: `"`, scan: scanSlashedString}, form{open: "'", scan: scanSlashedString},
		form{open: "<<<", scan: scanDoubt}, form{open: "?>", scan: scanDoubt}, form{open: "`", scan: scanDoubt},
		form{open: "$/", scan: scanDoubt})
	Hashed = define(Language{Name: "hashed", Rough: true, check: checkDirectives,
		orders: []string{"^#include", "^#cmakedefine", "^# line ", "^#line "}}, "", wordComment)
	Make = define(Language{Name: "make", Rough: true, KeepsCR: true, markup: lexMake}, "")

	Prose    = define(Language{Name: "prose", markup: func(*lexer) {}}, "")
	Markdown = define(Language{Name: "markdown", markup: lexMarkdown}, "")
	HTML     = define(Language{Name: "html", markup: lexHTML,
		orders: []string{"^<!--[", "^<!--#", "^<!--<!", "^<!-- ko ", "^<!-- /ko", "{{", "{%", "<%", "<?"}}, "")
	XML = define(Language{Name: "xml", markup: lexXML}, "")

	Python = define(Language{Name: "python", check: checkPython, orders: []string{"cython:", "distutils:"}},
		`False None True and as assert async await break class continue def del elif else except finally for
		from global if import in is lambda nonlocal not or pass raise return try while with yield`,
		hashComment, form{open: `"`, scan: scanPythonString}, form{open: "'", scan: scanPythonString})

	JavaScript = define(Language{Name: "javascript", FreeIndentation: true, orders: scriptOrders},
		scriptWords, elementForms...)

	// Only in TSX can "<" open an element; in TypeScript it may be a cast.
	TypeScript = define(typeScript, typeWords, scriptForms...)
	TSX        = define(typeScript, typeWords, elementForms...)

	JSON = define(Language{Name: "json", FreeIndentation: true, FreeLineBreaks: true},
		"true false null", slashComment, starComment, doubleQuoted)

	Go = define(Language{Name: "go", FreeIndentation: true, check: checkGo,
		orders: []string{"^//go:", "^//line ", "^/*line ", "^//export ", "^//extern ", "^//sys"}},
		`break case chan const continue default defer else fallthrough false for func go goto if import
		interface iota map nil package range return select struct switch true type var`,
		form{open: "//go:", kind: Name}, // an order to the tools, and no comment
		slashComment, starComment, doubleQuoted, singleQuoted,
		form{open: "`", close: "`", kind: String, multiline: true})

	Rust = define(Language{Name: "rust", FreeIndentation: true, FreeLineBreaks: true},
		`as async await break const continue crate dyn else enum extern false fn for if impl in let loop match
		mod move mut pub ref return self Self static struct super trait true type unsafe use where while`,
		slashComment, nestedStar, form{open: `"`, scan: scanRustString}, form{open: "'", scan: scanRustCharacter})

	Ruby = define(Language{Name: "ruby", check: checkCoding, orders: []string{
		"-*-", "frozen_string", "frozen-string", "FROZEN", "Frozen_", "shareable_constant", "warn_indent"}},
		`alias and begin break case class def do else elsif end ensure false for if in module next nil not or
		redo rescue retry return self super then true undef unless until when while yield`,
		append(eachOpener("#\"'`/%?<", scanRuby),
			form{open: "=begin", scan: scanRubyBlockComment}, form{open: "\n__END__", scan: scanRubyData})...)

	Java = define(Language{Name: "java", FreeIndentation: true, FreeLineBreaks: true, check: checkJava,
		orders: []string{"^//DEPS ", "^//JAVA", "^///usr/"}},
		`abstract assert boolean break byte case catch char class continue default do double else enum extends
		false final finally float for if implements import instanceof int interface long native new null
		package private protected public record return short static super switch synchronized this throw
		throws transient true try var void volatile while`,
		slashComment, starComment, textBlock, doubleQuoted, singleQuoted)

	Kotlin = define(Language{Name: "kotlin", FreeIndentation: true},
		`abstract as break by catch class companion const continue data do else enum false finally for fun if
		import in inline interface internal is null object open override package private protected public
		return sealed super suspend this throw true try typealias val var when while`,
		slashComment, nestedStar, form{open: "`", close: "`", kind: Name},
		form{open: `"""`, close: `"""`, kind: String, multiline: true, code: "${", takesQuotes: true},
		form{open: `"`, close: `"`, kind: String, escapes: true, code: "${"}, singleQuoted)

	C = define(Language{Name: "c", FreeIndentation: true, quoteInNumbers: true, strayQuotes: true, check: checkC},
		cWords, form{open: "//", scan: scanCComment}, starComment,
		form{open: `"`, scan: scanRawCString}, doubleQuoted, singleQuoted, form{open: "<", scan: scanHeaderName})

	CPP = define(Language{Name: "cpp", FreeIndentation: true, quoteInNumbers: true, strayQuotes: true, check: checkC},
		cWords+` catch class constexpr delete explicit friend namespace new noexcept nullptr operator override
		private protected public template this throw try typename using virtual`, C.forms...)

	Shell = define(Language{Name: "shell", KeepsCR: true,
		orders: []string{"^#compdef", "^#autoload", "^#SBATCH", "^#PBS", "^#! nix", "^#!nix"}},
		"case do done elif else esac export fi for function if in local return then until while",
		form{open: "#", scan: scanShellComment}, form{open: "<<", scan: scanShellHereDocument},
		form{open: `\`, scan: scanEscape}, form{open: `"`, scan: scanShellString}, form{open: "'", scan: scanShellQuote},
		form{open: "`", close: "`", kind: String, escapes: true, multiline: true}, form{open: "((", scan: scanShellExpansion},
		form{open: "{", scan: scanShellExpansion}, form{open: "[", scan: scanShellExpansion})

	YAML = define(Language{Name: "yaml", markup: lexYAML, orders: []string{"^#cloud-config", "^#@", "{{", "{%", "<%"}},
		"true false null")

	TOML = define(Language{Name: "toml", FreeIndentation: true}, "true false",
		hashComment, form{open: `"""`, close: `"""`, kind: String, escapes: true, multiline: true, takesQuotes: true},
		form{open: "'''", close: "'''", kind: String, multiline: true, takesQuotes: true},
		doubleQuoted, form{open: "'", close: "'", kind: String}, form{open: "=", scan: scanKey})

	CSS = define(Language{Name: "css", FreeIndentation: true, FreeLineBreaks: true},
		"important import media supports keyframes layer",
		form{open: "(", scan: scanBareURL}, form{open: `\`, scan: scanEscape}, starComment, doubleQuoted, singleQuoted)
)

func eachOpener(marks string, scan func(*lexer) bool) (forms []form) {
	for _, mark := range marks {
		forms = append(forms, form{open: string(mark), scan: scan})
	}
	return forms
}
