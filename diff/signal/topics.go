package signal

// A topic is one thing that a signal can say. Findings on one topic are grouped,
// and "%s" in its sentence stands for the list of their items.
type topic struct {
	id       string
	level    Level
	sentence string
	plural   string // for several items, where the grammar differs
}

func capability(sentence string) *topic {
	return &topic{id: NewCapability, level: Notice, sentence: sentence}
}

func concealment(id, sentence string) *topic { return &topic{id: id, level: High, sentence: sentence} }

// What the detectors find in code.
var (
	processes   = capability("Code can now start other programs, through %s.")
	network     = capability("Code can now open network connections, through %s.")
	evaluation  = capability("Code can now run text or files as code, through %s.")
	credentials = capability("Code now refers to %s, where credentials are kept.")

	newHosts = &topic{NewHost, Notice,
		"Code names a new host, which it may contact: %s.",
		"Code names new hosts, which it may contact: %s."}

	decodedCode       = concealment(Obfuscation, "Text is decoded and then run (%s), so the source does not show what runs.")
	obfuscatorShape   = concealment(Obfuscation, "New code has the shape that an obfuscator leaves (%s), which keeps it from being read.")
	directionControls = concealment(HiddenText, "Code has new direction controls (%s), which can make a line display in another order than it runs.")
	invisibleText     = concealment(HiddenText, "Code has new invisible characters (%s), so it is not what it appears to be.")
	pushedCode        = concealment(HiddenText, "New code stands after a gap of blanks (%s), past the edge of most screens.")
)

// gains words the capabilities for a script that runs at install.
var gains = map[*topic]string{
	processes: "start other programs", network: "open network connections",
	evaluation: "run text as code", credentials: "find credentials",
}
