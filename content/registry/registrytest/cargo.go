package registrytest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

func packCrate(r Release) (string, []byte) {
	stem := r.Name + "-" + r.Version
	metadata := fmt.Sprintf("[package]\nname = %q\nversion = %q\nedition = \"2021\"\n\n[dependencies]\n", r.Name, r.Version) + r.eachDependency("%s = %q\n")
	return stem + ".crate", gzipOf(tarOf(stem+"/", r.filesWith(map[string]string{"Cargo.toml": metadata, "src/lib.rs": ""})))
}

func cratePath(a Artifact) string { return "/cargo/crates/" + a.Name + "/" + a.Version + "/download" }

func indexCargo(s *Server, all []Artifact) {
	lines := ""
	for _, a := range all {
		dependencies := []object{}
		for _, name := range slices.Sorted(maps.Keys(a.Dependencies)) {
			dependencies = append(dependencies, object{
				"name": name, "req": a.Dependencies[name], "features": []string{}, "optional": false, "default_features": true, "kind": "normal",
			})
		}
		lines += string(jsonOf(object{
			"name": a.Name, "vers": a.Version, "cksum": a.SHA256, "deps": dependencies, "features": object{}, "yanked": a.Facts.Yanked, "pubtime": a.published(),
		})) + "\n"
	}
	name := strings.ToLower(all[0].Name)
	folder := fmt.Sprint(len(name))
	if len(name) == 3 {
		folder += "/" + name[:1]
	} else if len(name) > 3 {
		folder = name[:2] + "/" + name[2:4]
	}
	s.pages["/cargo/"+folder+"/"+name] = textPage(lines)
	s.pages["/cargo/config.json"] = jsonPage(object{"dl": s.URL + "/cargo/crates"})
}
