package ecosystem

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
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
		id := ID(c[0])
		want := strings.Fields(strings.ReplaceAll(c[1], "*", ""))
		got := slices.Clone(want)
		random.Shuffle(len(got), reflect.Swapper(got))
		SortByVersion(id, got, func(v string) string { return v })
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", id, got, want)
		}
		for marked := range strings.FieldsSeq(c[1]) {
			if version, want := strings.CutSuffix(marked, "*"); id.IsPrerelease(version) != want {
				t.Errorf("%s: IsPrerelease(%s) is not %v", id, version, want)
			}
		}
	}
}

func TestRanges(t *testing.T) {
	for _, c := range []struct {
		id          ID
		text        string
		prereleases bool
		in, out     string
	}{
		{PyPI, ">=1.0, <2, !=1.5", false, "1.0 1.9.post1 1.6+cpu", "0.9 1.5 2.0 1.6a1 1.6.dev1"},
		{PyPI, ">=1.0,<2", true, "1.6a1 1.6.dev1", "2.0a1 1.0a1"},
		{PyPI, ">=4.24.0a1", false, "4.24.0a1753079574 4.24.0 4.25.0b1", "4.23.0"},
		{PyPI, "~=1.4", false, "1.4 1.10", "2.0"},
		{PyPI, "==1.4.*", false, "1.4 1.4.7", "1.5"},
		{PyPI, "===1.4", false, "1.4", "1.4.1"},
		{NPM, "^1.2.0 || 3.x", false, "1.10.0 3.0.1", "2.0.0 1.3.0-beta"},
		{NPM, ">=2.0.0-alpha.1", false, "2.0.0-beta 2.1.0", "2.1.0-beta"},
		{NPM, ">=v1.0.0, <2", true, "1.1.0-beta", "2.0.0-beta"},
		{Cargo, "1.0.200", false, "1.0.210 1.2.0", "1.0.199 2.0.0"},
		{Gem, "~> 7.0, >= 7.0.4", false, "7.0.4.1 7.2", "7.0.3 8.0 7.1.0.rc1"},
		{Golang, ">=v0.9.0 <v0.11", false, "v0.10.0", "v0.11.0 v0.8.0"},
		{Maven, "[30,33)", false, "31.1-jre 32.0", "33.0 32.0-rc1"},
	} {
		matches := c.id.Range(c.text, c.prereleases)
		if matches == nil {
			t.Errorf("%+v is refused", c)
			continue
		}
		for version := range strings.FieldsSeq(c.in + " " + c.out) {
			if want := slices.Contains(strings.Fields(c.in), version); matches(version) != want {
				t.Errorf("%s %+v: the match of %s is not %v", c.id, c.text, version, want)
			}
		}
	}
	for id, bad := range map[ID]string{PyPI: "^1.0", NPM: ">=one", Maven: "1.0", Cargo: "[1,2)"} {
		if id.Range(bad, false) != nil || id.Range(id.ExampleRange(), false) == nil {
			t.Errorf("%s takes %q, or refuses its own example", id, bad)
		}
	}
}

// FuzzVersions holds the version library to never panicking on a registry's or a user's text.
func FuzzVersions(f *testing.F) {
	f.Add("1.0.0-rc.1", ">=1.0, <2")
	f.Add("1!2.post3+x", "[1,2)")
	f.Fuzz(func(t *testing.T, version, other string) {
		for _, id := range append(All(), Local) {
			if id.CompareVersions(version, version) != 0 {
				t.Errorf("%s: %q differs from itself", id, version)
			}
			id.CompareVersions(version, other)
			if matches := id.Range(other, true); matches != nil {
				matches(version)
			}
		}
	})
}

func TestEachRowHoldsItsOwnExample(t *testing.T) {
	for _, id := range All() {
		if Named(strings.ToUpper(string(id))) != id || !id.ValidName(id.ExampleName()) || id.ValidName("../x") {
			t.Errorf("%s: its name or its rule for names is wrong", id)
		}
	}
	if Named("nuget").Known() || ID("").Known() || OfExtension(".whl") != PyPI || OfExtension(".zip") != Local {
		t.Error("a look-up found the wrong row")
	}
}
