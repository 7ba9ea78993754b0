package registry

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"diffpress/content/registry/registrytest"
	"diffpress/content/tree"
)

// These tests cover what is particular to one protocol.

func TestFactsReachTheDownload(t *testing.T) {
	when := time.Date(2024, 5, 6, 7, 8, 9, 0, time.UTC)
	for ecosystem, facts := range map[tree.Ecosystem]tree.Facts{
		tree.PyPI:   {Published: when, Publisher: "GitHub demo/kit", Attested: true, Yanked: true, Reason: `a "bad" <build>`},
		tree.NPM:    {Published: when, Publisher: "release-bot", Attested: true, Deprecated: true, Reason: "use kit2"},
		tree.Cargo:  {Published: when, Yanked: true},
		tree.Gem:    {Published: when},
		tree.Golang: {Published: when, Yanked: true, Reason: "tagged by mistake"},
	} {
		s := newSubject(t, ecosystem)
		release := s.release("1.0.0")
		release.Facts = facts
		published := s.server.Publish(release)
		for _, s.options.Offline = range []bool{false, true} {
			if got := *s.expect("1.0.0", published).Facts; got != facts {
				t.Errorf("%s: got %+v, want %+v", ecosystem, got, facts)
			}
		}
		if ecosystem == tree.PyPI {
			s.options = newSubject(t, ecosystem).options
			s.options.Registries = s.server.Registries()
			s.server.HTMLOnly()
			if facts.Published = (time.Time{}); *s.expect("1.0.0", published).Facts != facts {
				t.Errorf("in HTML the facts are not %+v", facts)
			}
		}
	}
}

func TestSimplePages(t *testing.T) {
	s := newSubject(t, tree.PyPI)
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
	s, second := newSubject(t, tree.PyPI), registrytest.New(t)
	mine, theirs := s.publish("1.0.0"), second.Publish(s.release("9.0.0"))
	s.options.Registries = nil
	s.options.Environ = []string{"PIP_INDEX_URL=" + s.server.Address(tree.PyPI), "PIP_EXTRA_INDEX_URL=" + second.Address(tree.PyPI)}
	s.expect("latest", theirs)
	s.expect("1.0.0", mine)

	s.options.Environ = []string{"UV_INDEX=" + s.server.Address(tree.PyPI), "UV_DEFAULT_INDEX=" + second.Address(tree.PyPI)}
	second.Reset()
	s.expect("latest", mine)
	_, err := s.try("9.0.0")
	expectError(t, err, ErrNotFound, "no version 9.0.0")
	s.server.Fail(s.listing, registrytest.Always, registrytest.Status(500))
	_, err = s.try("9.0.0")
	if expectError(t, err, nil, "500"); len(second.Requests()) > 0 {
		t.Error("the second index was asked for a package that the first has")
	}
}

func TestOddPackuments(t *testing.T) {
	s := newSubject(t, tree.NPM)
	good, evil := s.publish("1.0.0"), s.publish("2.0.0")
	s.server.Serve("/npm/@demo/kit", fmt.Appendf(nil, `{"dist-tags": {"latest": "1.0.0", "next": "2.0.0"}, "time": {"unpublished": {}}, "versions": {
		"0.1.0": "junk",
		"1.0.0": {"dist": {"tarball": %q, "TARBALL": %[2]q}, "DIST": {"tarball": %[2]q}, "deprecated": false, "_npmUser": "bot <bot@example.com>"},
		"2.0.0": {"dist": {"tarball": %[2]q, "integrity": 7}, "deprecated": true, "_npmUser": []}}}`, good.URL, evil.URL))
	if got := *s.expect("latest", good).Facts; got != (tree.Facts{Publisher: "bot"}) {
		t.Errorf("the facts are %+v", got)
	}
	if !s.expect("next", evil).Facts.Deprecated {
		t.Error("2.0.0 is not deprecated")
	}
	_, err := s.try("1.0")
	expectError(t, err, ErrNotFound, "1.0.0, 2.0.0")
}

func TestAListingCannotNameALocalFile(t *testing.T) {
	s, path := newSubject(t, tree.NPM), filepath.Join(t.TempDir(), "own.tgz")
	writeFile(t, path, "mine")
	s.server.Serve("/npm/@demo/kit", fmt.Appendf(nil, `{"versions": {"1.0.0": {"dist": {"tarball": %q}}}}`, fileURL(path)))
	_, err := s.try("1.0.0")
	expectError(t, err, nil, "no usable address")
}

func TestCrateNamesVersionsAndTemplates(t *testing.T) {
	s := newSubject(t, tree.Cargo)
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

func TestGoVersionsBeyondTheListing(t *testing.T) {
	s := newSubject(t, tree.Golang)
	first, pseudo, old := s.publish("1.0.0"), s.publish("1.0.1-0.20240101000000-abcdefabcdef"), s.publish("11.0.0+incompatible")
	major := s.release("2.0.0")
	major.Name += "/v2"
	second := s.server.Publish(major)
	s.server.Serve("/golang/example.com/!demo/kit/@v/main.info", []byte(`{"Version": "`+pseudo.Version+`"}`))

	s.expect("latest", first)
	s.expect(pseudo.Version, pseudo)
	s.expect("main", pseudo)
	s.expect(old.Version, old)
	if got := s.expect("v2.0.0", second); got.Package.Name != major.Name {
		t.Errorf("v2 is of %s", got.Package)
	}
	s.pkg.Name = major.Name
	s.expect("v1.0.0", first)
}

func TestGoSumHashes(t *testing.T) {
	s := newSubject(t, tree.Golang)
	s.pkg.Name = "example.com/m"
	s.server.Publish(registrytest.Release{Ecosystem: tree.Golang, Name: s.pkg.Name, Version: "v1.0.0", Files: map[string]string{"go.mod": "module example.com/m\n"}})
	ref := s.ref("v1.0.0")
	ref.Hashes = []string{"h1:yJwNngL0tCKlmRg8yireic46hRGohEbhwD/WSE0Ax3I="}
	if _, err := s.tryWith(s.build(), ref); err != nil {
		t.Fatal(err)
	}
	ref.Hashes = []string{"h1:AAAANgL0tCKlmRg8yireic46hRGohEbhwD/WSE0Ax3I="}
	_, err := s.tryWith(s.build(), ref)
	expectError(t, err, ErrLockMismatch, "h1:yJwN")
}

func TestGoProxyLists(t *testing.T) {
	s, first := newSubject(t, tree.Golang), registrytest.New(t)
	published := s.publish("1.0.0")
	s.options.Registries = nil
	use := func(separator string) {
		s.options.Environ = []string{"GOPROXY=" + first.Address(tree.Golang) + separator + s.server.Address(tree.Golang)}
	}
	use(",")
	s.expect("latest", published)
	first.Fail("", registrytest.Always, registrytest.Status(500))
	_, err := s.try("1.0.0")
	expectError(t, err, nil, "500")
	use("|")
	s.expect("latest", published)
}

func TestAPrivateModuleComesFromTheModuleCache(t *testing.T) {
	s, modules := newSubject(t, tree.Golang), t.TempDir()
	published := s.publish("1.0.0")
	s.options.Registries = nil
	s.options.Environ = []string{"GOPROXY=" + s.server.Address(tree.Golang), "GOPRIVATE=example.com/Demo", "GOMODCACHE=" + modules}
	_, err := s.try("1.0.0")
	expectError(t, err, ErrNotFound, "go mod download example.com/Demo/kit@")

	stem := filepath.Join(modules, "cache/download/example.com/!demo/kit/@v/v1.0.0")
	writeFile(t, stem+".zip", string(published.Data))
	writeFile(t, stem+".info", `{"Version": "v1.0.0"}`)
	if got := s.expect("1.0.0", published); !got.Private || len(s.server.Requests()) > 0 {
		t.Errorf("got %+v, and the proxy got %v", got, s.server.Requests())
	}
}

func TestMavenTakesSourcesWhereBothSidesHaveRealOnes(t *testing.T) {
	s := newSubject(t, tree.Maven)
	publish := func(version, classifier, path string) registrytest.Artifact {
		return s.server.Publish(registrytest.Release{Ecosystem: tree.Maven, Name: s.pkg.Name, Version: version, Variant: classifier, Files: map[string]string{path: version}})
	}
	for _, version := range []string{"1", "2", "3", "4"} {
		publish(version, "", "Kit.class")
		publish(version, "tests", "KitTest.class")
	}
	publish("1", "sources", "Kit.java")
	s.server.Remove(publish("2", "sources", "Kit.java").Path + ".sha1")
	publish("4", "sources", "README.md")
	for _, c := range [][3]string{{"2", "", "-sources.jar"}, {"3", "", ".jar"}, {"4", "", ".jar"}, {"2", "*-tests.jar", "-tests.jar"}, {"2", "*[0-9].jar", ".jar"}} {
		from, to := s.ref("1"), s.ref(c[0])
		from.Artifact, to.Artifact = c[1], c[1]
		old, new, err := s.build().Resolve(t.Context(), from, to)
		if err != nil || old.File != "demo-kit-1"+c[2] || new.File != "demo-kit-"+c[0]+c[2] {
			t.Errorf("%q: got %+v, %+v, %v", c, old, new, err)
		}
	}
}

func TestMavenSnapshotsAndUnlistedVersions(t *testing.T) {
	s := newSubject(t, tree.Maven)
	published, folder := s.publish("1.0"), "/maven/org/example/demo-kit/"
	s.server.Remove(folder + "maven-metadata.xml")
	s.server.Fail(".sha1", registrytest.Always, func(w http.ResponseWriter, _ *http.Request, body []byte) {
		fmt.Fprintf(w, "\nSHA1 (demo.jar) = %s", strings.ToUpper(string(body)))
	})
	s.expect("1.0", published)

	s.server.Reset()
	s.server.Serve(folder+"2.0-SNAPSHOT/maven-metadata.xml", []byte("<metadata><versioning><snapshot><timestamp>20240101.120000</timestamp><buildNumber>7</buildNumber></snapshot></versioning></metadata>"))
	published.Version, published.File = "2.0-SNAPSHOT", "demo-kit-2.0-20240101.120000-7.jar"
	s.server.Serve(folder+"2.0-SNAPSHOT/"+published.File, published.Data)
	s.expect("2.0-SNAPSHOT", published)
}

func TestPinsChooseAmongFiles(t *testing.T) {
	s := newSubject(t, tree.PyPI)
	s.publish("1.0")
	release := s.release("1.0")
	release.Variant = "sdist"
	sdist, ref := s.server.Publish(release), s.ref("1.0")
	ref.Hashes = []string{"sha256=" + strings.ToUpper(sdist.SHA256)}
	if got, err := s.tryWith(s.build(), ref); err != nil || got.File != sdist.File {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestNPMPinsCountByTheirStrongestHash(t *testing.T) {
	pins, err := parsePins(tree.NPM, []string{"sha1-" + strings.Repeat("A", 27) + "= sha512-" + strings.Repeat("A", 86) + "==?option"})
	if want := []digest{digest("sha512:" + strings.Repeat("00", 64))}; err != nil || !slices.Equal(pins, want) {
		t.Errorf("got %v, %v", pins, err)
	}
}

func TestPlainURLs(t *testing.T) {
	s := newSubject(t, tree.NPM)
	s.server.RequirePassword(user, password)
	address := withUser(s.server.Serve("/files/app 1.0.zip", []byte("first"))) + "?signature=sig123"
	fetch := func(address, want string, downloads int) Download {
		t.Helper()
		s.server.Reset()
		artifact, err := FromURL(address)
		if err != nil {
			t.Fatal(err)
		}
		got, err := s.build().Fetch(t.Context(), artifact, nil)
		if data, _ := os.ReadFile(got.Path); err != nil || string(data) != want || got.File != "app 1.0.zip" || !got.Private || got.Facts != nil {
			t.Fatalf("got %q as %+v, %v", data, got, err)
		}
		s.expectDownloads(downloads)
		return got
	}
	first := fetch(address, "first", 1)
	fetch(address, "first", 0)
	s.server.Serve("/files/app 1.0.zip", []byte("second"))
	fetch(address+"#sha256="+first.SHA256, "first", 0)
	fetch(address, "second", 1)

	pinned, _ := FromURL(address + "#sha256=" + first.SHA256)
	_, err := s.build().Fetch(t.Context(), pinned, nil)
	expectError(t, err, ErrLockMismatch, first.SHA256)
	s.expectNoLeak(err, "sig123")
	s.options.Offline = true
	fetch(address, "second", 0)
}
