package outline

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// This file spares the walk what a release cannot have changed, which in most is nearly everything.

// areAlike reports that nothing within the declarations can differ. It reads no member of a class.
// Each pair is judged once, and one that leads back to itself is not alike.
func (w *walk) areAlike(old, new []*decl) bool {
	return slices.EqualFunc(old, new, func(a, b *decl) bool {
		key := [2]*decl{a, b}
		isAlike, known := w.alike[key]
		if !known && w.depth < deepest && w.releases[diff.Old].spend(1) {
			w.alike[key] = false
			w.depth++
			isAlike = w.isAlike(a, b)
			w.depth--
			w.alike[key] = isAlike
		}
		return isAlike
	})
}

func (w *walk) isAlike(a, b *decl) bool {
	before, after := w.releases[diff.Old], w.releases[diff.New]
	sameText := func(a, b *decl) bool { return a == b || a.end > 0 && sameUnqualified(a.text(), b.text()) }
	sameBase := func(x, y ref) bool {
		old := before.follow(a, x)
		return (old != nil || a.kind != module) && w.areAlike(old, after.follow(b, y))
	}
	switch {
	case a.kind == variable || a.kind == constant || !sameText(a, b): // an object's members may refer to others
		return a.load == nil && b.load == nil && len(a.members)+len(b.members) == 0 &&
			len(a.bases)+len(b.bases)+len(before.attached[a])+len(after.attached[b]) == 0 && a.kind != module
	case a.kind != module:
		return slices.EqualFunc(before.attached[a], after.attached[b], sameText) &&
			slices.EqualFunc(a.bases, b.bases, sameBase)
	case a != b || a.open().gaps != nil || a.target != nil || before.attached[a] != nil || after.attached[b] != nil:
		return false
	}
	ownListed := 0
	for _, d := range a.members {
		if a.listed[d.name] {
			ownListed++
		} else if d.access != public || a.listed != nil {
			continue
		}
		old, new := before.resolve(d), after.resolve(d)
		if d.owner != nil || !slices.Equal(old, new) || !w.areAlike(old, new) {
			return false
		}
	}
	return !a.file.Broken && (a.listed != nil && ownListed == len(a.listed) || slices.EqualFunc(a.bases, b.bases, sameBase))
}

// sameUnqualified reports whether two texts differ at most in the words before a dot. Most that differ
// at all in generated code do just that, and this tells far sooner than reading them does.
func sameUnqualified(a, b string) bool {
	const stride = 16 // bytes that are compared at once
	for a != b {
		common := 0
		for common+stride <= min(len(a), len(b)) && a[common:common+stride] == b[common:common+stride] {
			common += stride
		}
		for common < min(len(a), len(b)) && a[common] == b[common] {
			common++
		}
		for common > 0 && token.IsWordByte(a[common-1]) {
			common--
		}
		a, b = a[common:], b[common:]
		before, after := qualifierSize(a), qualifierSize(b)
		if before+after == 0 {
			return false
		}
		a, b = a[before:], b[after:]
	}
	return true
}

func qualifierSize(text string) (size int) {
	for size < len(text) && token.IsWordByte(text[size]) {
		size++
	}
	if !syntax.StartsName(text) || !strings.HasPrefix(text[size:], ".") || !syntax.StartsName(text[size+1:]) {
		return 0
	}
	return size + 1
}
