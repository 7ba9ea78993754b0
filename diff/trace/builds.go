package trace

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/content/parallel"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// Builds knows which scripts of the new release are made from others. It is safe for concurrent use.
type Builds struct {
	Built diff.Built

	comparison *diff.Comparison
	exclude    []string
	maps       [2]*mapReader
	scripts    []*script // in the order of their paths
	byFile     map[*tree.File]*script
	byName     map[string][]*script
	indexes    [2]func() *minHashIndex // by wording
}

// A script is a file of the new release that could be a build or a source.
type script struct {
	*tree.File
	change *diff.Change // nil if it is as it was
	typed  bool         // it cannot run as it is, so it is no build
	sketch func() sketch
	form   func() int
	inputs func() []*script // what the evidence says it is made from, builds too
}

// room is the most sources that a script of its size can be made from. It keeps the work for
// each build in proportion to that build, however many files its map or theirs name.
func (s *script) room() int { return 32 + int(s.Size/16) }

// Find looks for the evidence of which changed files are builds. It reads each
// script of the new release once, and none unless a script changed.
// exclude holds globs of files that are set aside.
func Find(c *diff.Comparison, exclude []string) *Builds {
	b := &Builds{comparison: c, exclude: exclude, byFile: map[*tree.File]*script{}, byName: map[string][]*script{}}
	b.maps = [2]*mapReader{newMapReader(c.Old), newMapReader(c.New)}
	var changed []*script
	for _, file := range c.New.Files {
		s := &script{File: file}
		if at, found := c.Index(file.Path); found {
			s.change = c.Changes[at]
		}
		if !b.isScript(file, s.change) {
			continue
		}
		s.typed = role.Runs(file) != token.JavaScript || path.Ext(file.Path) == ".jsx"
		s.sketch = sync.OnceValue(func() sketch { return newSketch(file.Text) })
		s.form = sync.OnceValue(func() int { return formOf(s) })
		s.inputs = sync.OnceValue(func() []*script { return b.findInputs(s) })
		for _, name := range [...]string{nameOf(file.Path), nameOf(file.Path) + "/" + path.Base(path.Dir(file.Path))} {
			b.byName[name] = append(b.byName[name], s)
		}
		b.scripts = append(b.scripts, s)
		b.byFile[file] = s
		if s.change != nil && !s.typed {
			changed = append(changed, s)
		}
	}
	for w := range b.indexes {
		b.indexes[w] = sync.OnceValue(func() *minHashIndex {
			signatures := make([][]shingle, len(b.scripts))
			parallel.Each(len(signatures), func(i int) { signatures[i] = minHash(b.scripts[i].sketch().shingles[w]) })
			return newMinHashIndex(signatures)
		})
	}
	hasSources := make([]bool, len(changed))
	parallel.Each(len(changed), func(i int) { hasSources[i] = b.sourcesOf(changed[i]) != nil })
	b.Built = diff.Built{}
	for i, s := range changed {
		b.Built[s.change] = hasSources[i]
	}
	return b
}

// isScript reports whether a file is JavaScript or TypeScript that the reader is shown as logic.
// The change of any other must explain nothing. change is nil for a file that is as it was.
func (b *Builds) isScript(file *tree.File, change *diff.Change) bool {
	language := role.Runs(file)
	return language != nil && (language == token.JavaScript || language.Name == "typescript") &&
		(role.Of(file.Path) == role.Code || b.comparison.Loaded.Has(file.Path)) &&
		file.IsText() && (change == nil || change.NotCompared == "" && !change.Binary) &&
		!slices.ContainsFunc(b.exclude, func(glob string) bool { return doublestar.MatchUnvalidated(glob, file.Path) })
}

// scriptOf returns the new side of a change, or nil if that is no script.
func (b *Builds) scriptOf(change *diff.Change) *script {
	if change.New == nil {
		return nil
	}
	return b.byFile[change.New.File]
}

// HasMap reports whether the new release's file at path has a source map. That is the only sign
// of a build whose sources were not published, and it rests on the publisher's word.
func (b *Builds) HasMap(path string) bool {
	file := b.comparison.New.File(path)
	return b.byFile[file] != nil && b.maps[diff.New].mapOf(file) != nil
}

// sourcesOf follows a script's inputs to those that have none. Scripts that only name each other have no source.
func (b *Builds) sourcesOf(build *script) (sources []*script) {
	if build == nil {
		return nil
	}
	seen := map[*script]bool{build: true}
	room := 4 * build.room()
	for queue := slices.Clone(build.inputs()); len(queue) > 0; queue = queue[1:] {
		if s := queue[0]; !seen[s] {
			room -= 1 + len(s.inputs())
			if room < 0 {
				return nil
			}
			seen[s] = true
			queue = append(queue, s.inputs()...)
			if len(s.inputs()) == 0 && !s.sketch().minified {
				sources = append(sources, s)
			}
		}
	}
	slices.SortFunc(sources, func(a, b *script) int { return strings.Compare(a.Path, b.Path) })
	return sources
}

// findInputs takes the scripts that a map names, and those whose text this one has.
// A map may be stale, so it never stands in for the second.
func (b *Builds) findInputs(s *script) (inputs []*script) {
	if s.typed {
		return nil
	}
	if m := b.maps[diff.New].mapOf(s.File); m != nil {
		for _, file := range m.files[:min(len(m.files), s.room())] {
			if input := b.byFile[file]; input != nil && input != s {
				inputs = append(inputs, input)
			}
		}
	}
	inputs = append(inputs, b.sharedText(s)...)
	if inputs == nil {
		return b.namesake(s)
	}
	return inputs
}
