package lockfile

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"net/url"
	"strings"
)

const patched = "the project applies a patch of its own to it"

func parseYarn(text string, _ state) ([]dependency, error) {
	if strings.Contains("\n"+text, "\n__metadata:") {
		return parseBerry(text)
	}
	return parseClassicYarn(text)
}

// A yarnEntry is a block of Yarn 1's own format.
type yarnEntry struct {
	line   int
	spec   string // the first of those in its header
	fields map[string]string
}

func parseClassicYarn(text string) ([]dependency, error) {
	var entries []yarnEntry
	for i, line := range strings.Split(text, "\n") {
		content := strings.TrimSpace(line)
		switch indent := len(line) - len(strings.TrimLeft(line, " ")); {
		case content == "" || content[0] == '#':
		case indent == 0 && line[0] != '\t' && strings.HasSuffix(content, ":"):
			spec, _, _ := strings.Cut(strings.TrimSuffix(content, ":"), ",")
			entries = append(entries, yarnEntry{i + 1, strings.Trim(spec, `"`), map[string]string{}})
		case indent == 0 || indent%2 != 0 || len(entries) == 0 || strings.Count(content, `"`)%2 != 0:
			return nil, failLine(i+1, "this is neither an entry's header nor one of its fields")
		case indent == 2:
			key, value, _ := strings.Cut(content, " ")
			entries[len(entries)-1].fields[strings.Trim(key, `":`)] = strings.Trim(value, `" `)
		}
	}
	if len(entries) == 0 && !strings.Contains(text, "# yarn lockfile v1") {
		return nil, errors.New("it is empty")
	}
	var dependencies []dependency
	for _, entry := range entries {
		if entry.fields["version"] == "" {
			return nil, failLine(entry.line, "this entry has no version")
		}
		dependencies = append(dependencies, entry.dependency())
	}
	return dependencies, nil
}

func (e yarnEntry) dependency() dependency {
	name, wanted := splitSpec(e.spec)
	if alias, is := strings.CutPrefix(wanted, "npm:"); is {
		name, wanted = splitSpec(alias)
	}
	d, resolved := named(name, e.fields["version"]), e.fields["resolved"]
	if resolved == "" && strings.ContainsAny(wanted, ":/") {
		d.comesFromAddress(wanted)
	}
	d.resolvedAt(resolved, e.fields["integrity"])
	address, fragment, _ := strings.Cut(resolved, "#")
	// After a repository's address, the fragment is a commit.
	if sum, err := hex.DecodeString(fragment); err == nil && len(sum) > 0 && (d.Skip == "" || strings.HasSuffix(address, ".tgz")) {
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
	for key, entry := range lock.tables() {
		if key == "__metadata" {
			continue
		}
		specName, _ := splitSpec(key)
		name, reference := splitSpec(entry.required("resolution", specName))
		d := named(name, entry.text("version"))
		switch protocol, rest, _ := strings.Cut(reference, ":"); {
		case protocol == "workspace", protocol == "patch" && isBuiltInPatch(rest):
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
		// The checksum is of Yarn's repacked zip. It cannot check a download, but within one cache format it must not change.
		if checksum := entry.text("checksum"); checksum != "" {
			cache := checksum[:max(strings.IndexByte(checksum, '/'), 0)]
			d.Pins = append(d.Pins, pin{onlyFile, "yarn " + cmp.Or(cache, lock.table("__metadata").text("cacheKey")), checksum})
		}
		dependencies = append(dependencies, d)
	}
	return dependencies, *lock.fault
}

// isBuiltInPatch reports whether a patch is only one of Yarn's own, as for TypeScript.
func isBuiltInPatch(reference string) bool {
	_, patches, _ := strings.Cut(reference, "#")
	patches, _, _ = strings.Cut(patches, "::")
	return !strings.Contains(patches, "&") && strings.HasPrefix(strings.TrimPrefix(strings.TrimPrefix(patches, "optional!"), "~"), "builtin<")
}
