package registry

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
	"diffpress/content/tree"
)

func plainFacts(d Download) tree.Facts {
	facts := *d.Facts
	facts.Listed = nil
	return facts
}

func TestFactsReachTheDownload(t *testing.T) {
	when := time.Date(2024, 5, 6, 7, 8, 9, 0, time.UTC)
	for eco, facts := range map[ecosystem.ID]tree.Facts{
		ecosystem.PyPI:   {Published: when, Publisher: "GitHub demo/kit", Attested: true, Yanked: true, Reason: `a "bad" <build>`},
		ecosystem.NPM:    {Published: when, Publisher: "release-bot", Attested: true, Deprecated: true, Reason: "use kit2"},
		ecosystem.Cargo:  {Published: when, Yanked: true},
		ecosystem.Gem:    {Published: when},
		ecosystem.Golang: {Published: when, Yanked: true, Reason: "tagged by mistake"},
	} {
		s := newSubject(t, eco)
		release := s.release("1.0.0")
		release.Facts = facts
		published := s.server.Publish(release)
		for _, s.options.Offline = range []bool{false, true} {
			if got := plainFacts(s.expect("1.0.0", published)); got != facts {
				t.Errorf("%s: got %+v, want %+v", eco, got, facts)
			}
		}
		if eco == ecosystem.PyPI {
			s.options = newSubject(t, eco).options
			s.options.Registries = s.server.Registries()
			s.server.HTMLOnly()
			facts.Published = (time.Time{})
			if *s.expect("1.0.0", published).Facts != facts {
				t.Errorf("in HTML the facts are not %+v", facts)
			}
		}
	}
}

func TestSimplePages(t *testing.T) {
	s := newSubject(t, ecosystem.PyPI)
	published := s.publish("1.0")
	s.server.Serve("/pypi/simple/demo-kit/", []byte(`<HTML><base href="/pypi/files/"><base href="/no/"><a href="../">up</a><A HREF=`+published.File+`?a=1&amp;b=2>text</A>`))
	s.expect("1.0.0", published)

	s.server.Serve("/pypi/simple/demo-kit/", []byte(`<meta name="pypi:repository-version" content="2.0">`))
	_, err := s.try("1.0")
	expectError(t, err, nil, `version "2.0" of the Simple API`)
}

func TestDistributionNames(t *testing.T) {
	for filename, want := range map[string]string{
		"demo_kit-1.0-py3-none-any.whl":               "1.0 wheel:py3-none-any",
		"Demo.Kit-1.0+cpu-2-cp311-abi3-win_amd64.whl": "1.0+cpu wheel:cp311-abi3-win_amd64",
		"Demo-Kit-1.0-1.tar.gz":                       "1.0-1 sdist",
		"demo_kit-2.0rc1.zip":                         "2.0rc1 sdist",
		"demo-kit-extras-1.0.tar.gz":                  " ",
		"demo_kit-1.0-py2.7.egg":                      " ",
		"other-1.0-py3-none-any.whl":                  " ",
	} {
		if version, variant := parseDistributionName("demo-kit", filename); version+" "+variant != want {
			t.Errorf("%s: got %q %q, want %q", filename, version, variant, want)
		}
	}
}

func TestPipPoolsIndexesAndUVTakesTheFirst(t *testing.T) {
	s := newSubject(t, ecosystem.PyPI)
	second := registrytest.New(t)
	mine := s.publish("1.0.0")
	theirs := second.Publish(s.release("9.0.0"))
	s.options.Registries = nil
	s.options.Environ = []string{"PIP_INDEX_URL=" + s.server.Address(ecosystem.PyPI), "PIP_EXTRA_INDEX_URL=" + second.Address(ecosystem.PyPI)}
	s.expect("latest", theirs)
	s.expect("1.0.0", mine)

	s.options.Environ = []string{"UV_INDEX=" + s.server.Address(ecosystem.PyPI), "UV_DEFAULT_INDEX=" + second.Address(ecosystem.PyPI)}
	second.Reset()
	s.expect("latest", mine)
	_, err := s.try("9.0.0")
	expectError(t, err, ErrNotFound, "no version 9.0.0")
	s.server.Fail(s.listing, registrytest.Always, registrytest.Status(500))
	_, err = s.try("9.0.0")
	expectError(t, err, nil, "500")
	if len(second.Requests()) > 0 {
		t.Error("the second index was asked for a package that the first has")
	}
}

func TestOddPackuments(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	good := s.publish("1.0.0")
	evil := s.publish("2.0.0")
	s.server.Serve("/npm/@demo/kit", fmt.Appendf(nil, `{"dist-tags": {"latest": "1.0.0", "next": "2.0.0"}, "time": {"unpublished": {}}, "versions": {
		"0.1.0": "junk",
		"1.0.0": {"dist": {"tarball": %q, "TARBALL": %[2]q}, "DIST": {"tarball": %[2]q}, "deprecated": false, "_npmUser": "bot <bot@example.com>"},
		"2.0.0": {"dist": {"tarball": %[2]q, "integrity": 7}, "deprecated": true, "_npmUser": []}}}`, good.URL, evil.URL))
	if got := plainFacts(s.expect("latest", good)); got != (tree.Facts{Publisher: "bot"}) {
		t.Errorf("the facts are %+v", got)
	}
	if !s.expect("next", evil).Facts.Deprecated {
		t.Error("2.0.0 is not deprecated")
	}
	_, err := s.try("1.0")
	expectError(t, err, ErrNotFound, "1.0.0, 2.0.0")
}

func TestAListingCannotNameALocalFile(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	path := filepath.Join(t.TempDir(), "own.tgz")
	writeFile(t, path, "mine")
	s.server.Serve("/npm/@demo/kit", fmt.Appendf(nil, `{"versions": {"1.0.0": {"dist": {"tarball": %q}}}}`, fileURL(path)))
	_, err := s.try("1.0.0")
	expectError(t, err, nil, "no usable address")
}

func TestCrateNamesVersionsAndTemplates(t *testing.T) {
	s := newSubject(t, ecosystem.Cargo)
	published := s.publish("2.0.8+zstd.1.5.5")
	s.server.Remove(published.Path)
	s.server.Serve("/dl/De/mo/de/mo/Demo-kit/2.0.8+zstd.1.5.5/"+published.SHA256, published.Data)
	s.server.Serve("/cargo/config.json", []byte(`{"dl": "`+s.server.URL+`/dl/{prefix}/{lowerprefix}/{crate}/{version}/{sha256-checksum}?key=sig123"}`))
	s.pkg.Name = "demo_kit"
	for _, s.options.Offline = range []bool{false, true} {
		if got := s.expect("2.0.8", published); got.Package.Name != "Demo-kit" {
			t.Errorf("the name is %s", got.Package.Name)
		}
	}
	s.expectNoLeak(nil, "sig123")
}
