package registry

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

// behind puts a host in front of the subject's server, which may change each answer's status.
func (s *subject) behind(status func(r *http.Request, given int) int) {
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		s.server.ServeHTTP(answer, r)
		w.WriteHeader(status(r, answer.Code))
		answer.Body.WriteTo(w)
	}))
	s.Cleanup(front.Close)
	s.options.Registries[s.pkg.Ecosystem] = strings.Replace(s.server.Address(s.pkg.Ecosystem), s.server.URL, front.URL, 1)
}

func TestABucketThatForbidsWhatItLacks(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		s.server.Remove(published.Path + ".sha1")
		s.server.Remove(strings.TrimSuffix(published.Path, ".zip") + ".info")
		s.behind(func(_ *http.Request, given int) int {
			if given == http.StatusNotFound {
				return http.StatusForbidden
			}
			return given
		})
		for _, s.options.Offline = range []bool{false, true} {
			s.expect("1.0.0", published)
		}
	})
}

func TestMavenWithNeitherHEADNorChecksums(t *testing.T) {
	for _, refusal := range []int{http.StatusNotImplemented, http.StatusNotFound} {
		s := newSubject(t, ecosystem.Maven)
		published := s.publish("1.0")
		s.server.Remove(published.Path + ".sha1")
		s.behind(func(r *http.Request, given int) int {
			if r.Method == http.MethodHead {
				return refusal
			}
			return given
		})
		for _, s.options.Offline = range []bool{false, false, true} {
			s.expect("1.0", published)
		}
		s.expectDownloads(1)
	}
}

func TestMavenChecksAnotherHashWhereThereIsNoSHA1(t *testing.T) {
	s := newSubject(t, ecosystem.Maven)
	published := s.publish("1.0")
	s.server.Remove(published.Path + ".sha1")
	s.server.Serve(published.Path+".sha256", []byte(strings.Repeat("a", 64)))
	_, err := s.try("1.0")
	expectError(t, err, ErrWrongHash, "sha256:aaaa")
}

func TestASimplePageIsReadWhateverItsLabel(t *testing.T) {
	s := newSubject(t, ecosystem.PyPI)
	published := s.publish("1.0")
	s.server.Fail(s.listing, registrytest.Always, func(w http.ResponseWriter, _ *http.Request, json []byte) {
		w.Header().Set("Content-Type", "text/html")
		w.Write(json)
	})
	s.expect("1.0", published)
}
