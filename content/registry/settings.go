package registry

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/ini.v1"
)

// settings give the package managers' variables and the places of their files.
type settings struct {
	variables       map[string]string
	home, dir, root string
	inner           string // a project whose files beat those of dir; may be empty
	goos            string
	readFile        func(path string) ([]byte, error)
}

func newSettings(options Options) *settings {
	s := &settings{variables: map[string]string{}, home: options.Home, root: options.Root, goos: runtime.GOOS}
	s.readFile = options.ReadFile
	if s.readFile == nil {
		s.readFile = os.ReadFile
	}
	if options.Dir != "" {
		s.dir, _ = filepath.Abs(options.Dir)
	}
	for _, entry := range options.Environ {
		name, value, _ := strings.Cut(entry, "=")
		s.variables[s.fold(name)] = value
	}
	return s
}

func (s *settings) fold(name string) string {
	if s.goos == "windows" {
		return strings.ToUpper(name)
	}
	return name
}

// env returns the first of the variables that is not empty.
func (s *settings) env(names ...string) string {
	for _, name := range names {
		if value := strings.TrimSpace(s.variables[s.fold(name)]); value != "" {
			return value
		}
	}
	return ""
}

// stall returns how long a server may be silent: $DIFFPRESS_TIMEOUT, else the given time.
func (s *settings) stall(usual time.Duration) (time.Duration, error) {
	text := s.env("DIFFPRESS_TIMEOUT")
	if text == "" {
		return usual, nil
	}
	for _, unit := range []string{"", "s"} {
		if stall, err := time.ParseDuration(text + unit); err == nil && stall > 0 {
			return stall, nil
		}
	}
	return 0, errorf(nil, "DIFFPRESS_TIMEOUT is %q, which is not a time", text).withHint("write it like 90s or 5m")
}

// below joins a path to a folder; with no folder there is no path.
func below(dir, path string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, path)
}

func (s *settings) inHome(path string) string { return below(s.home, path) }

// inXDG returns a path in the user's configuration folder, as on Linux.
func (s *settings) inXDG(path string) string {
	if dir := s.env("XDG_CONFIG_HOME"); dir != "" {
		return below(dir, path)
	}
	return below(s.inHome(".config"), path)
}

// inUserConfig returns a path in the folder where this system keeps a user's settings.
func (s *settings) inUserConfig(path string) string {
	switch s.goos {
	case "windows":
		return below(s.env("APPDATA"), path)
	case "darwin":
		return below(s.inHome("Library/Application Support"), path)
	}
	return s.inXDG(path)
}

// program returns the real path of a program on PATH, or "". It is one of the system's files, so it needs a root.
func (s *settings) program(name string) string {
	if s.goos == "windows" {
		name += ".exe"
	}
	for _, dir := range filepath.SplitList(s.env("PATH")) {
		if path, err := filepath.EvalSymlinks(below(dir, name)); err == nil && s.root != "" && filepath.IsAbs(dir) {
			return path
		}
	}
	return ""
}

// within returns the settings as they are for a project of its own, or s for "".
func (s *settings) within(project string) *settings {
	if project == "" {
		return s
	}
	own := *s
	own.inner, _ = filepath.Abs(project)
	return &own
}

// projectDirs returns the projects' folders and those above them, the nearest first.
func (s *settings) projectDirs() []string {
	var dirs []string
	for _, dir := range []string{s.inner, s.dir} {
		for ; dir != "" && !slices.Contains(dirs, dir); dir = filepath.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// shorten names a file without telling of this machine, since errors are published.
func (s *settings) shorten(path string) string {
	for _, base := range [][2]string{{s.dir, ""}, {s.home, "~/"}} {
		if rel, err := filepath.Rel(base[0], path); base[0] != "" && err == nil && filepath.IsLocal(rel) {
			return base[1] + filepath.ToSlash(rel)
		}
	}
	return filepath.Base(path)
}

// decode fills value from a settings file, if there is one. It leaves out the parser's
// own words, which may quote a line with a password.
func (s *settings) decode(path, format string, unmarshal func([]byte, any) error, value any) error {
	if text, found := s.readText(path); !found || unmarshal([]byte(text), value) == nil {
		return nil
	}
	return errorf(nil, "%s is not valid %s", s.shorten(path), format).
		withHint("mend the file; its package manager will name the line")
}

// readINI returns an empty file for one that is absent.
func (s *settings) readINI(path string, dialect ini.LoadOptions) (*ini.File, error) {
	dialect.IgnoreContinuation = true
	file := ini.Empty(dialect)
	return file, s.decode(path, "INI", func(data []byte, _ any) error { return file.Append(data) }, nil)
}

// readText reads a settings file as editors save it. One that cannot be read is absent.
func (s *settings) readText(path string) (string, bool) {
	data, err := s.readFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err == nil
}

func (s *settings) exists(path string) bool {
	_, err := s.readFile(path)
	return err == nil
}

// nearest returns the first of the files that the nearest project with any of them has, or "".
func (s *settings) nearest(names ...string) string {
	for _, dir := range s.projectDirs() {
		for _, name := range names {
			if path := below(dir, name); s.exists(path) {
				return path
			}
		}
	}
	return ""
}

// expand replaces each open+NAME+"}" by that variable. An unset one stays as written,
// unless its name ends in "?".
func (s *settings) expand(text, open string) string {
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(text, open)
		name, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			return out.String() + text
		}
		bare, optional := strings.CutSuffix(name, "?")
		value, set := s.variables[s.fold(bare)]
		if !set && !optional {
			value = open + name + "}"
		}
		out.WriteString(before + value)
		text = after
	}
}

// variableName spells a name as part of an environment variable.
func variableName(name string) string {
	return strings.ToUpper(strings.NewReplacer("-", "_", ".", "_").Replace(name))
}
