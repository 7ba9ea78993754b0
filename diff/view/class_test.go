package view

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff/lines"
	"diffpress/diff/view/classfile"
)

func TestClass(t *testing.T) {
	paths := compileJava(t, "testdata/Demo.java")
	demo := content(paths[len(paths)-1])

	t.Run("javap", func(t *testing.T) {
		told := strings.Split(run(t, "javap", append([]string{"-p", "-c", "-s"}, paths...)...), "\n}\n")
		for i, path := range paths {
			got := ourMethods(must(classfile.Parse(content(path), 1<<20)))
			want := javapMethods(told[i])
			if len(want) == 0 {
				t.Fatalf("cannot read what javap says:\n%s", told[i])
			}
			expectSame(t, filepath.Base(path), got, want)
		}
	})
	t.Run("listing", func(t *testing.T) {
		expectLines(t, list(t, demo), "class public super Demo", "  implements java.lang.Runnable", "  permits Demo$Child",
			`  annotation @Demo$Marked{"name" "demo", "sizes" {1, 2}, "kind" enum "Ljava/lang/annotation/ElementType;" "TYPE", `+
				`"type" class "[I", "flag" (boolean) 1}`,
			"field public static final LIMIT: long", "  value 5000000000L", "    ldc2_w 0.25d", "    ldc Demo.class",
			"method static varargs pick(int, java.lang.String[]): int", "  throws java.io.IOException",
			`    invokedynamic makeConcatWithConstants(int): java.lang.String by concat {"nul\x00 é \x01"}`)
	})
	t.Run("model", func(t *testing.T) {
		class := must(classfile.Parse(demo, 1<<20))
		pick := class.Methods[slices.IndexFunc(class.Methods, func(m classfile.Declaration) bool { return m.Name == "pick" })]
		child := classfile.Nested{Name: "Demo$Child", Outer: "Demo", Flags: classfile.Protected | classfile.Static | classfile.Final}
		if class.Super != "java/lang/Object" || !slices.Equal(class.Annotations, []string{"Demo$Marked"}) ||
			!slices.Contains(class.Nested, child) || class.Fields[0].Constant != "5000000000L" ||
			!slices.Equal(pick.Throws, []string{"java/io/IOException"}) ||
			!strings.Contains(strings.Split(class.Listing, "\n")[pick.Line-1], " pick(") {
			t.Errorf("got %+v", class)
		}
	})
	// Of all single changes, only those to line numbers may leave the listing as it is.
	t.Run("hides nothing", func(t *testing.T) {
		told := run(t, "javap", "-p", "-l", paths[len(paths)-1])
		lineBytes := 4 * len(regexp.MustCompile(`line \d+:`).FindAllString(told, -1))
		listing := list(t, demo)
		data := []byte(demo)
		hidden := 0
		for at := range data {
			data[at] ^= 1
			if other, _ := tryList(string(data), 1<<20); other == listing {
				hidden++
			}
			data[at] ^= 1
		}
		if hidden != lineBytes {
			t.Errorf("changes to %d bytes are hidden, and the line numbers take %d", hidden, lineBytes)
		}
	})
}

// ourMethods gives each method as its descriptor and instructions, with the names that they call,
// their numbers, and how many instructions each jump goes forward.
func ourMethods(class *classfile.Class) (methods []string) {
	rows := strings.Split(class.Listing, "\n")
	for _, method := range class.Methods {
		var steps [][2]string
		targets := map[string]int{}
		for _, row := range rows[method.Line:] {
			name, operand, _ := strings.Cut(strings.TrimSpace(row), " ")
			if !strings.HasPrefix(row, " ") {
				break
			} else if strings.HasSuffix(name, ":") {
				targets[name[:len(name)-1]] = len(steps)
			} else if strings.HasPrefix(row, "    ") && slices.Contains(classfile.Mnemonics(), strings.TrimSuffix(name, "_w")) || name == "ldc2_w" {
				steps = append(steps, [2]string{name, operand})
			}
		}
		methods = append(methods, spell(method.Descriptor, steps, targets))
	}
	return methods
}

func javapMethods(told string) (methods []string) {
	for _, member := range strings.Split(told, "    descriptor: ")[1:] {
		var steps [][2]string
		targets := map[string]int{}
		for _, m := range regexp.MustCompile(`(?m)^ +(\d+): ([a-z]\w+) *(.*)`).FindAllStringSubmatch(member, -1) {
			targets[m[1]] = len(steps)
			steps = append(steps, [2]string{m[2], strings.NewReplacer(`"`, "", ":(", "(", ", ", " ").Replace(m[3])})
		}
		if descriptor, _, _ := strings.Cut(member, "\n"); descriptor[0] == '(' {
			methods = append(methods, spell(descriptor, steps, targets))
		}
	}
	return methods
}

var calledName = regexp.MustCompile(`([\w<>$]+)\(`)

func spell(descriptor string, steps [][2]string, targets map[string]int) string {
	for i, step := range steps {
		switch name, operand := step[0], step[1]; {
		case strings.HasPrefix(name, "if"), name == "goto":
			descriptor += " " + name + "=" + string(rune('a'+targets[operand]-i+200))
		case strings.HasPrefix(name, "invoke"):
			descriptor += " " + name + "=" + calledName.FindStringSubmatch(operand)[1]
		case strings.HasSuffix(name, "push"), strings.HasSuffix(name, "load"), strings.HasPrefix(name, "iinc"):
			descriptor += " " + name + "=" + operand
		default:
			descriptor += " " + strings.Replace(name, "ldc_w", "ldc", 1)
		}
	}
	return descriptor
}

func TestClassChangesStaySmall(t *testing.T) {
	var rest strings.Builder
	for i := range 300 { // enough constants for the wide form of ldc, and branches whose labels could ripple
		rest.WriteString("if (name.equals(\"" + strconv.Itoa(i) + "\")) return 1;\n")
	}
	folder := t.TempDir()
	var sources []string
	for name, first := range map[string]string{"A": "", "B": "\n\n", "C": `System.out.println("new");`, "D": "if (name == null) return 7;",
		"E": "if (name == null) return 7; name = name.trim();"} {
		sources = append(sources, filepath.Join(folder, name+".java"))
		source := "class " + name + " { static int find(String name) { " + first + rest.String() + " return 0; } }"
		must(0, os.WriteFile(sources[len(sources)-1], []byte(source), 0o644))
	}
	var listings []*tree.File
	for _, path := range compileJava(t, sources...) {
		_, body, _ := strings.Cut(list(t, content(path)), "method static find")
		body, _, _ = strings.Cut(body, "tables ")
		listings = append(listings, Of(&tree.File{}, Class, "method find"+body))
	}
	// From D to E, the instructions at a jump's target change.
	for i, step := range []struct{ from, want int }{{0, 0}, {0, 0}, {0, 3}, {0, 5}, {3, 3}} {
		old, want := listings[step.from], step.want
		changed := 0
		for _, edit := range new(lines.Differ).Lines(lines.Split(old.Text), lines.Split(WithLabelsOf(old, listings[i]).Text)) {
			changed += edit.Old.Len() + edit.New.Len()
		}
		if changed != want {
			t.Errorf("class %c: %d lines changed, want %d", 'A'+i, changed, want)
		}
	}
}

func TestNamingLabelsHidesNoJump(t *testing.T) {
	const method = "method f(): void\n    ifeq L%d\n    checkcast L%d\n  L1:\n    nop\n  L2:\n    return\n"
	listing := func(jump, class int) *tree.File { return Of(&tree.File{}, Class, fmt.Sprintf(method, jump, class)) }
	for name, new := range map[string]*tree.File{"another target": listing(2, 1), "a class with a label's name": listing(1, 2)} {
		if got := WithLabelsOf(listing(1, 1), new).Text; got != new.Text {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}
