package web

import (
	"fmt"
	"path"
	"strings"
)

// link joins a module and all that it imports into one classic script, because browsers refuse
// modules on file://. It knows the two forms that the theme uses, each at the start of a line:
//
//	import { a, b } from "./other.js";
//	export function a   (or const, class, async function)
func link(files themeFiles, entry string) (string, error) {
	l := linker{files: files, linked: map[string]bool{}}
	if err := l.add(entry); err != nil {
		return "", err
	}
	return `(()=>{"use strict";const modules={};` + l.script.String() + "})()", nil
}

type linker struct {
	files  themeFiles
	linked map[string]bool // false while the module's own imports are being added
	script strings.Builder
}

func (l *linker) add(name string) error {
	l.linked[name] = false
	var body strings.Builder
	var exports []string
	number := 0
	statement := ""
	for line := range strings.Lines(l.files[name]) {
		number++
		if statement != "" || strings.HasPrefix(line, "import ") {
			statement += line
			if !strings.ContainsAny(line, `"'`) {
				continue
			}
			names, from, _ := strings.Cut(strings.TrimPrefix(statement, "import "), " from ")
			target := path.Join(path.Dir(name), strings.Trim(from, "\"'; \n"))
			linked, seen := l.linked[target]
			if _, exists := l.files[target]; !exists || !strings.HasPrefix(names, "{") || seen && !linked {
				return fmt.Errorf("theme: %s:%d: an import must take {names} from a file of the theme "+
					"that does not import this one", name, number)
			}
			if !seen {
				if err := l.add(target); err != nil {
					return err
				}
			}
			line = fmt.Sprintf("const %s=modules[%q];\n", strings.ReplaceAll(names, " as ", ":"), target)
			statement = ""
		} else if declaration, ok := strings.CutPrefix(line, "export "); ok {
			words := strings.FieldsFunc(strings.TrimPrefix(declaration, "async "), func(r rune) bool {
				return strings.ContainsRune(" *(={\n", r)
			})
			if len(words) < 2 || words[0] != "function" && words[0] != "const" && words[0] != "class" {
				return fmt.Errorf("theme: %s:%d: only a function, const or class can be exported", name, number)
			}
			line = declaration
			exports = append(exports, words[1])
		}
		body.WriteString(line)
	}
	fmt.Fprintf(&l.script, "{\n%s\n;modules[%q]={%s}}\n", body.String(), name, strings.Join(exports, ","))
	l.linked[name] = true
	return nil
}
