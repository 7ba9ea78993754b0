package registry

import (
	"os"
	"slices"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
)

func TestPinsChooseAmongFiles(t *testing.T) {
	s := newSubject(t, ecosystem.PyPI)
	s.publish("1.0")
	release := s.release("1.0")
	release.Variant = "sdist"
	sdist := s.server.Publish(release)
	ref := s.ref("1.0")
	ref.Hashes = []string{"sha256=" + strings.ToUpper(sdist.SHA256)}
	if got, err := s.tryWith(s.build(), ref); err != nil || got.File != sdist.File {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestNPMPinsCountByTheirStrongestHash(t *testing.T) {
	pins, err := parsePins(ecosystem.NPM, []string{"sha1-" + strings.Repeat("A", 27) + "= sha512-" + strings.Repeat("A", 86) + "==?option"})
	if want := []digest{digest("sha512:" + strings.Repeat("00", 64))}; err != nil || !slices.Equal(pins, want) {
		t.Errorf("got %v, %v", pins, err)
	}
}

func TestPlainURLs(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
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
