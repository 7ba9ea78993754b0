package registry

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"diffpress/content/ecosystem"
)

type uvIndex struct {
	Name, URL         string
	Default, Explicit bool
	Ignored           []int `toml:"ignore-error-codes"`
	setting           string
}

// uvSettings hold uv's indexes, from the strongest setting to the weakest.
type uvSettings struct {
	indexes       []uvIndex
	pins          map[string][]string // the names of indexes, by package
	strategy      string
	fromVariables bool
}

type uvFile struct {
	Index         []uvIndex
	IndexURL      string   `toml:"index-url"`
	ExtraIndexURL []string `toml:"extra-index-url"`
	Strategy      string   `toml:"index-strategy"`
	Sources       map[string]any
	Tool          struct{ UV *uvFile }
}

func readUV(s *settings) (uvSettings, error) {
	uv := uvSettings{pins: map[string][]string{}, strategy: s.env("UV_INDEX_STRATEGY")}
	for _, variable := range []string{"UV_INDEX", "UV_EXTRA_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL"} {
		for _, item := range strings.Fields(s.env(variable)) {
			isDefault := variable == "UV_DEFAULT_INDEX" || variable == "UV_INDEX_URL"
			ix := uvIndex{URL: item, Default: isDefault, setting: variable}
			if name, address, named := strings.Cut(item, "="); named && !strings.Contains(name, ":") {
				ix.Name = name
				ix.URL = address
			}
			uv.indexes = append(uv.indexes, ix)
			uv.fromVariables = true
		}
	}
	if named := s.env("UV_CONFIG_FILE"); named != "" {
		err := uv.readFirst(s, named)
		return uv, err
	}
	var project []string
	for _, dir := range s.projectDirs() {
		project = append(project, below(dir, "uv.toml"), below(dir, "pyproject.toml"))
	}
	user := s.inXDG("uv/uv.toml")
	if s.goos == "windows" {
		user = s.inUserConfig("uv/uv.toml")
	}
	for _, paths := range [][]string{project, {user}, {below(s.root, "etc/uv/uv.toml")}} {
		if err := uv.readFirst(s, paths...); err != nil {
			return uv, err
		}
	}
	return uv, nil
}

// readFirst adds the first of the files that has settings for uv.
func (uv *uvSettings) readFirst(s *settings, paths ...string) error {
	for _, path := range paths {
		text, found := s.readText(path)
		isProject := filepath.Base(path) == "pyproject.toml"
		if !found || isProject && !strings.Contains(text, "tool.uv") {
			continue
		}
		parsed := new(uvFile)
		if err := s.decode(path, "TOML for uv", toml.Unmarshal, parsed); err != nil {
			return err
		}
		if isProject {
			parsed = cmp.Or(parsed.Tool.UV, new(uvFile))
		}
		for _, address := range parsed.ExtraIndexURL {
			parsed.Index = append(parsed.Index, uvIndex{URL: address})
		}
		for _, ix := range append(parsed.Index, uvIndex{URL: parsed.IndexURL, Default: true}) {
			// The others are folders of files, which are no registries.
			ix.setting = s.shorten(path)
			if strings.Contains(ix.URL, "://") {
				uv.indexes = append(uv.indexes, ix)
			}
		}
		for name, sources := range parsed.Sources {
			list, isList := sources.([]any) // with a marker each
			if !isList {
				list = []any{sources}
			}
			for _, source := range list {
				table, _ := source.(map[string]any)
				if pin, pinned := table["index"].(string); pinned {
					name := ecosystem.PyPI.Normalize(name)
					uv.pins[name] = append(uv.pins[name], pin)
				}
			}
		}
		uv.strategy = cmp.Or(uv.strategy, parsed.Strategy)
		break
	}
	return nil
}

func (uv uvSettings) indexesFor(name string) []index {
	var pinned, extra, defaults []index
	for _, ix := range uv.indexes {
		switch here := (index{address: ix.URL, setting: ix.setting, absent: fmt.Sprint(ix.Ignored)}); {
		case ix.Name != "" && slices.Contains(uv.pins[name], ix.Name):
			here.partial = true // no platform is ours, so each marker's index counts
			pinned = append(pinned, here)
		case ix.Default:
			defaults = append(defaults, here)
		case !ix.Explicit:
			extra = append(extra, here)
		}
	}
	if len(pinned) > 0 {
		return pinned
	}
	return append(extra, append(defaults, publicIndex(ecosystem.PyPI))[0])
}

func (uv uvSettings) keys(s *settings) keyring {
	var keys keyring
	for _, ix := range uv.indexes {
		prefix := "UV_INDEX_" + variableName(ix.Name)
		user := s.env(prefix + "_USERNAME")
		password := s.env(prefix + "_PASSWORD")
		if ix.Name != "" && user+password != "" {
			keys = append(keys, keysFor(ix.URL, basicAuth(user, password))...)
		}
		keys = append(keys, keysIn(ix.URL)...)
	}
	return keys
}
