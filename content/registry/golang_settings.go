package registry

import (
	"cmp"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"

	"diffpress/content/ecosystem"
)

// configure follows GOPROXY and GOPRIVATE. Where the go command would turn to version
// control, the zips that it has already made in its module cache are used: diffpress runs
// no other program, and never names a private module to a proxy.
func (golang) configure(s *settings) (config, error) {
	goenv := readGoEnv(s)
	var direct []index
	gopath, _, _ := strings.Cut(goenv("GOPATH"), string(filepath.ListSeparator))
	if dir := cmp.Or(goenv("GOMODCACHE"), below(cmp.Or(gopath, s.inHome("go")), "pkg/mod")); dir != "" {
		direct = []index{{address: fileURL(below(dir, "cache/download")), setting: "Go's module cache", private: true}}
	}
	proxies := []index{publicIndex(ecosystem.Golang)}
	if list := goenv("GOPROXY"); list != "" {
		proxies = parseGoProxy(list, direct)
	}
	patterns := cmp.Or(goenv("GONOPROXY"), goenv("GOPRIVATE"))
	return config{
		indexes: func(name string) []index {
			if module.MatchPrefixPatterns(patterns, name) {
				return direct
			}
			return proxies
		},
		keys: keysInAll(proxies),
		notFound: func(name string) string {
			if module.MatchPrefixPatterns(patterns, name) {
				return "GOPRIVATE or GONOPROXY keeps it from every proxy; " +
					"run `go mod download " + name + "@VERSION` first"
			}
			return "check the module's path and GOPROXY"
		},
	}, nil
}

// readGoEnv returns a lookup in the variables, and then in what `go env -w` stored.
func readGoEnv(s *settings) func(string) string {
	stored := map[string]string{}
	if path := cmp.Or(s.env("GOENV"), s.inUserConfig("go/env")); path != "off" {
		text, _ := s.readText(path)
		for line := range strings.Lines(text) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			stored[name] = value
		}
	}
	return func(name string) string { return cmp.Or(s.env(name), stored[name]) }
}

func parseGoProxy(list string, direct []index) []index {
	var proxies []index
	for list != "" {
		end := strings.IndexAny(list+",", ",|")
		address := strings.TrimSpace(list[:end])
		lenient := strings.HasPrefix(list[end:], "|")
		list = list[min(end+1, len(list)):]
		switch {
		case address == "off", address == "direct":
			return append(proxies, direct...)
		case address == "":
			continue
		case !strings.Contains(address, "://"):
			address = "https://" + address
		}
		proxies = append(proxies, index{address: address, setting: "GOPROXY", lenient: lenient})
	}
	return proxies
}
