package registry

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/git-pkgs/registries"
	_ "github.com/git-pkgs/registries/all" // registers the public addresses
	"golang.org/x/net/http/httpproxy"

	"diffpress/content/ecosystem"
)

// A config is what an ecosystem's own settings say.
type config struct {
	indexes  func(name string) []index        // where to look for a package, in order
	pooled   bool                             // all indexes count, not only the first that has the package
	firstFit bool                             // but for a range, only up to the first that has a version in it
	named    func(alias string) (index, bool) // the registry that a lock file calls so; may be nil
	keys     keyring
	proxy    string
	noProxy  string
	caFile   string
	notFound func(name string) string // a hint for a missing package; may be nil
}

// An index is a registry as a setting names it.
type index struct {
	address string // may hold credentials
	setting string // where it is named, for messages
	lenient bool   // any failure leads on to the next index
	private bool   // what it holds is private, though it asks for no credentials
	partial bool   // a version that it lacks may be in the next
	absent  string // further statuses that mean "not here", as in "[401 403]"
}

func always(indexes ...index) func(string) []index { return func(string) []index { return indexes } }

// publicIndex returns the registry that an ecosystem's installer uses when nothing is set.
func publicIndex(eco ecosystem.ID) index {
	address := registries.DefaultURL(string(eco))
	switch eco {
	case ecosystem.PyPI:
		address += "/simple"
	case ecosystem.Cargo: // the web API allows one request a second; the index beside it has no limit
		address = strings.Replace(address, "://", "://index.", 1)
	}
	return index{address: address, setting: "the public registry"}
}

func isPublic(eco ecosystem.ID, address string) bool {
	given, err := parseAddress(address)
	return err == nil && slices.ContainsFunc([]string{publicIndex(eco).address, registries.DefaultURL(string(eco))},
		func(public string) bool {
			known, err := url.Parse(public)
			return err == nil && hostOf(known) == hostOf(given)
		})
}

// CheckAddress says what is wrong with a registry's address, without repeating it.
func CheckAddress(address string) error {
	_, err := parseAddress(address)
	return err
}

func parseAddress(address string) (*url.URL, error) {
	parsed, err := url.Parse(strings.TrimPrefix(strings.TrimSpace(address), "sparse+"))
	if err != nil || !isWeb(parsed) && parsed.Scheme != "file" || ambiguous(parsed) {
		return nil, errorf(nil, "the address is not a valid http, https or file URL").
			withHint("write it like https://registry.example/path/, with any / ? # or %% in a password percent-encoded")
	}
	return parsed, nil
}

func isWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" }

// ambiguous spots "https://user:12#34@host", where a password's first part reads as a
// port, and a token as the host that a message would then name.
func ambiguous(u *url.URL) bool {
	return u.User == nil && u.Path == "" && strings.Contains(u.RawQuery+u.Fragment, "@")
}

// A route is the way to one ecosystem's registries, or to plain URLs.
type route struct {
	config
	project   string // as in Ref
	transport *http.Transport
	stall     time.Duration
}

func (c *Client) route(ctx context.Context, eco ecosystem.ID, project string) (*route, error) {
	return c.routes.get(ctx, string(eco)+":"+project, func() (*route, error) {
		r := route{project: project}
		var err error
		if r.stall, err = c.Stall(); err != nil {
			return nil, err
		}
		if protocol := protocols[eco]; protocol != nil {
			if r.config, err = protocol.configure(c.settings.within(project)); err != nil {
				return nil, err
			}
		}
		r.keys = append(r.keys, c.settings.netrc()...)
		if r.transport, err = newTransport(c.settings, r, c.limits.Connections); err == nil {
			c.transports.Store(r.transport, nil)
		}
		return &r, err
	})
}

func newTransport(s *settings, own route, connections int) (*http.Transport, error) {
	proxy := (&httpproxy.Config{
		HTTPProxy:  cmp.Or(own.proxy, s.env("HTTP_PROXY", "http_proxy")),
		HTTPSProxy: cmp.Or(own.proxy, s.env("HTTPS_PROXY", "https_proxy")),
		NoProxy:    cmp.Or(own.noProxy, s.env("NO_PROXY", "no_proxy")),
	}).ProxyFunc()
	transport := &http.Transport{
		Proxy:                  func(r *http.Request) (*url.URL, error) { return proxy(r.URL) },
		OnProxyConnectResponse: checkTunnel,
		ForceAttemptHTTP2:      true,
		MaxConnsPerHost:        connections,
		MaxIdleConnsPerHost:    connections,
		TLSHandshakeTimeout:    own.stall,
	}
	if own.caFile == "" {
		return transport, nil
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	if pem, err := s.readFile(own.caFile); err != nil || !roots.AppendCertsFromPEM(pem) {
		return nil, errorf(nil, "cannot read certificates from %s", s.shorten(own.caFile)).
			withHint("the package manager's settings name this file; it must be in PEM format")
	}
	transport.TLSClientConfig = &tls.Config{RootCAs: roots}
	return transport, nil
}

// A source is an index while one question is put to it. It is not for concurrent use.
type source struct {
	index
	client *Client
	route  *route
	base   *url.URL // without credentials
	keys   keyring
}

func (c *Client) newSource(r *route, ix index) (*source, error) {
	base, err := parseAddress(ix.address)
	if err != nil {
		return nil, errorf(nil, "%s: %v", ix.setting, err).withHint("%s", hintOf(err))
	}
	base.User, base.Fragment = nil, ""
	return &source{index: ix, client: c, route: r, base: base, keys: append(keysIn(ix.address), r.keys...)}, nil
}

// sources returns where to look for ref's package, in order.
func (c *Client) sources(ctx context.Context, ref Ref) (*route, []*source, error) {
	if err := checkName(ref.Package); err != nil {
		return nil, nil, err
	}
	eco := ref.Package.Ecosystem
	r, err := c.route(ctx, eco, ref.Project)
	if err != nil {
		return nil, nil, err
	}
	indexes := r.indexes(ref.Package.Name)
	if address := c.registries[eco]; address != "" {
		indexes = []index{{address: address, setting: "the manifest or --registry"}}
	}
	if alias := ref.RegistryAlias; alias != "" && r.named != nil {
		ix, defined := r.named(alias)
		if !defined && ref.Registry == "" {
			return nil, nil, errorf(nil, "the lock file takes %s from the registry %q, which no setting names",
				ref.Package, alias).
				withHint("give its address under namedRegistries in pnpm-workspace.yaml")
		}
		indexes = []index{ix}
	}
	// A lock file may be a stranger's, so it cannot send us to a folder of this machine.
	if IsURL(strings.TrimPrefix(ref.Registry, "sparse+")) && !isPublic(eco, ref.Registry) {
		indexes = []index{{address: ref.Registry, setting: "the registry named with the package"}}
	}
	sources := make([]*source, len(indexes))
	for i, ix := range indexes {
		if sources[i], err = c.newSource(r, ix); err != nil {
			return nil, nil, err
		}
	}
	return r, sources, nil
}

// Hosts reports whether an address is on the host of a registry in which ref's package is looked for.
func (c *Client) Hosts(ctx context.Context, ref Ref, address string) bool {
	target, err := parseAddress(address)
	if err != nil {
		return false
	}
	_, sources, _ := c.sources(ctx, ref) // faulty settings name no registry
	return slices.ContainsFunc(sources, func(s *source) bool { return hostOf(s.base) == hostOf(target) })
}

// Registries returns the addresses at which ref's package is looked for, in order and without credentials.
// It asks none of them.
func (c *Client) Registries(ctx context.Context, ref Ref) ([]*url.URL, error) {
	_, sources, err := c.sources(ctx, ref)
	var addresses []*url.URL
	for _, s := range sources {
		address := *s.base
		address.Host = hostOf(s.base)
		address.Path = strings.TrimRight(address.Path, "/")
		addresses = append(addresses, &address)
	}
	return addresses, err
}

// pooled reports whether the next index counts too, for a package that this one has.
func (s *source) pooled() bool { return s.route.pooled || s.partial }

// at returns the address of a path, which must be escaped, below the source.
func (s *source) at(path string) string {
	base := *s.base
	base.RawQuery = ""
	address := strings.TrimRight(base.String(), "/") + "/" + path
	if s.base.RawQuery != "" {
		address += "?" + s.base.RawQuery
	}
	return address
}

// String names the source for a message.
func (s *source) String() string { return placeOf(s.base) + " (" + s.setting + ")" }

// placeOf is all that messages tell of an address: some registries put a token in the path.
func placeOf(u *url.URL) string { return cmp.Or(u.Host, "a local folder") }
