package registry

import (
	"cmp"
	"maps"
	"os"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

// bunFile is what bunfig.toml says of registries. Each is an address, or a table with that and its credentials.
type bunFile struct {
	Install struct {
		Registry any
		Scopes   map[string]any
	}
}

// readBun adds Bun's variable, the project's file and the user's own.
func (o *installerOptions) readBun(s *settings) error {
	o.addIndex("", s.env("BUN_CONFIG_REGISTRY"), "BUN_CONFIG_REGISTRY")
	user := below(cmp.Or(s.env("XDG_CONFIG_HOME"), s.home), ".bunfig.toml")
	for _, path := range []string{s.nearest("bunfig.toml"), user} {
		var file bunFile
		if err := s.decode(path, "TOML for Bun", toml.Unmarshal, &file); err != nil {
			return err
		}
		o.addBunRegistry(s, "", file.Install.Registry, s.shorten(path))
		for _, name := range slices.Sorted(maps.Keys(file.Install.Scopes)) {
			o.addBunRegistry(s, asScope(name), file.Install.Scopes[name], s.shorten(path))
		}
	}
	return nil
}

func (o *installerOptions) addBunRegistry(s *settings, scope string, value any, setting string) {
	table, isTable := value.(map[string]any)
	if !isTable {
		table = map[string]any{"url": value}
	}
	field := func(name string) string {
		text, _ := table[name].(string)
		return os.Expand(text, func(variable string) string { return s.env(variable) })
	}
	if _, set := o.indexes[scope]; set && table["url"] != nil {
		return // its credentials are for that address, and not for the stronger setting's
	}
	// With an empty variable the address stays as written, and fails, so that no other registry is asked.
	written, _ := table["url"].(string)
	o.addIndex(scope, cmp.Or(field("url"), written), setting)
	if token := field("token"); token != "" {
		o.addKey(scope, "Bearer "+token)
	} else if password := field("password"); password != "" {
		o.addKey(scope, basicAuth(field("username"), password))
	}
}
