package registry

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"diffpress/content/ecosystem"
)

// cargoFiles is Cargo's configuration and credentials, with nearer files laid over the others.
type cargoFiles struct {
	Source     map[string]cargoRegistry
	Registries map[string]cargoRegistry
	HTTP       struct{ Proxy, CAInfo string }
}

type cargoRegistry struct {
	ReplaceWith            string `toml:"replace-with"`
	Registry, Index, Token string
}

func overlay(under, over map[string]cargoRegistry) {
	for name, b := range over {
		a := under[name]
		under[name] = cargoRegistry{
			cmp.Or(b.ReplaceWith, a.ReplaceWith), cmp.Or(b.Registry, a.Registry),
			cmp.Or(b.Index, a.Index), cmp.Or(b.Token, a.Token),
		}
	}
}

func readCargoFiles(s *settings) (cargoFiles, error) {
	home := cmp.Or(s.env("CARGO_HOME"), s.inHome(".cargo"))
	paths := []string{below(home, "config.toml"), below(home, "config")}
	for _, dir := range slices.Backward(s.projectDirs()) {
		paths = append(paths, below(dir, ".cargo/config.toml"), below(dir, ".cargo/config"))
	}
	all := cargoFiles{Source: map[string]cargoRegistry{}, Registries: map[string]cargoRegistry{}}
	for _, path := range append(paths, below(home, "credentials.toml"), below(home, "credentials")) {
		var one cargoFiles
		if err := s.decode(path, "TOML for Cargo", toml.Unmarshal, &one); err != nil {
			return all, err
		}
		overlay(all.Source, one.Source)
		overlay(all.Registries, one.Registries)
		all.HTTP.Proxy = cmp.Or(one.HTTP.Proxy, all.HTTP.Proxy)
		all.HTTP.CAInfo = cmp.Or(one.HTTP.CAInfo, all.HTTP.CAInfo)
	}
	return all, nil
}

// registry returns a named registry, with what the variables say of it.
func (f cargoFiles) registry(s *settings, name string) (address, token string) {
	prefix := "CARGO_REGISTRIES_" + variableName(name)
	stored := f.Registries[name]
	return cmp.Or(s.env(prefix+"_INDEX"), stored.Index), cmp.Or(s.env(prefix+"_TOKEN"), stored.Token)
}

func (cargo) configure(s *settings) (config, error) {
	files, err := readCargoFiles(s)
	if err != nil {
		return config{}, err
	}
	c := config{
		indexes: always(publicIndex(ecosystem.Cargo)),
		proxy:   cmp.Or(s.env("CARGO_HTTP_PROXY"), files.HTTP.Proxy),
		caFile:  cmp.Or(s.env("CARGO_HTTP_CAINFO"), files.HTTP.CAInfo),
	}
	names := slices.Collect(maps.Keys(files.Registries))
	for variable := range s.variables {
		if name, ok := strings.CutPrefix(variable, "CARGO_REGISTRIES_"); ok && strings.HasSuffix(name, "_INDEX") {
			names = append(names, strings.TrimSuffix(name, "_INDEX"))
		}
	}
	slices.Sort(names)
	for _, name := range names {
		if address, token := files.registry(s, name); token != "" {
			c.keys = append(c.keys, keysFor(address, token)...) // Cargo sends a token as it is
		}
	}

	source := "crates-io"
	for range len(files.Source) { // a longer chain is a circle
		source = cmp.Or(files.Source[source].ReplaceWith, source)
	}
	named, _ := files.registry(s, source)
	switch address := cmp.Or(files.Source[source].Registry, named); {
	case strings.HasPrefix(address, "sparse+"):
		c.indexes = always(index{address: address, setting: "Cargo's source replacement"})
	case address != "" && source != "crates-io":
		c.indexes = always()
		c.notFound = func(string) string {
			return "Cargo's settings name a git index; " +
				"name the registry's sparse index there, or under the manifest's registries"
		}
	}
	return c, nil
}
