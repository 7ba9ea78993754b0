package registry

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"diffpress/content/tree"
)

func TestVersionOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// A star marks each pre-release.
	for _, c := range [][2]string{
		{"pypi", "junk 0.9 1.0.dev1* 1.0a1.dev1* 1.0a1* 1.0a1.post1* 1.0b1* 1.0rc1* 1.0 1.0+dev 1.0.post1.dev1* 1.0.post1 1.9 1.10 4.24.0a1753079574* 4.24.0a1753121506* 1!0.1"},
		{"npm", "1.0.0-alpha* 1.0.0-alpha.2* 1.0.0-alpha.10* 1.0.0-beta* 1.0.0 1.9.0 v1.10.0"},
		{"cargo", "0.9.0+zstd.1.5 0.10.0-rc.1* 0.10.0"},
		{"gem", "1.0.0.beta1* 1.0.0.rc1* 1.0.0 1.0.0.1 1.9 1.10"},
		{"golang", "v0.0.0-20200101000000-abcdefabcdef* v0.9.0 v0.10.0-rc.1* v0.10.0 v2.0.0+incompatible"},
		{"maven", "1.0-alpha1* 1.0-b2* 1.0-M1* 1.0-RC1* 1.0-SNAPSHOT* 1.0 1.0-sp1 1.0-jre 1.0.1.Final 1.9 1.10"},
		{"local", "1.0.0-beta.2* 1.0.0 1.9.0 1.10.0"},
		{"local", "1.0.dev1* 1.0rc1* 1.0 1.0.post1 1.0.0.1"},
		{"local", "2024-01-09 2024-01-10 2024-10-01"},
	} {
		ecosystem, want := tree.Ecosystem(c[0]), strings.Fields(strings.ReplaceAll(c[1], "*", ""))
		got := slices.Clone(want)
		random.Shuffle(len(got), reflect.Swapper(got))
		if SortByVersion(ecosystem, got, func(v string) string { return v }); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", ecosystem, got, want)
		}
		for marked := range strings.FieldsSeq(c[1]) {
			if version, want := strings.CutSuffix(marked, "*"); IsPrerelease(ecosystem, version) != want {
				t.Errorf("%s: IsPrerelease(%s) is not %v", ecosystem, version, want)
			}
		}
	}
}

func TestRanges(t *testing.T) {
	for _, c := range []struct {
		ecosystem tree.Ecosystem
		Selection
		in, out string
	}{
		{tree.PyPI, Selection{Range: ">=1.0, <2, !=1.5"}, "1.0 1.9.post1 1.6+cpu", "0.9 1.5 2.0 1.6a1 1.6.dev1"},
		{tree.PyPI, Selection{Range: ">=1.0,<2", Prereleases: true}, "1.6a1 1.6.dev1", "2.0a1 1.0a1"},
		{tree.PyPI, Selection{Range: ">=4.24.0a1"}, "4.24.0a1753079574 4.24.0 4.25.0b1", "4.23.0"},
		{tree.PyPI, Selection{Range: "~=1.4"}, "1.4 1.10", "2.0"},
		{tree.PyPI, Selection{Range: "==1.4.*"}, "1.4 1.4.7", "1.5"},
		{tree.PyPI, Selection{Range: "===1.4"}, "1.4", "1.4.1"},
		{tree.NPM, Selection{Range: "^1.2.0 || 3.x"}, "1.10.0 3.0.1", "2.0.0 1.3.0-beta"},
		{tree.NPM, Selection{Range: ">=2.0.0-alpha.1"}, "2.0.0-beta 2.1.0", "2.1.0-beta"},
		{tree.NPM, Selection{Range: ">=v1.0.0, <2", Prereleases: true}, "1.1.0-beta", "2.0.0-beta"},
		{tree.Cargo, Selection{Range: "1.0.200"}, "1.0.210 1.2.0", "1.0.199 2.0.0"},
		{tree.Gem, Selection{Range: "~> 7.0, >= 7.0.4"}, "7.0.4.1 7.2", "7.0.3 8.0 7.1.0.rc1"},
		{tree.Golang, Selection{Range: ">=v0.9.0 <v0.11"}, "v0.10.0", "v0.11.0 v0.8.0"},
		{tree.Maven, Selection{Range: "[30,33)"}, "31.1-jre 32.0", "33.0 32.0-rc1"},
	} {
		matches, err := c.Matcher(c.ecosystem)
		if err != nil {
			t.Errorf("%+v: %v", c, err)
			continue
		}
		for version := range strings.FieldsSeq(c.in + " " + c.out) {
			if want := slices.Contains(strings.Fields(c.in), version); matches(version) != want {
				t.Errorf("%s %+v: the match of %s is not %v", c.ecosystem, c.Selection, version, want)
			}
		}
	}
	for ecosystem, bad := range map[tree.Ecosystem]string{tree.PyPI: "^1.0", tree.NPM: ">=one", tree.Maven: "1.0", tree.Cargo: "[1,2)"} {
		_, err := Selection{Range: bad}.Matcher(ecosystem)
		expectError(t, err, nil, bad, "write it like")
	}
}

func TestParsePackage(t *testing.T) {
	for text, want := range map[string]string{
		" PyPI: Typing_Extensions ":                          "pypi:typing-extensions",
		"npm:@babel/core":                                    "npm:@babel/core",
		"npm:JSONStream@1.3.5":                               "npm:JSONStream 1.3.5",
		"maven:org.slf4j:slf4j-api":                          "maven:org.slf4j:slf4j-api",
		"pkg:npm/%40babel/core@7.24.0":                       "npm:@babel/core 7.24.0",
		"PKG:npm/@babel/core":                                "npm:@babel/core",
		"pkg:pypi/Zope.Interface@6?file_name=a.whl":          "pypi:zope-interface 6 a.whl",
		"pkg:golang/example.com/Big/x@v2.0.0%2Bincompatible": "golang:example.com/Big/x v2.0.0+incompatible",
		"pkg:maven/org.slf4j/slf4j-api@2?classifier=tests":   "maven:org.slf4j:slf4j-api 2 *-tests.jar",
		"pkg:gem/nokogiri@1.16.0?platform=java":              "gem:nokogiri 1.16.0 *-java.gem",
		"pkg:cargo/serde?checksum=sha256:ab,md5:cd":          "cargo:serde sha256:ab md5:cd",
	} {
		ref, err := ParsePackage(text)
		got := strings.Fields(ref.Package.String() + " " + ref.Version + " " + ref.Artifact + " " + strings.Join(ref.Hashes, " "))
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for text, words := range map[string]string{
		"express": "names no ecosystem", "nuget:x": "unknown ecosystem", "pkg:": "not a valid package URL", "npm:": "not a valid npm name",
		"npm:../x": "not a valid", "npm:@a/..": "not a valid", "pypi:requests>=2": "not a valid", "maven:org.slf4j": "org.slf4j:slf4j-api",
		"gem:..": "not a valid", "cargo:a/b": "not a valid", "golang:example.com/../x": "not a valid",
	} {
		_, err := ParsePackage(text)
		expectError(t, err, nil, words)
	}
}

// FuzzVersions holds the version library to never panicking on a registry's or a user's text.
func FuzzVersions(f *testing.F) {
	f.Add("1.0.0-rc.1", ">=1.0, <2")
	f.Add("1!2.post3+x", "[1,2)")
	f.Fuzz(func(t *testing.T, version, other string) {
		for _, ecosystem := range []tree.Ecosystem{tree.PyPI, tree.NPM, tree.Cargo, tree.Gem, tree.Maven, tree.Local} {
			if CompareVersions(ecosystem, version, version) != 0 {
				t.Errorf("%s: %q differs from itself", ecosystem, version)
			}
			CompareVersions(ecosystem, version, other)
			if matches, err := (Selection{Range: other, Prereleases: true}).Matcher(ecosystem); err == nil {
				matches(version)
			}
		}
	})
}
