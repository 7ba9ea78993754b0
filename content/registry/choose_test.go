package registry

import (
	"slices"
	"strings"
	"testing"
)

func TestLikeFiles(t *testing.T) {
	const (
		linux311, linux312, linux313t = "cp311-cp311-manylinux_2_17_x86_64.manylinux2014_x86_64", "cp312-cp312-manylinux_2_17_x86_64", "cp313-cp313t-manylinux_2_17_x86_64"
		newer311, mac, windows        = "cp311-cp311-manylinux_2_28_x86_64", "cp312-cp312-macosx_11_0_arm64", "cp312-cp312-win_amd64"
	)
	files := func(variants []string) []file {
		var all []file
		for _, variant := range variants {
			f := file{Name: variant, Variant: variant}
			if _, wheel := parseDistributionName("x", "x-1-"+variant+".whl"); wheel != "" && variant != "x86_64-linux-gnu" {
				f = file{Name: "x-1-" + variant + ".whl", Variant: wheel}
			}
			all = append(all, f)
		}
		sortByPreference(all)
		return all
	}
	type list = []string
	for name, c := range map[string]struct {
		olds, news list
		old, new   string
	}{
		"pure wheels first":           {list{"sdist", linux312, "py2.py3-none-any"}, list{linux312, "py2-none-any", "py3-none-any", "sdist"}, "py2.py3-none-any", "py3-none-any"},
		"the newest shared Python":    {list{windows, mac, linux311, linux312, linux313t, "sdist"}, list{"sdist", windows, mac, linux313t, linux312, linux311}, linux312, linux312},
		"tags are sets":               {list{linux311, "sdist"}, list{"cp311-cp311-manylinux2014_x86_64", linux312, "sdist"}, linux311, "cp311-cp311-manylinux2014_x86_64"},
		"any platform that both have": {list{linux311, windows, "sdist"}, list{linux312, windows, "sdist"}, windows, windows},
		"else the sdists":             {list{"py3-none-any", "sdist"}, list{linux312, "sdist"}, "sdist", "sdist"},
		"else the nearest wheels":     {list{linux311, mac}, list{linux312, newer311, windows}, linux311, newer311},
		"else what there is":          {list{"sdist"}, list{windows, "py3-none-any"}, "sdist", "py3-none-any"},
		"the higher build":            {list{"9-py3-none-any", "10-py3-none-any"}, list{"py3-none-any", "1-py3-none-any"}, "10-py3-none-any", "1-py3-none-any"},
		"plain gems":                  {list{"java", "ruby"}, list{"ruby", "java"}, "ruby", "ruby"},
		"gems of one platform":        {list{"java", "ruby", "x86_64-linux-gnu"}, list{"java", "x86_64-linux-gnu"}, "x86_64-linux-gnu", "x86_64-linux-gnu"},
	} {
		old, new := likeFiles(files(c.olds), files(c.news))
		bare := func(f file) string { return strings.TrimSuffix(strings.TrimPrefix(f.Name, "x-1-"), ".whl") }
		if bare(old) != c.old || bare(new) != c.new {
			t.Errorf("%s: got %s and %s, want %s and %s", name, bare(old), bare(new), c.old, c.new)
		}
	}
}

func TestPipsChoice(t *testing.T) {
	// Each file is the one that pip takes if those before it are missing.
	order := strings.Fields(`cp313-cp313-manylinux_2_28_x86_64 cp313-cp313-manylinux2014_x86_64 cp313-abi3-manylinux_2_34_x86_64
		cp310-cp310-manylinux1_x86_64 cp39-abi3-manylinux_2_17_x86_64 cp37-cp37m-linux_x86_64 py3-none-manylinux_2_17_x86_64
		py312-none-any py2.py3-none-any sdist`)
	others := strings.Fields(`cp314-cp314t-manylinux_2_28_x86_64 cp314-cp314-musllinux_1_2_x86_64 cp314-cp314-manylinux_2_28_aarch64
		cp314-cp314-macosx_10_9_x86_64 pp311-pypy311_pp73-manylinux_2_28_x86_64 py2-none-any`)
	for i, want := range order {
		var files []file
		for _, tags := range slices.Backward(slices.Concat(order[i:], others)) {
			files = append(files, file{Name: tags, Variant: wheelPrefix + tags})
		}
		sortAsPip(files)
		if files[0].Name != want {
			t.Errorf("got %s, want %s", files[0].Name, want)
		}
	}
}
