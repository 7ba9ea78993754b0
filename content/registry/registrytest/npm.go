package registrytest

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"golang.org/x/mod/semver"
)

func packageJSON(r Release) object {
	fields := object{"name": r.Name, "version": r.Version}
	if len(r.Dependencies) > 0 {
		fields["dependencies"] = r.Dependencies
	}
	return fields
}

func packNPM(r Release) (string, []byte) {
	metadata, err := json.MarshalIndent(packageJSON(r), "", "  ")
	must(err)
	files := r.filesWith(map[string]string{"package.json": string(metadata) + "\n"})
	return path.Base(r.Name) + "-" + r.Version + ".tgz", gzipOf(tarOf("package/", files))
}

func npmPath(a Artifact) string { return "/npm/" + a.Name + "/-/" + a.File }

func indexNPM(s *Server, all []Artifact) {
	versions := object{}
	times := object{}
	latest := ""
	for _, a := range all {
		sum := sha512.Sum512(a.Data)
		dist := object{"tarball": a.URL, "integrity": "sha512-" + base64.StdEncoding.EncodeToString(sum[:]), "shasum": fmt.Sprintf("%x", sha1.Sum(a.Data))}
		if a.Facts.Attested {
			dist["attestations"] = object{"provenance": object{"predicateType": "https://provenance.example/v1"}}
		}
		entry := packageJSON(a.Release)
		entry["dist"] = dist
		if a.Facts.Deprecated {
			entry["deprecated"] = cmp.Or(a.Facts.Reason, "deprecated")
		}
		if a.Facts.Publisher != "" {
			entry["_npmUser"] = object{"name": a.Facts.Publisher}
		}
		versions[a.Version] = entry
		times[a.Version] = a.published()
		if !strings.Contains(a.Version, "-") && semver.Compare("v"+a.Version, "v"+latest) > 0 {
			latest = a.Version
		}
	}
	s.pages["/npm/"+all[0].Name] = jsonPage(object{
		"name": all[0].Name, "dist-tags": object{"latest": cmp.Or(latest, all[0].Version)}, "versions": versions, "time": times,
	})
}
