package web

import (
	"html/template"

	"github.com/dustin/go-humanize"

	"diffpress/render"
)

// templateFunctions are the functions that every template can call.
func templateFunctions() template.FuncMap {
	return template.FuncMap{"number": render.Number, "count": render.Count, "size": byteSize}
}

func byteSize(n int64) string { return humanize.Bytes(uint64(n)) }
