package fold

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
)

// A dialect is how the generator writes one language. In its texts, A, B and C stand for random names.
type dialect struct {
	extension, comment, head, tail, version string
	guard, relaid                           string    // the same statement in two layouts
	shortened                               [2]string // an edit that needs a wildcard
	call                                    string    // the end of a statement
}

var dialects = []dialect{
	{".js", "//", "function A() {\n", "}\n\n", "const VERSION = '%s';\n",
		"  if (!A.ready && B > 0) {\n    return check(A, true);\n  }\n",
		"\tif (!A.ready && B > 0) {\n\t\treturn check(A, true);\n\t}\n",
		[2]string{"  A = args ? args.B : undefined;\n", "  A = args?.B;\n"}, ");\n"},
	{".py", "#", "def A():\n", "\n", "__version__ = '%s'\n",
		"  if (not A.ready and B > 0):\n    check(B)\n    return check(A, True)\n",
		"  if (not A.ready and B > 0): \n    check(B)\r\n    return check(A, True)\t\n",
		[2]string{"  A = args.get('B')\n", "  A = args['B']\n"}, ")\n"},
	{".go", "//", "func A() {\n", "}\n\n", "const Version = \"%s\"\n",
		"  if (!A.ready && B > 0) {\n    return check(A, true)\n  }\n",
		"\tif (!A.ready && B > 0) {\n\t\treturn check(A, true)\n\t}\n",
		[2]string{"  A = args.Get(B, nil)\n", "  A = args.Find(B)\n"}, ")\n"},
}

// A release is a made-up pair of versions, with every sort of change that folds and some that do not.
type release struct {
	dialect
	chance   *rand.Rand
	old, new contents
}

// named fills in the same fresh names before and after.
func (r *release) named(old, new string) (string, string) {
	name := func() string { return fmt.Sprint("n", r.chance.IntN(1e6)) }
	names := strings.NewReplacer("A", name(), "B", name(), "C", name())
	return names.Replace(old), names.Replace(new)
}

// statement returns a few lines, before and after.
func (r *release) statement() (old, new string) {
	switch note := "  " + r.comment + " "; r.chance.IntN(12) {
	case 0:
		return r.shortened[0], r.shortened[1]
	case 1:
		return "  A(!util.isOff(B), util.max" + r.call, "  A(!tools.isOff(B), tools.max" + r.call
	case 2:
		return r.guard, r.relaid
	case 3:
		return note + "Uses A\n" + note + "before B.\n", note + "Uses A before\n" + note + "B.\n"
	case 4:
		return "", r.guard + "\n"
	case 5:
		return "  A(B" + r.call, "  A(B, C" + r.call
	}
	return r.guard, r.guard
}

func (r *release) function() (old, new string) {
	old, new = r.named(r.head, r.head)
	for range 3 + r.chance.IntN(5) {
		before, after := r.named(r.statement())
		old, new = old+before, new+after
	}
	return old + r.tail, new + r.tail
}

// newRelease writes so many files, in the language that the seed picks.
func newRelease(seed uint64, files int) *release {
	r := &release{dialects[seed%uint64(len(dialects))], rand.New(rand.NewPCG(seed, seed)), contents{}, contents{}}
	for i := range files {
		path := fmt.Sprint("lib/m", i, r.extension)
		for range 4 {
			old, new := r.function()
			r.old[path], r.new[path] = r.old[path]+old, r.new[path]+new
		}
		switch moved, _ := r.function(); r.chance.IntN(5) {
		case 0:
			r.old[path], r.new[path] = moved+r.old[path], r.new[path]+moved
		case 1:
			r.old["dist/"+path], r.new["dist/"+path] = r.old[path], r.new[path]
		case 2:
			r.new[path+".copy"+r.extension] = r.new[path] + moved
		}
	}
	return r
}

// withPackaging adds what makes the kinds of fold that are not about code.
func (r *release) withPackaging() *release {
	r.old["gone"+r.extension], _ = r.function()
	for version, files := range map[string]contents{"1.2.3": r.old, "1.2.4": r.new} {
		own := "about" + r.extension
		files[own] = fmt.Sprintf(r.version, version)
		files["a.map"] = `{"version": 3, "mappings": "` + version + `"}`
		files["a.snap"] = version
		files["demo.dist-info/RECORD"] = recordRow(own, files[own]) + recordRow("a.snap", "not "+version)
	}
	return r
}

func recordRow(path, content string) string {
	digest := sha256.Sum256([]byte(content))
	return fmt.Sprintf("%s,sha256=%s,%d\n", path, base64.RawURLEncoding.EncodeToString(digest[:]), len(content))
}
