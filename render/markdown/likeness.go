package markdown

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/report"
	"diffpress/diff/view"
)

// mostAlike bounds the bytes of changed files in a pair that may share a row.
const mostAlike = 256 << 10

// likeness is a hash of a pair's whole change, less the package's name and versions, its platform
// fields and its native binaries. It is empty for a large change.
//
// Code counts with all its text, so that one edit in two places differs. Metadata and
// docs count with their changed lines alone, since each package describes itself in its own words.
func likeness(r *report.Report) string {
	files := slices.DeleteFunc(slices.Clone(r.Files), isNative)
	if textSize(files) > mostAlike {
		return ""
	}
	neutral := neutralizer(r)
	sum := sha256.New()
	for _, f := range files {
		fmt.Fprintf(sum, "file %s\n", f.Status)
		for _, side := range diff.Sides {
			source := f.Source(side)
			if source == nil {
				continue
			}
			fmt.Fprintf(sum, "%s %q %o ", side, neutral.Replace(source.Path), source.Mode)
			switch {
			case f.Binary || f.NotCompared != "":
				fmt.Fprintf(sum, "%x\n", source.SHA256)
			case f.Kind == report.Doc || pkginfo.IsMetadata(f.Path()):
				fmt.Fprintf(sum, "%q\n", platformFields().ReplaceAllString(neutral.Replace(changedText(f, side)), ""))
			default:
				fmt.Fprintf(sum, "text %x\n", tree.Sum(neutral.Replace(source.Text)))
			}
		}
	}
	for _, c := range r.Metadata.Changes { // a gem's and a POM's stand in no file
		if c.Path == "" {
			fmt.Fprintf(sum, "%q\n", neutral.Replace(c.Name+" "+c.Old+" "+c.New))
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

func textSize(files []*report.File) (size int) {
	for _, f := range files {
		for _, side := range diff.Sides {
			size += len(f.Lines(side).String())
		}
	}
	return size
}

var platformFields = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\s*"(os|cpu|libc)"\s*:\s*\[[^\]]*\],?`)
})

// neutralizer takes out the package's name, and the platform that ends it, such as "linux-x64".
// Versions stay: packages that share a row have the same.
func neutralizer(r *report.Report) *strings.Replacer {
	name := r.Package.Name
	replaced := []string{name, "\x00name"}
	platform := strings.TrimLeft(strings.TrimPrefix(name, family(r.Package)), "/:-_")
	if strings.Contains(platform, "-") {
		replaced = append(replaced, platform, "\x00platform")
	}
	return strings.NewReplacer(replaced...)
}

func changedText(f *report.File, side diff.Side) string {
	var text strings.Builder
	for _, edit := range f.Edits {
		text.WriteString(f.Lines(side).Slice(side.Of(edit).Start, side.Of(edit).End))
	}
	return text.String()
}

// isNative reports whether a file is machine code or a listing of it, which differs with the platform.
func isNative(f *report.File) bool {
	file := cmp.Or(f.New, f.Old).File
	return view.FormatOf(file).Code == view.Native
}
