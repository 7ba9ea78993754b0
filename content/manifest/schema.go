package manifest

import (
	"encoding/json"

	"diffpress/content/ecosystem"
)

// SchemaFile is the usual name for what Schema returns.
const SchemaFile = "manifest.schema.json"

// A shape is the kind of value that a key takes.
type shape uint8

const (
	textShape shape = iota
	flagShape
	countShape
	listShape
	signalShape
	registriesShape
	mirrorsShape
	limitsShape
	entriesShape
	acceptShape
	originShape
	flagOrTextShape
)

type object = map[string]any

// Schema returns the manifest's JSON Schema, with which editors complete and check
// keys. It is made from the tables that Load goes by. Signals are as for Load.
func Schema(signals []string) []byte {
	schema := objectSchema(manifestKeys, signals)
	schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	schema["title"] = "diffpress manifest"
	schema["required"] = []string{"pairs"}
	extension := object{"description": "Ignored: a place for YAML anchors."}
	schema["patternProperties"] = object{"^" + extensionPrefix: extension}
	text, _ := json.MarshalIndent(schema, "", "  ") // maps, lists and strings cannot fail
	return append(text, '\n')
}

func objectSchema(keys []key, signals []string) object {
	properties := object{}
	for _, k := range keys {
		schema := k.shape.schema(signals)
		schema["description"] = k.about
		properties[k.name] = schema
	}
	return object{"type": "object", "properties": properties, "additionalProperties": false}
}

func (s shape) schema(signals []string) object {
	switch s {
	case flagShape:
		return object{"type": "boolean"}
	case flagOrTextShape:
		return object{"type": []string{"boolean", "string"}}
	case countShape:
		return object{"type": "integer", "minimum": 1}
	case listShape:
		return object{"type": []string{"array", "string"}, "items": textShape.schema(signals)}
	case signalShape:
		return object{"enum": signals}
	case registriesShape:
		var keys []key
		for _, eco := range ecosystem.All() {
			keys = append(keys, key{string(eco), textShape, "The address of the " + string(eco) + " registry."})
		}
		return objectSchema(keys, signals)
	case mirrorsShape:
		return object{"type": "object", "additionalProperties": object{"type": "string"}}
	case limitsShape:
		return objectSchema(limitKeys, signals)
	case originShape:
		origin := objectSchema(originKeys, signals)
		origin["type"] = []string{"boolean", "object", "string"}
		origin["pattern"] = "^" + direct + "$"
		return origin
	case entriesShape:
		entry := objectSchema(entryKeys, signals)
		entry["dependencies"] = object{
			"lockfile": []string{"since"}, "since": []string{"lockfile"}, "until": []string{"lockfile"},
			"versions": []string{"package"},
		}
		return object{"type": "array", "items": entry}
	case acceptShape:
		acceptance := objectSchema(acceptKeys, signals)
		acceptance["required"] = []string{"signal", "reason"}
		return object{"type": "array", "items": acceptance}
	}
	return object{"type": []string{"string", "number"}} // to an editor, 1.10 is a number
}
