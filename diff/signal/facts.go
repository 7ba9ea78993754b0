package signal

import (
	"cmp"
	"fmt"

	"github.com/dustin/go-humanize"

	"diffpress/content/pkginfo"
	"diffpress/diff"
)

var (
	otherLicense = topic{id: License, level: Notice, sentence: "The licence %s, so the terms of use may differ."}
	muchLarger   = topic{id: SizeJump, level: Notice, sentence: "The package has more than doubled in size, %s."}
)

// A package has jumped in size if it more than doubled, and grew by more than a few source files would add.
const jumpFactor, jumpBytes = 2, 16 << 10

func (r *release) licenses() []finding {
	c, differs := r.declared.Relicensed()
	if !differs || r.first {
		return nil
	}
	item := fmt.Sprintf("was %s and is now %s", quote(c.Old), quote(c.New))
	at := r.place(c.Path, c.Line)
	if change := r.changed[c.Path]; c.Name == pkginfo.LicenseText && change != nil && c.Line == 0 {
		item = fmt.Sprintf("read as %s, and its file now reads as %s", quote(c.Old), quote(c.New))
		at = firstEdit(change)
	}
	if c.New == "" {
		item = fmt.Sprintf("was %s and is no longer stated", quote(c.Old))
		at = diff.Place{Path: c.Path}
	}
	return []finding{{otherLicense, item, at}}
}

func (r *release) sizeJump() []finding {
	old, new := r.declared.OldSize.Bytes, r.declared.NewSize.Bytes
	if r.first || new <= jumpFactor*old || new-old < jumpBytes {
		return nil
	}
	var most diff.Place
	var growth int64
	for _, change := range r.changed {
		grown := change.New.Size
		if change.Old != nil {
			grown -= change.Old.Size
		}
		if cmp.Or(cmp.Compare(grown, growth), cmp.Compare(most.Path, change.Path())) > 0 {
			most = diff.Place{Path: change.Path()}
			growth = grown
		}
	}
	item := fmt.Sprintf("from %s to %s unpacked, with %s more in %s", size(old), size(new), size(growth), most.Path)
	return []finding{{muchLarger, item, most}}
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }
