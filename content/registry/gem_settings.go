package registry

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"diffpress/content/ecosystem"
)

// configure takes RubyGems' sources, with Bundler's mirrors and credentials.
func (gem) configure(s *settings) (config, error) {
	bundler, err := readBundlerOptions(s)
	if err != nil {
		return config{}, err
	}
	indexes, err := readGemSources(s)
	if err != nil {
		return config{}, err
	}
	for i, ix := range indexes {
		u, err := parseAddress(ix.address)
		if err != nil {
			continue // reported when it is used
		}
		const mirror = "BUNDLE_MIRROR__"
		whole := bundlerKey(strings.TrimRight(ix.address, "/") + "/")
		address := cmp.Or(bundler[mirror+"ALL"], bundler[mirror+whole], bundler[mirror+bundlerKey(u.Hostname())])
		if address != "" {
			indexes[i] = index{address: address, setting: "Bundler's mirror"}
		}
	}
	return config{
		indexes: always(indexes...), pooled: true,
		keys:   append(keysInAll(indexes), bundlerKeys(bundler)...),
		caFile: bundler["BUNDLE_SSL_CA_CERT"],
	}, nil
}

func bundlerKey(name string) string {
	return strings.ToUpper(strings.NewReplacer(".", "__", "-", "___").Replace(name))
}

// readBundlerOptions lays the project's file over the variables, and those over the user's file.
func readBundlerOptions(s *settings) (map[string]string, error) {
	options := map[string]string{}
	read := func(path string) error { return s.decode(path, "YAML for Bundler", yaml.Unmarshal, options) }
	home := cmp.Or(s.env("BUNDLE_USER_HOME"), s.inHome(".bundle"))
	if err := read(cmp.Or(s.env("BUNDLE_USER_CONFIG"), below(home, "config"))); err != nil {
		return nil, err
	}
	for variable, value := range s.variables {
		if strings.HasPrefix(variable, "BUNDLE_") {
			options[variable] = value
		}
	}
	for _, project := range []string{s.dir, s.inner} {
		if err := read(below(cmp.Or(s.env("BUNDLE_APP_CONFIG"), below(project, ".bundle")), "config")); err != nil {
			return nil, err
		}
	}
	return options, nil
}

// bundlerKeys takes each option that is named after a host or an address as credentials for it.
func bundlerKeys(options map[string]string) keyring {
	var keys keyring
	for _, option := range slices.Sorted(maps.Keys(options)) {
		name := strings.ToLower(strings.TrimPrefix(option, "BUNDLE_"))
		name = strings.NewReplacer("___", "-", "__", ".").Replace(name)
		credentials, err := url.PathUnescape(options[option])
		if err != nil {
			credentials = options[option]
		}
		user, password, _ := strings.Cut(credentials, ":")
		switch header := basicAuth(user, password); {
		case credentials == "":
		case IsURL(name):
			keys = append(keys, keysFor(name, header)...)
		case strings.Contains(name, ".") || name == "localhost":
			keys = append(keys, key{host: name, anyPort: true, header: header})
		}
	}
	return keys
}

func readGemSources(s *settings) ([]index, error) {
	paths := []string{s.env("GEMRC"), s.inHome(".gemrc"), s.inXDG("gem/gemrc"), below(s.root, "etc/gemrc")}
	for _, path := range paths {
		var gemrc struct {
			Sources []string `yaml:":sources"`
		}
		if err := s.decode(path, "YAML for RubyGems", yaml.Unmarshal, &gemrc); err != nil {
			return nil, err
		}
		var indexes []index
		for _, address := range gemrc.Sources {
			indexes = append(indexes, index{address: address, setting: s.shorten(path)})
		}
		if len(indexes) > 0 {
			return indexes, nil
		}
	}
	return []index{publicIndex(ecosystem.Gem)}, nil
}
