package registry

import (
	"path/filepath"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

func TestGoVersionsBeyondTheListing(t *testing.T) {
	s := newSubject(t, ecosystem.Golang)
	first := s.publish("1.0.0")
	pseudo := s.publish("1.0.1-0.20240101000000-abcdefabcdef")
	old := s.publish("11.0.0+incompatible")
	major := s.release("2.0.0")
	major.Name += "/v2"
	second := s.server.Publish(major)
	s.server.Serve("/golang/example.com/!demo/kit/@v/main.info", []byte(`{"Version": "`+pseudo.Version+`"}`))

	s.server.Remove(strings.TrimSuffix(first.Path, ".zip") + ".info")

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
	s := newSubject(t, ecosystem.Golang)
	s.pkg.Name = "example.com/m"
	s.server.Publish(registrytest.Release{Ecosystem: ecosystem.Golang, Name: s.pkg.Name, Version: "v1.0.0", Files: map[string]string{"go.mod": "module example.com/m\n"}})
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
	s := newSubject(t, ecosystem.Golang)
	first := registrytest.New(t)
	published := s.publish("1.0.0")
	s.options.Registries = nil
	use := func(separator string) {
		s.options.Environ = []string{"GOPROXY=" + first.Address(ecosystem.Golang) + separator + s.server.Address(ecosystem.Golang)}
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
	s := newSubject(t, ecosystem.Golang)
	modules := t.TempDir()
	published := s.publish("1.0.0")
	s.options.Registries = nil
	s.options.Environ = []string{"GOPROXY=" + s.server.Address(ecosystem.Golang), "GOPRIVATE=example.com/Demo", "GOMODCACHE=" + modules}
	_, err := s.try("1.0.0")
	expectError(t, err, ErrNotFound, "go mod download example.com/Demo/kit@")

	stem := filepath.Join(modules, "cache/download/example.com/!demo/kit/@v/v1.0.0")
	writeFile(t, stem+".zip", string(published.Data))
	writeFile(t, stem+".info", `{"Version": "v1.0.0"}`)
	if got := s.expect("1.0.0", published); !got.Private || len(s.server.Requests()) > 0 {
		t.Errorf("got %+v, and the proxy got %v", got, s.server.Requests())
	}
}
