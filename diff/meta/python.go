package meta

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
)

// readPython reads a wheel or an sdist. An sdist says the same things in several files, and
// which of them pip believes varies. So each later file adds what the earlier ones left out.
func readPython(r *reading) {
	var distInfo, eggInfo string
	for _, file := range r.tree.Files {
		folder, name := cutLast(file.Path, "/")
		switch depth := strings.Count(folder, "/"); {
		case name == "METADATA" && depth == 0 && strings.HasSuffix(folder, ".dist-info"):
			distInfo = cmp.Or(distInfo, folder)
		case depth <= 1 && strings.HasSuffix(folder, ".egg-info") && (eggInfo == "" || depth == 0):
			eggInfo = folder
		}
	}
	if distInfo != "" {
		readCoreMetadata(r, distInfo+"/METADATA")
		readEntryPoints(r, distInfo+"/entry_points.txt")
		scripts := strings.TrimSuffix(distInfo, "dist-info") + "data/scripts/"
		for _, file := range r.tree.Files {
			if name, found := strings.CutPrefix(file.Path, scripts); found {
				r.add(Entry{Kind: Command, Name: name, Value: "scripts/" + name, Path: file.Path})
			}
		}
		return
	}
	readCoreMetadata(r, "PKG-INFO")
	r.supplement(readPyproject)
	r.supplement(func(r *reading) {
		readRequiresFile(r, eggInfo+"/requires.txt")
		readEntryPoints(r, eggInfo+"/entry_points.txt")
	})
	r.supplement(readSetupFiles)
}

// supplement runs a reader, and keeps only the declarations that are not yet known.
func (r *reading) supplement(read func(*reading)) {
	known, count := map[key]bool{}, len(r.entries)
	for _, e := range r.entries {
		known[e.key()] = true
	}
	read(r)
	added := slices.DeleteFunc(r.entries[count:], func(e Entry) bool { return known[e.key()] && e.Source == "" })
	r.entries = r.entries[:count+len(added)]
}

func cutLast(text, separator string) (before, after string) {
	at := strings.LastIndex(text, separator)
	if at < 0 {
		return "", text
	}
	return text[:at], text[at+len(separator):]
}

func readCoreMetadata(r *reading, path string) {
	// Of the ways to state a licence or a repository, the best that the file uses counts.
	const best, second, last = 0, 1, 2
	var ranked [last + 1][]Entry
	for name, field := range r.parse(path, document.Headers).Fields() {
		offer := func(rank int, kind Kind, name, value string) {
			ranked[rank] = append(ranked[rank], Entry{Kind: kind, Name: name, Value: value, Path: path, Line: field.Line})
		}
		switch value := field.Text; name {
		case "requires-dist":
			r.addRequirement(Entry{Value: value, Path: path, Line: field.Line}, ForRuntime)
		case "requires-python":
			offer(best, Runtime, "python", sortedSpecifiers(value))
		case "license-expression":
			offer(best, License, "", value)
		case "license":
			if value != "UNKNOWN" {
				offer(second, License, "", licenseTitle(value))
			}
		case "classifier":
			if _, name := cutLast(value, " :: "); strings.HasPrefix(value, "License ::") && name != "OSI Approved" {
				offer(last, License, "", name)
			}
		case "home-page":
			offer(last, Repository, "", value)
		case "project-url":
			switch label, address, _ := strings.Cut(value, ","); strings.ToLower(strings.TrimSpace(label)) {
			case "source", "source code", "sources", "repository", "code", "github":
				offer(best, Repository, "", address)
			case "homepage", "home":
				offer(last, Repository, "", address)
			}
		}
	}
	for _, entries := range ranked {
		r.supplement(func(r *reading) { r.add(entries...) })
	}
}

// addRequirement splits e.Value, "name[extras] specifiers ; marker", and spells it in one way,
// so that another version of the packaging tool changes nothing.
func (r *reading) addRequirement(e Entry, scope Scope) {
	text := strings.TrimSpace(e.Value)
	end := strings.IndexAny(text+" ", " \t\n[(<>=!~;@")
	if end == 0 {
		return
	}
	e.Name = ecosystem.PyPI.Normalize(text[:end])
	rest, extras := strings.TrimSpace(text[end:]), ""
	if closing := strings.IndexByte(rest, ']'); strings.HasPrefix(rest, "[") && closing > 0 {
		extras, rest = "["+sortedSpecifiers(rest[1:closing])+"] ", strings.TrimSpace(rest[closing+1:])
	}
	versions, marker, _ := strings.Cut(rest, ";")
	if address, direct := strings.CutPrefix(versions, "@"); direct {
		e.Source = strings.TrimSpace(address)
	}
	e.Value = extras + cmp.Or(e.Source, sortedSpecifiers(versions), "*")
	if marker = plainMarker(marker); marker != "" {
		e.Value += "; " + marker
	}
	// Under "or", a marker can hold without the extra.
	if strings.Contains(marker, `extra == "`) && !orOutsideBrackets(marker) {
		scope = ForOptional
	}
	e.Kind, e.Scope, e.Automatic = Dependency, scope, scope != ForOptional
	r.add(e)
}

func sortedSpecifiers(text string) string {
	parts := strings.Split(strings.Trim(strings.Join(strings.Fields(text), ""), "()"), ",")
	// Lower bounds first, as people write them.
	slices.SortFunc(parts, func(a, b string) int {
		return cmp.Or(strings.Count(b, ">")-strings.Count(a, ">"), cmp.Compare(a, b))
	})
	return strings.Join(parts, ",")
}

func plainMarker(marker string) string {
	spaced := strings.NewReplacer("'", `"`, "==", " == ", "!=", " != ", "<=", " <= ", ">=", " >= ", "<", " < ", ">", " > ").Replace(marker)
	marker = strings.Join(strings.Fields(spaced), " ")
	if !strings.Contains(marker, " or ") {
		marker = strings.NewReplacer("(", "", ")", "").Replace(marker)
	}
	return marker
}

// orOutsideBrackets reports whether some alternative of a marker names no extra.
func orOutsideBrackets(marker string) bool {
	depth, start := 0, 0
	for at, c := range marker {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case depth == 0 && strings.HasPrefix(marker[at:], " or "):
			if !strings.Contains(marker[start:at], "extra") {
				return true
			}
			start = at
		}
	}
	return !strings.Contains(marker[start:], "extra")
}
