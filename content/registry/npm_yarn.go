package registry

import (
	"cmp"
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// yarnFile is what the .yarnrc.yml of Yarn 2 and later says of registries.
type yarnFile struct {
	yarnRegistry `yaml:",inline"`
	Scopes       map[string]yarnRegistry `yaml:"npmScopes"`
	Registries   map[string]yarnRegistry `yaml:"npmRegistries"` // credentials, by address

	setting string
}

type yarnRegistry struct {
	Server string `yaml:"npmRegistryServer"`
	Token  string `yaml:"npmAuthToken"`
	Ident  string `yaml:"npmAuthIdent"` // "user:password", or that in base64
}

// readYarn adds Yarn's variables, the files from the project upward, and the user's own.
func (o *installerOptions) readYarn(s *settings) error {
	fromVariables := yarnRegistry{
		Server: s.env("YARN_NPM_REGISTRY_SERVER"),
		Token:  s.env("YARN_NPM_AUTH_TOKEN"),
		Ident:  s.env("YARN_NPM_AUTH_IDENT"),
	}
	files := []yarnFile{{yarnRegistry: fromVariables, setting: "YARN_NPM_REGISTRY_SERVER"}}
	for _, dir := range append(s.projectDirs(), s.home) {
		path := below(dir, cmp.Or(s.env("YARN_RC_FILENAME"), ".yarnrc.yml"))
		file := yarnFile{setting: s.shorten(path)}
		if err := s.decode(path, "YAML for Yarn", yaml.Unmarshal, &file); err != nil {
			return err
		}
		files = append(files, file)
	}
	for _, file := range files {
		o.addIndex("", s.expandForYarn(file.Server), file.setting)
		for name, scope := range file.Scopes {
			o.addIndex(asScope(name), s.expandForYarn(scope.Server), file.setting)
		}
	}
	// A token in the user's file is often for a registry that the project's file names.
	for _, file := range files {
		for _, address := range slices.Sorted(maps.Keys(file.Registries)) {
			o.keys = append(o.keys, yarnKeys(s.expandForYarn(address), file.Registries[address].header(s))...)
		}
	}
	for _, file := range files {
		o.addKey("", file.header(s))
		for _, name := range slices.Sorted(maps.Keys(file.Scopes)) {
			o.addKey(asScope(name), file.Scopes[name].header(s))
		}
	}
	return nil
}

// yarnKeys also takes an address with no scheme, which stands for both.
func yarnKeys(address, header string) keyring {
	if header == "" {
		return nil
	}
	if strings.HasPrefix(address, "//") {
		address = "http:" + address // such a key serves https too
	}
	return keysFor(address, header)
}

func (r yarnRegistry) header(s *settings) string {
	token := s.expandForYarn(r.Token)
	ident := s.expandForYarn(r.Ident)
	// A placeholder for a variable that is not set is no credential.
	switch {
	case token != "" && !strings.Contains(token, "${"):
		return "Bearer " + token
	case ident == "" || strings.Contains(ident, "${"):
		return ""
	case strings.Contains(ident, ":"):
		return "Basic " + base64.StdEncoding.EncodeToString([]byte(ident))
	}
	return "Basic " + ident
}

var yarnVariable = regexp.MustCompile(`\$\{(\w+)(:?-)?([^}]*)\}`)

// expandForYarn reads ${NAME}, ${NAME-if unset} and ${NAME:-if empty}. One with no value stays as written.
func (s *settings) expandForYarn(text string) string {
	return yarnVariable.ReplaceAllStringFunc(text, func(written string) string {
		parts := yarnVariable.FindStringSubmatch(written)
		value, set := s.variables[s.fold(parts[1])]
		switch operator := parts[2]; {
		case value != "" || set && operator != ":-":
			return value
		case operator != "":
			return parts[3]
		}
		return written
	})
}
