// Package registrytest is a registry for tests. One loopback server speaks the protocols of
// all six ecosystems, well enough for their real installers, and serves packages that the
// test makes. It logs requests, and fails them on demand.
package registrytest

import (
	"bytes"
	"cmp"
	"crypto/md5"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// Ecosystems are those that a Server speaks for.
var Ecosystems = ecosystem.All()

// A Server is safe for concurrent use, and stops when its test ends.
type Server struct {
	URL string

	mu        sync.Mutex
	pages     map[string]page // by decoded path
	artifacts map[tree.Package][]Artifact
	faults    []*plannedFault
	requests  []Request
	demanded  string // the Authorization header
	htmlOnly  bool
}

type page struct {
	body        []byte
	contentType string
	etag        string
	modified    time.Time
	asJSON      *page // the form for those who accept it
}

func newPage(contentType string, body []byte) page {
	// Older Bundlers check that the ETag is this digest.
	return page{body: body, contentType: contentType, etag: fmt.Sprintf(`"%x"`, md5.Sum(body))}
}

const artifactType = "application/octet-stream"

// A Request is one that the server received.
type Request struct {
	Method, Path string
	Header       http.Header
	Download     bool // a GET of an artifact, however it was answered
	Unchanged    bool // it named the page's current ETag
}

// New starts an empty registry.
func New(t testing.TB) *Server {
	s := &Server{pages: map[string]page{}, artifacts: map[tree.Package][]Artifact{}}
	server := httptest.NewServer(s)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Address returns an ecosystem's registry, with a final slash. Cargo wants "sparse+" before it.
func (s *Server) Address(eco ecosystem.ID) string {
	if eco == ecosystem.PyPI {
		return s.URL + "/pypi/simple/"
	}
	return s.URL + "/" + string(eco) + "/"
}

// Registries returns all six addresses.
func (s *Server) Registries() map[ecosystem.ID]string {
	all := map[ecosystem.ID]string{}
	for _, eco := range Ecosystems {
		all[eco] = s.Address(eco)
	}
	return all
}

// Publish packs a release and lists it. It replaces an earlier file of the same name.
func (s *Server) Publish(release Release) Artifact {
	artifact := Pack(release)
	pkg := tree.Package{Ecosystem: release.Ecosystem, Name: release.Name}
	format := formats[release.Ecosystem]
	artifact.Path = format.path(artifact)
	artifact.URL = s.URL + artifact.Path

	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.IndexFunc(s.artifacts[pkg], func(a Artifact) bool { return a.File == artifact.File }); at >= 0 {
		s.artifacts[pkg][at] = artifact
	} else {
		s.artifacts[pkg] = append(s.artifacts[pkg], artifact)
	}
	file := newPage(artifactType, artifact.Data)
	file.modified = release.Facts.Published
	s.pages[artifact.Path] = file
	format.index(s, s.artifacts[pkg])
	return artifact
}

// Serve puts a file at a path, such as "/files/app-1.0.zip", and returns its URL.
// It counts as an artifact, unless it replaces a listing.
func (s *Server) Serve(path string, body []byte) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages[path] = newPage(cmp.Or(s.pages[path].contentType, artifactType), body)
	return s.URL + path
}

// Remove makes a path answer 404.
func (s *Server) Remove(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.pages, path)
}

// RequirePassword makes every request need this user and password.
func (s *Server) RequirePassword(user, password string) {
	request := http.Request{Header: http.Header{}}
	request.SetBasicAuth(user, password)
	s.RequireAuthorization(request.Header.Get("Authorization"))
}

// RequireAuthorization makes every request need this header, such as "Bearer TOKEN".
func (s *Server) RequireAuthorization(header string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.demanded = header
}

// HTMLOnly makes the Simple API answer in HTML whatever is asked for, as older indexes do.
func (s *Server) HTMLOnly() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.htmlOnly = true
}

// Requests returns those since the last Reset, in order.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Count returns how many Requests have part in their path.
func (s *Server) Count(part string) int {
	return len(slices.DeleteFunc(s.Requests(), func(r Request) bool { return !strings.Contains(r.Path, part) }))
}

// Downloads returns how many Requests asked for an artifact that the client did not have.
func (s *Server) Downloads() int {
	return len(slices.DeleteFunc(s.Requests(), func(r Request) bool { return !r.Download || r.Unchanged }))
}

// Reset forgets the requests and the faults.
func (s *Server) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = nil
	s.faults = nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	answer, found := s.pages[r.URL.Path]
	if answer.asJSON != nil && !s.htmlOnly && strings.Contains(r.Header.Get("Accept"), answer.asJSON.contentType) {
		answer = *answer.asJSON
	}
	etag := answer.etag
	s.requests = append(s.requests, Request{
		Method: r.Method, Path: r.URL.Path, Header: r.Header.Clone(),
		Download: answer.contentType == artifactType && r.Method == http.MethodGet, Unchanged: found && r.Header.Get("If-None-Match") == etag,
	})
	denied := s.demanded != "" && r.Header.Get("Authorization") != s.demanded
	var fault Fault
	if !denied {
		fault = s.takeFault(r)
	}
	s.mu.Unlock()

	switch {
	case denied:
		w.Header().Set("WWW-Authenticate", `Basic realm="registrytest"`)
		http.Error(w, "credentials are needed", http.StatusUnauthorized)
	case fault != nil:
		w.Header().Set("Content-Type", answer.contentType)
		fault(w, r, answer.body)
	case !found:
		http.NotFound(w, r)
	default:
		w.Header().Set("Content-Type", answer.contentType)
		w.Header().Set("ETag", etag)
		http.ServeContent(w, r, "", answer.modified, bytes.NewReader(answer.body))
	}
}
