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
	regexpForm   = form{open: "/", scan: scanRegexp}
	hereDocument = form{open: "<<", scan: scanHereDocument}

	scriptForms = []form{
		{open: "//", scan: scanScriptComment}, {open: "/*", scan: scanScriptBlockComment}, regexpForm, doubleQuoted, singleQuoted,
		{open: "`", close: "`", kind: String, escapes: true, multiline: true, code: "${"},
	}
)

const (
	scriptWords = `async await break case catch class const continue debugger default delete do else export
		extends false finally for from function if import in instanceof let new null of return static super
		switch this throw true try typeof undefined var void while with yield`
	cWords = `auto bool break case char const continue default do double else enum extern false float for goto
		if inline int long register restrict return short signed sizeof static struct switch true typedef
		union unsigned void volatile while NULL`
)

// The languages. PlainText is any other, and of Slashed and Hashed only the comments are known.
var (
	PlainText = define(Language{Name: "text", Rough: true, markup: func(*lexer) {}}, "")
	Slashed   = define(Language{Name: "slashed", Rough: true}, "",
		form{open: "//", kind: Comment, afterBlank: true}, form{open: "/*", scan: scanScriptBlockComment}, doubleQuoted, singleQuoted)
	Hashed   = define(Language{Name: "hashed", Rough: true}, "", wordComment)
	Prose    = define(Language{Name: "prose", markup: func(*lexer) {}}, "")
	Markdown = define(Language{Name: "markdown", markup: lexMarkdown}, "")
	HTML     = define(Language{Name: "html", markup: lexHTML}, "")
	XML      = define(Language{Name: "xml", markup: lexXML}, "")

	Python = define(Language{Name: "python"},
		`False None True and as assert async await break class continue def del elif else except finally for
		from global if import in is lambda nonlocal not or pass raise return try while with yield`,
		form{open: "#", scan: scanPythonComment}, form{open: `"`, scan: scanPythonString}, form{open: "'", scan: scanPythonString})

	JavaScript = define(Language{Name: "javascript", FreeIndentation: true}, scriptWords, scriptForms...)

	TypeScript = define(Language{Name: "typescript", FreeIndentation: true},
		scriptWords+` abstract any as boolean declare enum implements infer interface keyof namespace never
		number private protected public readonly satisfies string type unknown`, scriptForms...)

	JSON = define(Language{Name: "json", FreeIndentation: true, FreeLineBreaks: true},
		"true false null", slashComment, starComment, doubleQuoted)

	Go = define(Language{Name: "go", FreeIndentation: true},
		`break case chan const continue default defer else fallthrough false for func go goto if import
		interface iota map nil package range return select struct switch true type var`,
		form{open: "//go:", kind: Name}, // an order to the tools, and no comment
		slashComment, starComment, doubleQuoted, singleQuoted, form{open: "`", close: "`", kind: String, multiline: true})

	Rust = define(Language{Name: "rust", FreeIndentation: true, FreeLineBreaks: true},
		`as async await break const continue crate dyn else enum extern false fn for if impl in let loop match
		mod move mut pub ref return self Self static struct super trait true type unsafe use where while`,
		slashComment, nestedStar, form{open: `"`, scan: scanRustString}, form{open: "'", scan: scanRustCharacter})

	Ruby = define(Language{Name: "ruby"},
		`alias and begin break case class def do else elsif end ensure false for if in module next nil not or
		redo rescue retry return self super then true undef unless until when while yield`,
		hashComment, hereDocument, regexpForm, form{open: "=begin", scan: scanRubyBlockComment},
		form{open: "%", scan: scanPercentLiteral}, form{open: "\n__END__", scan: scanRubyData},
		form{open: "?'", scan: skipEscaped}, form{open: `?"`, scan: skipEscaped},
		form{open: `"`, close: `"`, kind: String, escapes: true, multiline: true, code: "#{"},
		form{open: "'", scan: scanRubyQuote})

	Java = define(Language{Name: "java", FreeIndentation: true, FreeLineBreaks: true},
		`abstract assert boolean break byte case catch char class continue default do double else enum extends
		false final finally float for if implements import instanceof int interface long native new null
		package private protected public record return short static super switch synchronized this throw
		throws transient true try var void volatile while`,
		form{open: "//", scan: scanJavaComment}, starComment, textBlock, doubleQuoted, singleQuoted)

	Kotlin = define(Language{Name: "kotlin", FreeIndentation: true},
		`abstract as break by catch class companion const continue data do else enum false finally for fun if
		import in inline interface internal is null object open override package private protected public
		return sealed super suspend this throw true try typealias val var when while`,
		slashComment, nestedStar, form{open: `"""`, close: `"""`, kind: String, multiline: true, code: "${", takesQuotes: true},
		form{open: `"`, close: `"`, kind: String, escapes: true, code: "${"}, singleQuoted)

	C = define(Language{Name: "c", quoteInNumbers: true, FreeIndentation: true}, cWords,
		slashComment, starComment, form{open: `"`, scan: scanRawCString}, doubleQuoted, singleQuoted)

	CPP = define(Language{Name: "cpp", quoteInNumbers: true, FreeIndentation: true},
		cWords+` catch class constexpr delete explicit friend namespace new noexcept nullptr operator override
		private protected public template this throw try typename using virtual`, C.forms...)

	Shell = define(Language{Name: "shell"},
		"case do done elif else esac export fi for function if in local return then until while",
		wordComment, hereDocument, form{open: `\`, scan: skipEscaped},
		form{open: `"`, scan: scanShellString}, form{open: "'", scan: scanShellQuote})

	YAML = define(Language{Name: "yaml"}, "true false null",
		wordComment, form{open: "|", scan: scanBlockScalar}, form{open: ">", scan: scanBlockScalar},
		form{open: ":", scan: scanKey},
		form{open: `"`, close: `"`, kind: String, escapes: true, multiline: true, afterBlank: true},
		form{open: "'", close: "'", kind: String, multiline: true, afterBlank: true})

	TOML = define(Language{Name: "toml", FreeIndentation: true}, "true false",
		hashComment, textBlock, form{open: "'''", close: "'''", kind: String, multiline: true},
		doubleQuoted, form{open: "'", close: "'", kind: String}, form{open: "=", scan: scanKey})

	CSS = define(Language{Name: "css", FreeIndentation: true, FreeLineBreaks: true},
		"important import media supports keyframes layer", form{open: "(", scan: scanBareURL}, starComment, doubleQuoted, singleQuoted)
)
