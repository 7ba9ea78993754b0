package registry

import (
	"encoding/base64"
	"net/url"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

// Public servers of these two kinds are covered by the command's test that builds a site from them.

func TestPrivatePypiserver(t *testing.T) {
	t.Parallel()
	s := newSubject(t, ecosystem.PyPI)
	address := registrytest.StartPypiserver(t, true, s.release("1.9.0"), s.release("1.10.0"))
	withPassword := func(password string) string {
		return "PIP_INDEX_URL=" + strings.Replace(address, "//", "//"+url.UserPassword(registrytest.User, password).String()+"@", 1)
	}
	s.expectGuarded([]string{withPassword("wrong")}, []string{withPassword(registrytest.Password)})
}

func TestPrivateVerdaccio(t *testing.T) {
	t.Parallel()
	s := newSubject(t, ecosystem.NPM)
	address := registrytest.StartVerdaccio(t, true, s.release("1.9.0"), s.release("1.10.0"))
	withPassword := func(password string) []string {
		auth := base64.StdEncoding.EncodeToString([]byte(registrytest.User + ":" + password))
		return []string{"npm_config_registry=" + address, "npm_config_" + strings.TrimPrefix(address, "http:") + ":_auth=" + auth}
	}
	s.expectGuarded(withPassword("wrong"), withPassword(registrytest.Password))
}

func (s *subject) expectGuarded(wrong, right []string) {
	s.options.Registries = nil
	s.options.Environ = wrong
	_, err := s.try("1.9.0")
	expectError(s, err, ErrDenied, "sent and refused")

	s.options.Environ = right
	if got := s.expect("latest", registrytest.Pack(s.release("1.10.0"))); !got.Private || got.Cached {
		s.Errorf("the first build got %+v", got)
	}
	if got := s.expect("1.10.0", registrytest.Pack(s.release("1.10.0"))); !got.Private || !got.Cached {
		s.Errorf("the second build got %+v", got)
	}
	_, err = s.try("1.9.5")
	expectError(s, err, ErrNotFound, "1.9.0, 1.10.0")
	s.expectNoLeak(nil, "sesame", basicAuth(registrytest.User, registrytest.Password))
}
