package review

import "encoding/json"

// SchemaFile is the usual name for what Schema returns.
const SchemaFile = "reviews.schema.json"

// A key is one that the file may hold. The reader and the JSON Schema both go by these tables.
type key struct {
	name     string
	required bool
	about    string
}

var fileKeys = []key{
	{"format", true, "The version of the file's format, which is 1."},
	{"reviews", false, "The records, by package and version."},
}

var stepKeys = []key{
	{"package", true, "ECOSYSTEM:NAME, such as npm:express."},
	{"from", true, "The older version, or none if the whole package was read."},
	{"to", true, "The newer version."},
	{"rejected", false, "Whether the newer version is rejected. False unless set."},
	{"by", true, "Who read it."},
	{"date", true, "The day of the review, as 2025-01-31."},
	{"note", false, "Why it was approved or rejected."},
	{"accepts", false, "The signals that no longer trip --fail-on."},
	{"from_sha256", false, "The digest of each file of the older side, the archive first."},
	{"to_sha256", false, "The digest of each file of the newer side, the archive first."},
}

var changeKeys = []key{
	{"package", true, "ECOSYSTEM:NAME, such as npm:express. For a whole file, NAME is its path."},
	{"unchecked", true, "What changed and was not compared, as diffpress listed it."},
	{"rejected", false, "Whether the change is rejected. False unless set."},
	{"by", true, "Who looked at it."},
	{"date", true, "The day of the review, as 2025-01-31."},
	{"note", false, "Why it was approved or rejected."},
	{"change_sha256", true, "The digest of the old and the new entry."},
}

var signalKeys = []key{
	{"signal", true, "The signal's id."},
	{"path", false, "The file in which it was raised, unless it is a fact from the registry."},
	{"advisory", false, "The advisory's id, for the signal of that name."},
}

type object = map[string]any

// Schema returns the file's JSON Schema, with which editors complete and check keys.
func Schema() []byte {
	const digest = "^[0-9a-fA-F]{64}$"
	digests := func() object {
		return object{"type": []string{"string", "array"}, "pattern": digest, "items": object{"pattern": digest}}
	}
	step := tableSchema(stepKeys, map[string]object{
		"rejected":    {"type": "boolean"},
		"accepts":     {"type": "array", "items": tableSchema(signalKeys, nil)},
		"from_sha256": digests(),
		"to_sha256":   digests(),
	})
	step["allOf"] = []object{{"required": []string{"to_sha256"}}}
	change := tableSchema(changeKeys, map[string]object{
		"rejected":      {"type": "boolean"},
		"change_sha256": {"type": "string", "pattern": digest},
	})
	record := object{"if": object{"required": []string{"unchecked"}}, "then": change, "else": step}
	schema := tableSchema(fileKeys, map[string]object{
		"format":  {"const": json.Number(format)},
		"reviews": {"type": []string{"array", "null"}, "items": record},
	})
	schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	schema["title"] = "diffpress reviews"
	text, _ := json.MarshalIndent(schema, "", "  ") // maps, lists and strings cannot fail
	return append(text, '\n')
}

// tableSchema takes a key for text unless it is among the shapes.
func tableSchema(keys []key, shapes map[string]object) object {
	properties := object{}
	required := []string{}
	for _, k := range keys {
		shape := shapes[k.name]
		if shape == nil {
			shape = object{"type": []string{"string", "number"}} // to an editor, 1.10 is a number
		}
		properties[k.name] = shape
		shape["description"] = k.about
		if k.required {
			required = append(required, k.name)
		}
	}
	return object{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}
