package registry

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/ini.v1"

	"diffpress/content/ecosystem"
)

// configure follows uv or pip, whichever has an index set. Neither reads the other's
// settings, so variables beat files and then uv beats pip. Credentials come from both.
func (pypi) configure(s *settings) (config, error) {
	pip, err := readPipOptions(s)
	if err != nil {
		return config{}, err
	}
	uv, err := readUV(s)
	if err != nil {
		return config{}, err
	}
	pipIndexes := []index{cmp.Or(pip["index-url"], publicIndex(ecosystem.PyPI))}
	for _, address := range strings.Fields(pip["extra-index-url"].address) {
		pipIndexes = append(pipIndexes, index{address: address, setting: pip["extra-index-url"].setting})
	}
	c := config{
		indexes: always(pipIndexes...), pooled: true,
		keys:   append(uv.keys(s), keysInAll(pipIndexes)...),
		proxy:  pip["proxy"].address,
		caFile: cmp.Or(pip["cert"].address, s.env("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")),
	}
	if uv.fromVariables || len(uv.indexes) > 0 && s.env("PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL") == "" {
		c.indexes = uv.indexesFor
		c.pooled = strings.HasPrefix(uv.strategy, "unsafe-")
		c.firstFit = uv.strategy == "unsafe-first-match"
	}
	configured := c.indexes
	c.indexes = func(name string) []index { return withPyTorch(configured(name)) }
	return c, nil
}

// withPyTorch allows for PyTorch's index, which answers 403 for a package that it lacks. pip and uv pass over that.
func withPyTorch(indexes []index) []index {
	indexes = slices.Clone(indexes)
	for i, ix := range indexes {
		if u, err := parseAddress(ix.address); err == nil && strings.Contains(u.Hostname(), ".pytorch.") {
			indexes[i].absent += "[403]"
		}
	}
	return indexes
}

// pipFiles returns pip's files from the weakest to the strongest.
func pipFiles(s *settings) []string {
	named := s.env("PIP_CONFIG_FILE")
	if strings.EqualFold(named, os.DevNull) {
		return nil
	}
	var global, user []string
	name := "pip.conf"
	switch s.goos {
	case "windows":
		name = "pip.ini"
		global = []string{below(s.env("PROGRAMDATA"), "pip/pip.ini")}
		user = []string{s.inHome("pip/pip.ini"), s.inUserConfig("pip/pip.ini")}
	case "darwin":
		global = []string{below(s.root, "Library/Application Support/pip/pip.conf")}
		user = []string{s.inHome(".pip/pip.conf"), s.inXDG("pip/pip.conf"), s.inUserConfig("pip/pip.conf")}
	default:
		for _, dir := range filepath.SplitList(cmp.Or(s.env("XDG_CONFIG_DIRS"), below(s.root, "etc/xdg"))) {
			global = append(global, below(dir, "pip/pip.conf"))
		}
		global = append(global, below(s.root, "etc/pip.conf"))
		user = []string{s.inHome(".pip/pip.conf"), s.inXDG("pip/pip.conf")}
	}
	if _, exists := s.readText(named); exists {
		user = nil
	}
	return slices.Concat(global, user, []string{below(s.env("VIRTUAL_ENV"), name), named})
}

// readPipOptions returns each option's value, as an address, with where it was set.
func readPipOptions(s *settings) (map[string]index, error) {
	sections := map[string]map[string]index{"global": {}, "install": {}}
	for _, path := range pipFiles(s) {
		parsed, err := s.readINI(path, ini.LoadOptions{
			AllowPythonMultilineValues: true, IgnoreInlineComment: true, InsensitiveKeys: true,
		})
		if err != nil {
			return nil, err
		}
		for section, options := range sections {
			for _, k := range parsed.Section(section).Keys() {
				name := strings.ReplaceAll(k.Name(), "_", "-")
				options[name] = index{address: strings.TrimSpace(k.Value()), setting: s.shorten(path)}
			}
		}
	}
	options := map[string]index{}
	for _, name := range []string{"index-url", "extra-index-url", "proxy", "cert"} {
		variable := "PIP_" + variableName(name)
		fromVariable := index{address: s.env(variable), setting: variable}
		for _, set := range []index{sections["global"][name], sections["install"][name], fromVariable} {
			if set.address != "" {
				options[name] = set
			}
		}
	}
	return options, nil
}
