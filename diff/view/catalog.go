package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"diffpress/diff/view/internal/raw"
)

// listCatalog lists a gettext catalog's messages as a .po file has them, in the catalog's own encoding.
// What no message accounts for, such as the hash table that finds them, is in one digest.
func listCatalog(data string, out *raw.Listing) {
	const headerSize = 20
	file := raw.Reader{Data: data, Big: data[0] == 0x95}
	r := file.At(8)
	count := r.Uint(4)
	originalsAt := r.Uint(4)
	translationsAt := r.Uint(4)
	originals := file.At(originalsAt).Part(8 * count)
	translations := file.At(translationsAt).Part(8 * count)
	listed := [][2]uint64{{8, headerSize}, {originalsAt, originalsAt + 8*count}, {translationsAt, translationsAt + 8*count}}
	next := func(table *raw.Reader) string {
		size := table.Uint(4)
		offset := table.Uint(4)
		listed = append(listed, [2]uint64{offset, offset + size})
		return file.At(offset).Bytes(size)
	}
	for range count {
		original := next(originals)
		translation := next(translations)
		if context, rest, found := strings.Cut(original, "\x04"); found {
			listMessage(out, "msgctxt", context)
			original = rest
		}
		singular, plural, hasPlural := strings.Cut(original, "\x00")
		listMessage(out, "msgid", singular)
		if !hasPlural {
			listMessage(out, "msgstr", translation)
		} else {
			listMessage(out, "msgid_plural", plural)
			form := 0
			for text := range strings.SplitSeq(translation, "\x00") {
				listMessage(out, "msgstr["+raw.Number(form)+"]", text)
				form++
			}
		}
		out.Line()
	}

	slices.SortFunc(listed, func(a, b [2]uint64) int { return cmp.Compare(a[0], b[0]) })
	var rest []string
	end := uint64(0)
	for _, part := range listed {
		rest = append(rest, data[end:max(end, part[0])])
		end = max(end, part[1])
	}
	out.Line("tables ", raw.Digest(append(rest, data[end:])...))
}

// listMessage gives each line of a longer message a line of its own.
func listMessage(out *raw.Listing, word, text string) {
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		out.Line(word, " ", strconv.Quote(text))
		return
	}
	out.Line(word, ` ""`)
	for line := range strings.Lines(text) {
		out.Line(strconv.Quote(line))
	}
}
