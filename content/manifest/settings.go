package manifest

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"diffpress/content/ecosystem"
	"diffpress/content/registry"
)

// manifest reads the top level.
func (r *reader) manifest(root *yaml.Node) *Manifest {
	values, ok := r.mapping(root)
	if !ok {
		r.fail(root, "the manifest is not a set of keys",
			`start with the line "pairs:", and list the entries under it, such as: `+exampleEntry)
		return nil
	}
	values = slices.DeleteFunc(values, func(v value) bool { return strings.HasPrefix(v.key, extensionPrefix) })
	f := r.fields(root, values, manifestKeys, "the manifest")
	m := &Manifest{
		Dir:        r.dir,
		Title:      r.prose(f.get("title")),
		BaseURL:    r.baseURL(f.get("base_url")),
		Content:    r.folder(f.get("content")),
		Theme:      r.folder(f.get("theme")),
		Reviews:    joinPath(r.dir, cmp.Or(r.prose(f.get("reviews")), ReviewsFile)),
		Registries: r.registries(f.get("registries")),
		Mirrors:    r.mirrors(f.get("mirrors")),
		Limits:     r.limits(f.get("limits")),
	}
	shared := r.options(f, DefaultOptions())
	m.Advisories = shared.Advisories
	pairs := f.get("pairs")
	if !f.has("pairs") || pairs.given() && isNull(pairs.node) {
		at := root
		if pairs.given() {
			at = pairs.at
		}
		r.fail(at, "the manifest lists no pairs", `list them under "pairs", such as: `+exampleEntry)
	}
	for _, item := range r.items(pairs) {
		m.Entries = append(m.Entries, r.entry(item, shared))
	}
	return m
}

func (r *reader) baseURL(v value) string {
	text := r.prose(v)
	if text == "" {
		return ""
	}
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" ||
		address.User != nil || strings.ContainsAny(text, "?#") {
		r.fail(v.node, `"base_url" is not the plain address of a site`,
			"write it in full, with no password, query or fragment, as in https://example.github.io/reviews/")
		return ""
	}
	folder := strings.TrimSuffix(address.String(), "/index.html") // as copied from a browser
	return strings.TrimRight(folder, "/") + "/"
}

func (r *reader) folder(v value) string {
	text := r.prose(v)
	if text == "" {
		return ""
	}
	path := joinPath(r.dir, text)
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		r.report(Mistake{
			Position: Position{r.file, v.node.Line, v.node.Column},
			Message:  fmt.Sprintf("%q names %s, which is not a folder", v.key, quote(text)),
			Advice:   "paths start from the manifest's folder; create it, or remove the key",
			Missing:  path,
		})
	}
	return path
}

// joinPath takes either slash, so that one manifest serves every system.
func joinPath(dir, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// section returns the keys under a key that may be left empty.
func (r *reader) section(v value, example string) []value {
	if !v.given() || isNull(v.node) {
		return nil
	}
	values, ok := r.mapping(v.node)
	if !ok {
		r.fail(v.node, fmt.Sprintf("%q is not a set of keys", v.key), fmt.Sprintf("write it as %s: %s", v.key, example))
	}
	return values
}

func (r *reader) registries(section value) map[ecosystem.ID]string {
	addresses := map[ecosystem.ID]string{}
	for _, v := range r.section(section, "{pypi: https://pypi.example/simple/}") {
		name, _, _ := strings.Cut(v.key, ":")
		eco, err := registry.ParseEcosystem(name)
		if err != nil {
			r.failWith(v.at, err, "each key is an ecosystem, such as pypi or npm")
			continue
		}
		if name != v.key {
			r.fail(v.at, fmt.Sprintf("%s has no address", quote(name)), `put a space after the key's ":"`)
			continue
		}
		if _, twice := addresses[eco]; twice {
			r.fail(v.at, fmt.Sprintf("%s has two registries", eco), "remove one")
		}
		addresses[eco] = r.text(v)
		if addresses[eco] == "" {
			continue
		}
		if err := registry.CheckAddress(addresses[eco]); err != nil {
			r.failWith(v.node, err, "write the address in full, as in https://registry.example/")
		}
	}
	return addresses
}

func (r *reader) limits(section value) Limits {
	limits := defaultLimits()
	f := r.fields(section.node, r.section(section, "{unpacked: 16GiB}"), limitKeys, `"limits"`)
	for _, name := range names(limitKeys) {
		if text := r.text(f.get(name)); text != "" {
			if err := limits.Set(name, text); err != nil {
				r.failWith(f.get(name).node, err, "write a number, with a unit such as MiB or GiB for a size")
			}
		}
	}
	return limits
}

// globs reads patterns for paths within a package.
func (r *reader) globs(list value) []string {
	var globs []string
	for _, item := range r.items(list) {
		if glob := r.packageGlob(value{list.key, item, item}); glob != "" {
			globs = append(globs, glob)
		}
	}
	return globs
}

// packageGlob also takes the spellings of a .gitignore that would otherwise match nothing: "/dist" and "dist/".
func (r *reader) packageGlob(v value) string {
	glob := r.glob(v, r.text(v))
	if strings.HasPrefix(glob, "!") {
		r.fail(v.node, fmt.Sprintf(`the glob %s starts with "!"`, quote(glob)),
			`globs cannot be negated; write \! for a name that starts so`)
	}
	if strings.HasSuffix(glob, "/") {
		glob += "**"
	}
	return strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
}

func (r *reader) glob(v value, text string) string {
	if !doublestar.ValidatePattern(text) {
		r.fail(v.node, fmt.Sprintf("%s is not a valid glob", quote(text)),
			`close each "[" and "{", or put a backslash before it`)
		return ""
	}
	return text
}
