package lockfile

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"net/url"
	"strings"
)

func parseYarn(text string, _ state) ([]dependency, error) {
	if strings.Contains("\n"+text, "\n__metadata:") {
		return parseBerry(text)
	}
	return parseClassicYarn(text)
}

// A yarnEntry is a block of Yarn 1's own format.
type yarnEntry struct {
	line   int
	specs  []string // in its header
	needs  []string
	fields map[string]string
}

func parseClassicYarn(text string) ([]dependency, error) {
	var entries []yarnEntry
	for i, line := range strings.Split(text, "\n") {
		content := strings.TrimSpace(line)
		switch indent := len(line) - len(strings.TrimLeft(line, " ")); {
		case content == "" || content[0] == '#':
		case indent == 0 && line[0] != '\t' && strings.HasSuffix(content, ":"):
			specs := splitSpecs(strings.TrimSuffix(content, ":"))
			entries = append(entries, yarnEntry{line: i + 1, specs: specs, fields: map[string]string{}})
		case indent == 0 || indent%2 != 0 || len(entries) == 0 || strings.Count(content, `"`)%2 != 0:
			return nil, failLine(i+1, "this is neither an entry's header nor one of its fields")
		default:
			key, value, _ := strings.Cut(content, " ")
			key, value = strings.Trim(key, `":`), strings.Trim(value, `" `)
			if last := &entries[len(entries)-1]; indent == 2 {
				last.fields[key] = value
			} else {
				last.needs = append(last.needs, key+"@"+value)
			}
		}
	}
	if len(entries) == 0 && !strings.Contains(text, "# yarn lockfile v1") {
		return nil, errors.New("it is empty")
	}
	var dependencies []dependency
	for i, entry := range entries {
		if entry.fields["version"] == "" && i == len(entries)-1 { // the file may be cut off
			return nil, failLine(entry.line, "this entry has no version")
		}
		dependencies = append(dependencies, entry.dependency())
	}
	return dependencies, nil
}

// splitSpecs reads a header: each "name@range" that an entry answers.
func splitSpecs(header string) []string {
	specs := strings.Split(header, ",")
	for i := range specs {
		specs[i] = strings.Trim(specs[i], `" `)
	}
	return specs
}

func (e yarnEntry) dependency() dependency {
	name, wanted := splitSpec(e.specs[0])
	for _, spec := range e.specs { // an alias that overrides a plain range stands after it
		_, target := splitSpec(spec)
		alias, is := strings.CutPrefix(target, "npm:")
		if is && strings.IndexAny(alias, "^~<>=*") != 0 && !isVersion(alias) {
			name, wanted = splitSpec(alias)
		}
	}
	d := named(name, e.fields["version"])
	resolved := e.fields["resolved"]
	d.nodes = e.specs
	d.needs = e.needs
	if resolved == "" && strings.ContainsAny(wanted, ":/") {
		d.comesFromAddress(wanted)
	}
	d.resolvedAt(resolved, e.fields["integrity"])
	address, fragment, _ := strings.Cut(resolved, "#")
	// After a repository's address, the fragment is a commit.
	sum, err := hex.DecodeString(fragment)
	if err == nil && len(sum) > 0 && (d.Skip == "" || strings.HasSuffix(address, ".tgz")) {
		d.pin(onlyFile, "sha1-"+base64.StdEncoding.EncodeToString(sum))
	}
	// Yarn writes its own alias of the public registry, which a mirror would not
	// replace. With a hash to go by, the configured registry serves as well.
	if len(d.Pins) > 0 {
		d.Registry = ""
	}
	return d
}

// parseBerry reads the YAML of Yarn 2 and later.
func parseBerry(text string) ([]dependency, error) {
	documents, err := decodeYAML(text)
	if err != nil {
		return nil, err
	}
	if len(documents) > 1 {
		return nil, errors.New("it holds more than one YAML document")
	}
	lock := documents[0]
	var dependencies []dependency
	for key, entry := range lock.entries() {
		if entry.Node == lock.Children[len(lock.Children)-1] { // the file may be cut off in it
			entry.fault = lock.fault
		}
		if key == "__metadata" {
			continue
		}
		specName, _ := splitSpec(key)
		name, reference := splitSpec(entry.required("resolution", specName))
		d := named(name, entry.text("version"))
		d.nodes = splitSpecs(key)
		d.needs = needsUnder(entry, runTimeKeys[:1], berryDescriptor)
		switch protocol, rest, _ := strings.Cut(reference, ":"); {
		case protocol == "workspace":
			dependencies = append(dependencies, newProject(rest, "", d.needs))
			continue
		case protocol == "patch" && isBuiltInPatch(rest):
			continue
		case protocol == "patch": // what it wraps has an entry of its own
			d = newRemark(name, patched, reference)
		case protocol == "npm":
			var bindings string
			d.Version, bindings, _ = strings.Cut(rest, "::")
			parameters, _ := url.ParseQuery(bindings)
			d.resolvedAt(parameters.Get("__archiveUrl"), "")
		default:
			d.comesFromAddress(reference)
		}
		// The checksum is of Yarn's repacked zip. It cannot check a download, but within one
		// cache format it must not change.
		if checksum := entry.text("checksum"); checksum != "" {
			cache := checksum[:max(strings.IndexByte(checksum, '/'), 0)]
			cache = cmp.Or(cache, lock.table("__metadata").text("cacheKey"))
			d.Pins = append(d.Pins, pin{onlyFile, "yarn " + cache, checksum})
		}
		dependencies = append(dependencies, entry.vetted(d))
	}
	return dependencies, *lock.fault
}

// berryDescriptor returns the form that a need has in a header. Before Yarn 4 it leaves out "npm:".
func berryDescriptor(name string, wanted table) string {
	if strings.Contains(wanted.Text, ":") {
		return name + "@" + wanted.Text
	}
	return name + "@npm:" + wanted.Text
}

// isBuiltInPatch reports whether a patch is only one of Yarn's own, as for TypeScript.
func isBuiltInPatch(reference string) bool {
	_, patches, _ := strings.Cut(reference, "#")
	patches, _, _ = strings.Cut(patches, "::")
	patches = strings.TrimPrefix(strings.TrimPrefix(patches, "optional!"), "~")
	return !strings.Contains(patches, "&") && strings.HasPrefix(patches, "builtin<")
}
