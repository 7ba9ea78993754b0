package registry

import (
	"cmp"
	"encoding/base64"
	"maps"
	"os"
	"slices"
	"strings"

	"gopkg.in/ini.v1"

	"diffpress/content/ecosystem"
)

// npmOptions hold each option's value, as an address, with where it was set.
type npmOptions map[string]index

func (npm) configure(s *settings) (config, error) {
	options, err := readNPMOptions(s)
	if err != nil {
		return config{}, err
	}
	proxy := cmp.Or(options["https-proxy"].address, options["proxy"].address)
	if proxy == "false" || proxy == "null" {
		proxy = ""
	}
	return config{
		indexes: func(name string) []index {
			scope, _, _ := strings.Cut(name, "/")
			return []index{cmp.Or(options[scope+":registry"], options["registry"], publicIndex(ecosystem.NPM))}
		},
		keys: options.keys(), proxy: proxy, noProxy: options["noproxy"].address,
		caFile: cmp.Or(options["cafile"].address, s.env("NODE_EXTRA_CA_CERTS")),
	}, nil
}

func readNPMOptions(s *settings) (npmOptions, error) {
	const prefix = "npm_config_"
	options := npmOptions{}
	// Backwards, so that a variable in lower case beats its twin in capitals.
	for _, variable := range slices.Backward(slices.Sorted(maps.Keys(s.variables))) {
		if !strings.HasPrefix(strings.ToLower(variable), prefix) {
			continue
		}
		name := variable[len(prefix):]
		if !strings.HasPrefix(name, "//") {
			name = strings.ToLower(strings.ReplaceAll(name, "_", "-"))
		}
		options.add(name, s.env(variable), variable)
	}

	var paths []string
	for _, dir := range s.projectDirs() {
		if _, err := os.Stat(below(dir, "package.json")); err == nil || dir == s.inner || dir == s.dir {
			paths = append(paths, below(dir, ".npmrc"))
		}
	}
	if err := options.read(s, paths...); err != nil {
		return nil, err
	}
	// Each file may say where the next one is.
	if err := options.read(s, cmp.Or(options["userconfig"].address, s.inHome(".npmrc"))); err != nil {
		return nil, err
	}
	installation := cmp.Or(options["prefix"].address, s.env("PREFIX"), below(s.root, "usr/local"))
	return options, options.read(s, cmp.Or(options["globalconfig"].address, below(installation, "etc/npmrc")))
}

// add keeps the first value of each option, so stronger settings must come first.
func (o npmOptions) add(name, value, origin string) {
	if _, set := o[name]; !set && value != "" {
		o[name] = index{address: value, origin: origin}
	}
}

func (o npmOptions) read(s *settings, paths ...string) error {
	for _, path := range paths {
		parsed, err := s.readINI(path, ini.LoadOptions{
			KeyValueDelimiters: "=", SkipUnrecognizableLines: true, SpaceBeforeInlineComment: true,
		})
		if err != nil {
			return err
		}
		for _, k := range parsed.Section("").Keys() {
			o.add(s.expand(k.Name(), "${"), s.expand(k.Value(), "${"), s.shorten(path))
		}
	}
	return nil
}

// keys returns the credentials, each tied to the address prefix in its option's name.
func (o npmOptions) keys() keyring {
	var tokens, passwords, inAddresses keyring
	for _, name := range slices.Sorted(maps.Keys(o)) {
		value := o[name].address
		if strings.HasSuffix(name, "registry") {
			inAddresses = append(inAddresses, keysIn(value)...)
		}
		cut := strings.LastIndexByte(name, ':')
		// A placeholder for a variable that is not set is no credential.
		if !strings.HasPrefix(name, "//") || cut < 0 || strings.Contains(value, "${") {
			continue
		}
		host, path, _ := strings.Cut(name[2:cut], "/")
		k := key{host: strings.TrimSuffix(strings.ToLower(host), ":443"), path: strings.TrimRight("/"+path, "/") + "/"}
		switch strings.ToLower(name[cut+1:]) {
		case "_authtoken":
			k.header = "Bearer " + value
			tokens = append(tokens, k)
		case "_auth":
			k.header = "Basic " + value
			passwords = append(passwords, k)
		case "_password":
			password, _ := base64.StdEncoding.DecodeString(value)
			k.header = basicAuth(o[name[:cut]+":username"].address, string(password))
			passwords = append(passwords, k)
		}
	}
	return slices.Concat(tokens, passwords, inAddresses)
}
