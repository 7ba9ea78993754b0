package registry

import (
	"cmp"
	"encoding/base64"
	"maps"
	"path/filepath"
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
	own, err := readInstallerOptions(s)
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
			return []index{own.indexFor(scope, options)}
		},
		named: func(alias string) (index, bool) {
			ix, defined := options[namedRegistry(alias)]
			if !defined && alias == "npmjs" { // pnpm's own name for it
				return publicIndex(ecosystem.NPM), true
			}
			return ix, defined
		},
		keys: append(own.keys, options.keys()...), proxy: proxy, noProxy: options["noproxy"].address,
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

	usesPnpm, err := options.readPnpmWorkspace(s)
	var paths []string
	for _, dir := range s.projectDirs() {
		if s.exists(below(dir, "package.json")) || dir == s.inner || dir == s.dir {
			paths = append(paths, below(dir, ".npmrc"))
		}
	}
	err = cmp.Or(err, options.read(s, paths...))
	if usesPnpm {
		err = cmp.Or(err, options.readPnpmHome(s))
	}
	// Each file may say where the next one is.
	err = cmp.Or(err, options.read(s, cmp.Or(options["userconfig"].address, s.inHome(".npmrc"))))
	return options, cmp.Or(err, options.readGlobal(s))
}

// readGlobal adds the global file, and the one that came with npm, which may say where that is.
// Otherwise it lies under the prefix that node is installed in.
func (o npmOptions) readGlobal(s *settings) error {
	prefix := below(s.root, "usr/local")
	builtIn := ""
	if node := s.program("node"); node != "" && s.goos == "windows" {
		prefix = filepath.Dir(node)
		builtIn = below(filepath.Dir(node), "node_modules/npm/npmrc")
	} else if node != "" {
		prefix = below(node, "../..")
		builtIn = below(s.program("npm"), "../../npmrc")
	}
	own := npmOptions{}
	if err := own.read(s, builtIn); err != nil {
		return err
	}
	prefix = cmp.Or(o["prefix"].address, own["prefix"].address, s.env("PREFIX"), prefix)
	global := cmp.Or(o["globalconfig"].address, own["globalconfig"].address, below(prefix, "etc/npmrc"))
	return o.read(s, global, builtIn)
}

// add keeps the first value of each option, so stronger settings must come first.
func (o npmOptions) add(name, value, setting string) {
	if _, set := o[name]; !set && value != "" {
		o[name] = index{address: value, setting: setting}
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
