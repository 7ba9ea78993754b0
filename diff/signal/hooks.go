package signal

import (
	"path"
	"strings"
	"sync"

	"diffpress/content/pkginfo"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

var (
	newScript = topic{InstallHook, High,
		"A new script runs when the package is installed: %s.", "New scripts run when the package is installed: %s."}
	changedScript = topic{InstallHook, High,
		"A script that runs when the package is installed has changed: %s.", "Scripts that run when the package is installed have changed: %s."}
	newBuildStep = topic{id: InstallHook, level: High,
		sentence: "Installing or building the package now runs its own code: %s."}
	changedHookFile = topic{InstallHook, High,
		"%s runs when the package is installed, and has changed.", "%s run when the package is installed, and have changed."}
	hookGains = topic{id: InstallHook, level: High,
		sentence: "Code that runs when the package is installed or built has a new capability: %s."}
	changedBuildFile = topic{InstallHook, Notice,
		"%s runs when the package is installed or built, and has changed.", "%s run when the package is installed or built, and have changed."}
	plainSetup = topic{id: InstallHook, level: Notice,
		sentence: "Installing from this source archive runs %s."}
	changedBackend = topic{id: InstallHook, level: Notice,
		sentence: "Another back end now builds the package when it is installed from source: %s."}
)

// installCommands maps the names of the install scripts to their text.
func installCommands(entries []pkginfo.Entry) map[string]string {
	commands := map[string]string{}
	for _, script := range pkginfo.InstallScripts(entries) {
		commands[script.Name] = script.Value
	}
	return commands
}

// hookReview gathers the findings on code that runs at install or build.
type hookReview struct {
	*release
	findings []finding
	seen     map[string]bool // files
	finder   func() *role.Finder
}

func (r *release) installHooks() []finding {
	h := &hookReview{release: r, seen: map[string]bool{}, finder: sync.OnceValue(r.findAny)}
	h.scripts()
	h.buildSteps()
	h.setupScript()
	return h.findings
}

func (h *hookReview) add(t topic, item string, at diff.Place) {
	h.findings = append(h.findings, finding{t, item, at})
}

func (h *hookReview) scripts() {
	old := installCommands(h.declared.Old)
	for _, script := range pkginfo.InstallScripts(h.declared.New) {
		item := script.Name + " " + quote(script.Value)
		at := h.declarations.Entry(script)
		switch before := old[script.Name]; {
		case before == "":
			h.add(newScript, item, at)
		case before != script.Value && !h.differInVersion(before, script.Value):
			h.add(changedScript, item, at)
		}
		h.files(script, changedHookFile)
	}
}

func (h *hookReview) buildSteps() {
	had := map[pkginfo.Entry]bool{}
	for _, e := range h.declared.Old {
		had[pkginfo.Entry{Kind: e.Kind, Name: e.Name, Value: e.Value}] = true
		had[pkginfo.Entry{Kind: e.Kind, Name: e.Name, Path: e.Path}] = true
	}
	for _, e := range h.declared.New {
		if e.Kind != pkginfo.Build {
			continue
		}
		at := h.declarations.Entry(e)
		if change := h.changed[e.Value]; change != nil && change.Old == nil && e.Name != pkginfo.ProcMacro {
			at = firstEdit(change)
		}
		isNew := !had[pkginfo.Entry{Kind: e.Kind, Name: e.Name, Value: e.Value}]
		switch {
		case e.Name == pkginfo.Backend:
			if isNew && !h.first && !strings.HasPrefix(e.Value, "setuptools.") {
				h.add(changedBackend, e.Value, at)
			}
		case e.Name == pkginfo.ProcMacro: // its code is the whole crate, and changes with every release
			if !had[pkginfo.Entry{Kind: e.Kind, Name: e.Name, Path: e.Path}] {
				h.add(newBuildStep, "the crate "+strings.TrimPrefix(path.Dir(e.Path)+" ", ". ")+"is a procedural macro", at)
			}
		case isNew:
			h.add(newBuildStep, "the "+e.Name+" "+e.Value, at)
		case e.Name == pkginfo.NativeAddon, e.Name == pkginfo.Extension:
			h.files(e, changedHookFile)
		case e.Name == pkginfo.BackendPath:
			h.backend(e.Value)
		default:
			h.files(e, changedBuildFile)
		}
	}
}

// backend reviews a Python build back end that the package itself holds.
func (h *hookReview) backend(folder string) {
	for _, e := range h.declared.New {
		if module, _, _ := strings.Cut(e.Value, ":"); e.Kind == pkginfo.Build && e.Name == pkginfo.Backend {
			for _, file := range h.declared.Layout.PythonModule(folder, "."+module) {
				h.file(file, changedBuildFile)
			}
		}
	}
}

// runsSetupScript reports whether the new release is a source archive that is installed by its setup.py.
func (r *release) runsSetupScript() bool {
	return r.New.File(pkginfo.SetupScript) != nil && r.Info[diff.New].IsPythonSource()
}

func (h *hookReview) setupScript() {
	const name = pkginfo.SetupScript
	if !h.runsSetupScript() {
		return
	}
	switch change := h.changed[name]; {
	case change == nil || h.Old.File(name) != nil:
		h.file(role.Reference{Path: name, As: token.Python}, changedBuildFile)
	case !h.first:
		h.add(newBuildStep, "the script "+name, firstEdit(change))
	case !h.gains(change, token.Python):
		h.add(plainSetup, name, firstEdit(change))
	}
}
