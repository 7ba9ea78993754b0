package registrytest

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
)

func packPyPI(r Release) (string, []byte) {
	stem := strings.ReplaceAll(r.Ecosystem.Normalize(r.Name), "-", "_") + "-" + r.Version
	metadata := fmt.Sprintf("Metadata-Version: 2.2\nName: %s\nVersion: %s\n", r.Name, r.Version) + r.eachDependency("Requires-Dist: %s%s\n")
	if r.Variant == "sdist" {
		return stem + ".tar.gz", gzipOf(tarOf(stem+"/", r.filesWith(map[string]string{"PKG-INFO": metadata})))
	}
	tags := cmp.Or(r.Variant, "py3-none-any")
	info := stem + ".dist-info/"
	files := r.filesWith(map[string]string{
		info + "METADATA": metadata,
		info + "WHEEL":    "Wheel-Version: 1.0\nGenerator: registrytest\nRoot-Is-Purelib: true\nTag: " + tags + "\n",
	})
	record := ""
	for _, path := range slices.Sorted(maps.Keys(files)) {
		sum := sha256.Sum256([]byte(files[path]))
		record += fmt.Sprintf("%s,sha256=%s,%d\n", path, base64.RawURLEncoding.EncodeToString(sum[:]), len(files[path]))
	}
	files[info+"RECORD"] = cmp.Or(files[info+"RECORD"], record+info+"RECORD,,\n")
	return stem + "-" + tags + ".whl", zipOf("", files)
}

func pypiPath(a Artifact) string { return "/pypi/files/" + a.File }

func indexPyPI(s *Server, all []Artifact) {
	name := all[0].Ecosystem.Normalize(all[0].Name)
	links := ""
	var files []object
	var versions []string
	for _, a := range all {
		href := "../../files/" + a.File
		marks := ""
		file := object{"filename": a.File, "url": href, "hashes": object{"sha256": a.SHA256}, "size": len(a.Data), "upload-time": a.published(), "yanked": a.Facts.Yanked}
		if a.Facts.Yanked {
			marks += ` data-yanked="` + html.EscapeString(a.Facts.Reason) + `"`
		}
		if a.Facts.Yanked && a.Facts.Reason != "" {
			file["yanked"] = a.Facts.Reason
		}
		if a.Facts.Attested {
			path := "/pypi/integrity/" + a.File + "/provenance"
			kind, repository, _ := strings.Cut(a.Facts.Publisher, " ")
			s.pages[path] = jsonPage(object{"attestation_bundles": []object{{"publisher": object{"kind": kind, "repository": repository}}}})
			file["provenance"] = s.URL + path
			marks = marks + ` data-provenance="` + s.URL + path + `"`
		}
		links += fmt.Sprintf("<a href=\"%s#sha256=%s\"%s>%s</a><br>\n", href, a.SHA256, marks, a.File)
		files = append(files, file)
		if !slices.Contains(versions, a.Version) {
			versions = append(versions, a.Version)
		}
	}
	asHTML := newPage("text/html", []byte("<!DOCTYPE html>\n<title>Links for "+name+"</title>\n"+links))
	asJSON := newPage("application/vnd.pypi.simple.v1+json", jsonOf(object{"meta": object{"api-version": "1.1"}, "name": name, "files": files, "versions": versions}))
	asHTML.asJSON = &asJSON
	s.pages["/pypi/simple/"+name+"/"] = asHTML
}
