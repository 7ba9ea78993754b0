package manifest

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"diffpress/content/archive"
)

type schemaNode struct {
	Properties map[string]*schemaNode
	Items      *schemaNode
	Enum       []string
}

func published(t *testing.T) (text []byte, root *schemaNode) {
	text, err := os.ReadFile("../../docs/" + SchemaFile)
	if err == nil {
		err = json.Unmarshal(text, &root)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text, root
}

// The signals' ids belong to a layer that this package may not import, so they are taken as published.
func TestPublishedSchemaIsCurrent(t *testing.T) {
	text, root := published(t)
	current := Schema(root.Properties["pairs"].Items.Properties["accept"].Items.Properties["signal"].Enum)
	if *update {
		if err := os.WriteFile("../../docs/"+SchemaFile, current, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(text) != string(current) {
		t.Error("the schema in docs is out of date: run this test with -update")
	}
}

// Each key of the schema must be one that the reader looks at: given a value
// that fits no key, it has to object to the value, and not to the key.
func TestSchemaHasTheRealKeys(t *testing.T) {
	_, root := published(t)
	entry := root.Properties["pairs"].Items
	docs, err := os.ReadFile("../../docs/reference/manifest.md")
	if err != nil {
		t.Fatal(err)
	}
	objects := func(template, key string) bool {
		_, err := Parse("m", []byte(strings.Replace(template, "KEY", key+": [[1], [2]]", 1)), testSignals)
		return err != nil && regexp.MustCompile(`takes one value|not a set of keys|needs its id`).MatchString(err.Error())
	}
	for node, templates := range map[*schemaNode][]string{
		root:                             {"{KEY}"},
		root.Properties["limits"]:        {"{limits: {KEY}}"},
		root.Properties["registries"]:    {"{registries: {KEY}}"},
		entry:                            {"pairs: [{KEY}]", "pairs: [{KEY, last: 1}]"},
		entry.Properties["accept"].Items: {"pairs: [{accept: [{KEY}]}]"},
	} {
		for key := range node.Properties {
			if key != "$schema" && !slices.ContainsFunc(templates, func(template string) bool { return objects(template, key) }) {
				t.Errorf("the reader ignores %q in %s", key, templates[0])
			}
			if !strings.Contains(string(docs), "`"+key+"`") {
				t.Errorf("docs/reference/manifest.md does not describe %q", key)
			}
		}
		if objects(templates[0], "made_up") {
			t.Errorf("the reader takes a made-up key in %s", templates[0])
		}
	}
	limits := slices.Sorted(maps.Keys(root.Properties["limits"].Properties))
	if want := slices.Sorted(slices.Values(append([]string{"download", "listing"}, archive.LimitNames...))); !reflect.DeepEqual(limits, want) {
		t.Errorf("the limits are %v, want %v", limits, want)
	}
}
