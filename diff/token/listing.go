package token

// Listing is the language of diffpress's own views of binaries. It has no comments, and no layout to fold.
var Listing = define(Language{Name: "listing"},
	`class field method extends implements throws public private protected static final abstract synchronized native
	catch goto new athrow return invokevirtual invokespecial invokestatic invokeinterface invokedynamic
	format needs rpath runpath interpreter import export section string tables unused msgctxt msgid msgid_plural msgstr`,
	doubleQuoted)
