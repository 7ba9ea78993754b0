package registry

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// pnpmFile is what pnpm-workspace.yaml and pnpm's global config.yaml say of registries.
type pnpmFile struct {
	Registry        string
	Registries      map[string]yaml.Node // a scope with its address, or an address with its scopes
	NamedRegistries map[string]string    `yaml:"namedRegistries"`
}

// namedRegistry is the option under which the registry of a lock file's "name@PREFIX:1.0.0" is kept.
func namedRegistry(prefix string) string { return prefix + " registry" }

// readPnpmFile adds a file's registries, under the names that .npmrc has for them.
func (o npmOptions) readPnpmFile(s *settings, path string, expand func(string) string) error {
	var file pnpmFile
	if err := s.decode(path, "YAML for pnpm", yaml.Unmarshal, &file); err != nil {
		return err
	}
	add := func(option, address string) { o.add(option, expand(address), s.shorten(path)) }
	addScope := func(scope, address string) {
		if scope == "default" || scope == "@" {
			add("registry", address)
		} else {
			add(scope+":registry", address)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(file.Registries)) {
		var entry struct {
			Scopes []string
			Prefix string
		}
		if value := file.Registries[key]; value.Kind == yaml.ScalarNode {
			addScope(key, value.Value)
		} else if value.Decode(&entry) == nil && entry.Prefix != "" {
			add(namedRegistry(entry.Prefix), key)
		}
		for _, scope := range entry.Scopes {
			addScope(scope, key)
		}
	}
	for prefix, address := range file.NamedRegistries {
		add(namedRegistry(prefix), address)
	}
	add("registry", file.Registry)
	return nil
}

// readPnpmWorkspace adds the nearest pnpm-workspace.yaml, and reports whether the project is pnpm's.
// As for pnpm, a project's file cannot put a variable into an address.
func (o npmOptions) readPnpmWorkspace(s *settings) (usesPnpm bool, err error) {
	for _, dir := range s.projectDirs() {
		if path := below(dir, "pnpm-workspace.yaml"); s.exists(path) {
			return true, o.readPnpmFile(s, path, strings.TrimSpace)
		}
		usesPnpm = usesPnpm || s.exists(below(dir, "pnpm-lock.yaml"))
	}
	return usesPnpm, nil
}

// readPnpmHome adds what "pnpm login" and "pnpm config set" stored.
func (o npmOptions) readPnpmHome(s *settings) error {
	dir := s.inXDG("pnpm")
	if s.env("XDG_CONFIG_HOME") == "" && s.goos == "darwin" {
		dir = s.inHome("Library/Preferences/pnpm")
	} else if s.env("XDG_CONFIG_HOME") == "" && s.goos == "windows" {
		dir = below(cmp.Or(s.env("LOCALAPPDATA"), s.inHome("AppData/Local")), "pnpm/config")
	}
	expand := func(text string) string { return s.expand(text, "${") }
	return cmp.Or(o.readPnpmFile(s, below(dir, "config.yaml"), expand), o.read(s, below(dir, "auth.ini")))
}
