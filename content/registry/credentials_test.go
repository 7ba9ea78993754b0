package registry

import (
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

const user, password = "t0ken-as-user", "s3cret"

func withUser(address string) string {
	return strings.Replace(address, "//", "//"+user+":"+password+"@", 1)
}

func (s *subject) usePassword() {
	s.server.RequirePassword(user, password)
	s.options.Registries[s.pkg.Ecosystem] = withUser(s.server.Address(s.pkg.Ecosystem))
}

// expectNoLeak searches an error, and the names and contents of the cache's files.
func (s *subject) expectNoLeak(err error, more ...string) {
	s.Helper()
	texts := []string{fmt.Sprintf("%+v %s", err, hintOf(err))}
	for path, data := range readAll(s, s.options.Cache.Dir()) {
		texts = append(texts, path+"\n"+string(data))
	}
	for _, secret := range append(more, user, password, basicAuth(user, password)) {
		for _, text := range texts {
			if strings.Contains(text, strings.TrimPrefix(secret, "Basic ")) {
				s.Errorf("%q is in %q", secret, text)
			}
		}
	}
}

func expectNoCredentials(t testing.TB, server *registrytest.Server) {
	t.Helper()
	if len(server.Requests()) == 0 {
		t.Error("the other host was never asked")
	}
	for _, r := range server.Requests() {
		if r.Header.Get("Authorization") != "" || r.Header.Get("Referer") != "" {
			t.Errorf("the other host got %v for %s", r.Header, r.Path)
		}
	}
}

func TestCredentialsDoNotFollowARedirect(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		other := registrytest.New(s)
		other.Publish(s.release("1.0.0"))
		s.usePassword()
		s.server.Fail(published.Path, 1, registrytest.RedirectTo(other.URL))
		s.server.Fail(s.listing, 1, registrytest.RedirectTo(other.URL))
		if !s.expect("1.0.0", published).Private {
			s.Error("the download does not count as private")
		}
		expectNoCredentials(s, other)
		s.expectNoLeak(nil)
	})
}

func TestTheCacheRemembersThatCredentialsWereUsed(t *testing.T) {
	inEachEcosystem(t, func(s *subject) {
		published := s.publish("1.0.0")
		s.server.RequirePassword(user, password)
		_, err := s.try("1.0.0")
		expectError(s, err, ErrDenied, "401", "no credentials are set")

		s.usePassword()
		s.expect("1.0.0", published)
		s.options.Registries = s.server.Registries()
		s.options.Offline = true
		if !s.expect("1.0.0", published).Private {
			s.Error("an offline build without the credentials does not know of them")
		}
	})
}

func TestSecretsInAListingAreUsedButNotKept(t *testing.T) {
	s := newSubject(t, ecosystem.PyPI)
	files := registrytest.New(t)
	first := files.Publish(s.release("1.0.0"))
	second := files.Publish(s.release("2.0.0"))
	files.RequirePassword(user, password)
	page := ""
	for _, a := range []registrytest.Artifact{first, second} {
		page += fmt.Sprintf(`<a href="%s?signature=sig123#sha256=%s">x</a>`, withUser(a.URL), a.SHA256)
	}
	s.server.Serve("/pypi/simple/demo-kit/", []byte(page))
	s.expect("1.0.0", first)
	s.expect("2.0.0", second) // whose address the cached listing lacks
	s.expectNoLeak(nil, "sig123")
	s.options.Offline = true
	s.expect("1.0.0", first)
}

func TestNetrcServesOnlyTheHostsThatItNames(t *testing.T) {
	s := newSubject(t, ecosystem.Gem)
	other := registrytest.New(t)
	published := s.publish("1.0.0")
	other.Publish(s.release("1.0.0"))
	s.server.RequirePassword(user, password)
	s.options.Home = t.TempDir()
	writeFile(t, filepath.Join(s.options.Home, ".netrc"), "# mine\r\nmachine 127.0.0.1\r\n login "+user+"\r\n password "+password+"\r\ndefault login any password any\r\n")
	s.server.Fail(published.Path, 1, registrytest.RedirectTo(strings.Replace(other.URL, "127.0.0.1", "localhost", 1)))
	s.expect("1.0.0", published)
	expectNoCredentials(t, other)
}

func TestHTTPSIsNeverLeftForHTTP(t *testing.T) {
	s := newSubject(t, ecosystem.PyPI)
	published := s.publish("1.0.0")
	secure := httptest.NewUnstartedServer(s.server)
	secure.Config.ErrorLog = log.New(io.Discard, "", 0) // the first handshake is meant to fail
	secure.StartTLS()
	t.Cleanup(secure.Close)
	s.options.Registries[ecosystem.PyPI] = withUser(secure.URL) + "/pypi/simple"
	_, err := s.try("1.0.0")
	expectError(t, err, nil, "certificate")

	authority := filepath.Join(t.TempDir(), "authority.pem")
	writeFile(t, authority, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})))
	s.options.Environ = []string{"PIP_CERT=" + authority}
	s.server.Fail(published.Path, 1, registrytest.RedirectTo(s.server.URL))
	_, err = s.try("1.0.0")
	expectError(t, err, nil, `from https to "http"`)
	s.expect("1.0.0", published)
}

func TestAProxyIsUsed(t *testing.T) {
	s := newSubject(t, ecosystem.Gem)
	published := s.publish("1.0.0")
	// The server stands in as the proxy, so the registry's name is never looked up.
	s.options.Registries[ecosystem.Gem] = "http://gems.invalid/gem"
	s.options.Environ = []string{"http_proxy=" + withUser(s.server.URL)}
	if s.expect("1.0.0", published).Private {
		t.Error("a proxy's password made the package private")
	}
	if got := s.server.Requests()[0].Header; got.Get("Proxy-Authorization") != basicAuth(user, password) || got.Get("Authorization") != "" {
		t.Errorf("the proxy got %v", got)
	}

	s.server.Reset()
	s.options.Registries[ecosystem.Gem] = "https://gems.invalid/gem"
	s.options.Environ = []string{"HTTPS_PROXY=" + withUser(s.server.URL)}
	_, err := s.try("1.0.0")
	if got := s.server.Requests(); err == nil || len(got) == 0 || got[0].Method != http.MethodConnect {
		t.Errorf("the proxy got %v, and the error is %v", got, err)
	}
	s.expectNoLeak(err)
}

func TestABadAddressIsNotRepeated(t *testing.T) {
	s := newSubject(t, ecosystem.PyPI)
	s.options.Offline = true
	for _, address := range []string{
		"https://" + user + ":" + password + "/x@index.example/", "https://" + user + ":12#" + password + "@index.example/",
		"https://" + user + ":" + password + "%zz@index.example/", user + ":" + password + "@index.example", "ftp://" + user + "@index.example",
	} {
		s.options.Registries[ecosystem.PyPI] = address
		_, err := s.try("1.0.0")
		expectError(t, err, nil, "--registry", "not a valid")
		s.expectNoLeak(err)
		_, err = FromURL(address)
		expectError(t, err, nil, "not a valid")
		s.expectNoLeak(err)
	}
}

func TestWhichAddressesGetAKey(t *testing.T) {
	base, _ := url.Parse("https://index.example/team/simple")
	src := source{base: base, keys: append(keysFor("https://index.example/other/", "other"), keysFor(base.String(), "team")...)}
	for address, want := range map[string]string{
		"https://index.example/team/simple/x/": "team",
		"https://INDEX.example:443/other/x":    "other",
		"https://index.example/files/x.whl":    "team",
		"https://index.example:8443/team/":     "",
		"https://index.example.org/team/":      "",
		"https://files.index.example/team/":    "",
		"http://index.example/team/simple/":    "",
	} {
		if u, _ := url.Parse(address); src.authorization(u) != want {
			t.Errorf("%s gets %q, want %q", address, src.authorization(u), want)
		}
	}
}
