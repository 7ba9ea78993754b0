package registry

import (
	"encoding/base64"
	"net/url"
	"strings"

	"github.com/bgentry/go-netrc/netrc"
)

// A key is an Authorization header and the addresses that it is for.
type key struct {
	host      string // as from hostOf
	anyPort   bool
	path      string // a prefix that ends in a slash, or empty
	httpsOnly bool
	header    string
}

// A keyring holds keys from the strongest setting to the weakest.
type keyring []key

// hostOf returns the host in lower case, with its port unless that is the scheme's own.
func hostOf(u *url.URL) string {
	host := strings.ToLower(u.Host)
	if u.Scheme == "https" {
		return strings.TrimSuffix(host, ":443")
	}
	return strings.TrimSuffix(host, ":80")
}

func basicAuth(user, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

func userAuth(user *url.Userinfo) string {
	password, _ := user.Password()
	return basicAuth(user.Username(), password)
}

// keysFor ties a header to an index's host. The first key lets it beat that of another
// index on the same host.
func keysFor(address, header string) keyring {
	u, err := parseAddress(address)
	if err != nil {
		return nil
	}
	wide := key{host: hostOf(u), httpsOnly: u.Scheme == "https", header: header}
	narrow := wide
	narrow.path = strings.TrimRight(u.Path, "/") + "/"
	return keyring{narrow, wide}
}

// keysIn returns the keys for the credentials that an address holds, if any.
func keysIn(address string) keyring {
	if u, err := parseAddress(address); err == nil && u.User != nil {
		return keysFor(address, userAuth(u.User))
	}
	return nil
}

func keysInAll(indexes []index) keyring {
	var keys keyring
	for _, ix := range indexes {
		keys = append(keys, keysIn(ix.address)...)
	}
	return keys
}

// lookup returns the key with the longest path that fits u, or the zero key.
func (keys keyring) lookup(u *url.URL) key {
	var best key
	for _, k := range keys {
		sameHost := k.host == hostOf(u) || k.anyPort && strings.EqualFold(k.host, u.Hostname())
		fits := sameHost && (u.Scheme == "https" || !k.httpsOnly) && strings.HasPrefix(u.Path+"/", k.path)
		if fits && (best.header == "" || len(k.path) > len(best.path)) {
			best = k
		}
	}
	return best
}

// authorization returns the header for one request. It is worked out anew for each hop
// of a redirect, so nothing is ever carried from one host to another.
func (s *source) authorization(u *url.URL) string {
	if u.User != nil {
		return userAuth(u.User)
	}
	if s.base.Scheme == "https" && u.Scheme != "https" {
		return ""
	}
	k := s.keys.lookup(u)
	if k.path == "" && hostOf(u) == hostOf(s.base) {
		k = s.keys.lookup(s.base) // files often lie outside the index's own path
	}
	return k.header
}

// netrc returns the keys of the user's netrc file. As for pip and curl, a file that cannot
// be read holds none. Its "default" entry is left out, since that is for no one host.
func (s *settings) netrc() keyring {
	for _, path := range []string{s.env("NETRC"), s.inHome(".netrc"), s.inHome("_netrc")} {
		text, found := s.readText(path)
		if !found {
			continue
		}
		parsed, err := netrc.Parse(strings.NewReader(text))
		if err != nil {
			return nil
		}
		// The parser does not list its machines, but each one's name follows that word.
		var keys keyring
		words := strings.Fields(text)
		for i, name := range words {
			if i == 0 || words[i-1] != "machine" {
				continue
			}
			if m := parsed.FindMachine(name); m != nil && !m.IsDefault() {
				header := basicAuth(m.Login, m.Password)
				keys = append(keys, key{host: strings.ToLower(name), anyPort: true, header: header})
			}
		}
		return keys
	}
	return nil
}

// mayHoldSecret reports whether an address has a user or a query, which may be a signature.
func mayHoldSecret(address string) bool {
	_, rest, _ := strings.Cut(address, "//")
	authority, _, _ := strings.Cut(rest, "/")
	return strings.Contains(authority, "@") || strings.Contains(address, "?")
}
