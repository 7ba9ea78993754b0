//go:build unix

package main

import (
	_ "embed"
	"encoding/xml"
	"go/token"
	"regexp"
	"strings"
)

//go:embed griffe_check.py
var griffeCheck string

// A judge is a tool that finds breaking changes in one language. Its script runs in an empty
// folder, with the archives as $1 and $2, and prints what read takes.
type judge struct {
	name, script string
	read         func(output string) []finding
}

// A finding is one of a judge's breaking changes.
type finding struct {
	kind      string // "removed", "parameter" for one that is removed, "changed" for another thing altogether, or "other"
	parameter string
	names     []string // with dots: where it is declared, and then by another route
}

const anyClass = "Any?"

const japicmp, japicmpVersion = "program:com.github.siom79.japicmp:japicmp", "0.23.1"

var judges = map[string]judge{
	"pypi": {"griffe", `unzip -qo "$1" -d a && unzip -qo "$2" -d b && python3 - a b <<'END'` + "\n" + griffeCheck + "END\n", readGriffe},
	"golang": {"apidiff", `export_api() {
	unzip -qo "$1" -d "$2" && (cd "$(dirname "$(find "$2" -name go.mod | sort | head -1)")" &&
		GOFLAGS=-mod=mod apidiff -m -w "$OLDPWD/$2.api" "$(go list -m)")
}
export_api "$1" a && export_api "$2" b && apidiff -m -incompatible a.api b.api`, readApidiff},
	"jar": {"japicmp", `java -jar "$3" -o "$1" -n "$2" -m --ignore-missing-classes -x out.xml >&2 && cat out.xml`, readJapicmp},
}

func readGriffe(output string) (found []finding) {
	for line := range strings.Lines(output) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		found = append(found, finding{fields[0], fields[1], fields[2:]})
	}
	return found
}

// readApidiff reads lines such as "- ./sub.(*T).M: removed" and "- T.M, method set of *U: removed".
func readApidiff(output string) (found []finding) {
	line := regexp.MustCompile(`(?m)^- (?:package )?(.*?)(?:, method set of .*?)?: (\w+)`)
	decoration := regexp.MustCompile(`\[.*\]|[(*)]|.*/`)
	for _, match := range line.FindAllStringSubmatch(output, -1) {
		f := finding{kind: "other", names: []string{decoration.ReplaceAllString(match[1], "")}}
		if owner, member, _ := strings.Cut(f.names[0], "."); member != "" && !token.IsExported(owner) && match[1][0] != '.' {
			f.names = append(f.names, anyClass+"."+member) // which the types that embed the owner show
		}
		if match[2] == "removed" || match[2] == "changed" {
			f.kind = match[2]
		}
		if !strings.Contains(match[1], "internal") {
			found = append(found, f)
		}
	}
	return found
}

func readJapicmp(output string) (found []finding) {
	type item struct {
		Name   string `xml:"name,attr"`
		Status string `xml:"changeStatus,attr"`
		Binary bool   `xml:"binaryCompatible,attr"`
		Source bool   `xml:"sourceCompatible,attr"`
	}
	var parsed struct {
		Classes []struct {
			item
			FullName     string `xml:"fullyQualifiedName,attr"`
			Constructors []item `xml:"constructors>constructor"`
			Methods      []item `xml:"methods>method"`
			Fields       []item `xml:"fields>field"`
		} `xml:"classes>class"`
	}
	_ = xml.Unmarshal([]byte(output), &parsed) // japicmp has succeeded, and no findings would show in the table
	// A method that an interface loses is called incompatible only there, though its classes lose it too.
	lost := map[string]bool{}
	for _, c := range parsed.Classes {
		for _, m := range c.Methods {
			lost[m.Name] = lost[m.Name] || m.Status == "REMOVED" && !m.Binary
		}
	}
	for _, c := range parsed.Classes {
		class := strings.ReplaceAll(c.FullName, "$", ".")
		add := func(i item, name string) {
			kind := map[bool]string{true: "removed", false: "other"}[i.Status == "REMOVED"]
			if !(i.Binary && i.Source) && !strings.Contains(class, ".internal.") {
				found = append(found, finding{kind: kind, names: []string{name}})
			} else if kind == "removed" && lost[i.Name] {
				found = append(found, finding{kind: "other", names: []string{name}})
			}
		}
		add(c.item, class)
		if c.Status == "REMOVED" {
			continue
		}
		for _, i := range c.Constructors {
			add(i, class)
		}
		for _, i := range append(c.Methods, c.Fields...) {
			add(i, class+"."+i.Name)
		}
	}
	return found
}
