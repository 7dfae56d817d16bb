// Command wiregen prints the hub's protocol as JSON Schema, from which the extension's types are made.
package main

import (
	"encoding/json"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"layoutdelta/bridge/wire"
)

func main() {
	refs := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[json.RawMessage](): {}}
	var named []reflect.Type
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		switch {
		case refs[t] != nil:
		case t.Kind() == reflect.Struct || wire.Enums[t] != nil:
			refs[t] = &jsonschema.Schema{Ref: "#/$defs/" + t.Name()}
			named = append(named, t)
			if t.Kind() == reflect.Struct {
				for field := range t.Fields() {
					visit(field.Type)
				}
			}
		case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
			visit(t.Elem())
		}
	}

	root := object()
	for _, s := range wire.Signatures {
		visit(s.Params)
		visit(s.Result)
		side := string(s.Side)
		if root.Properties[side] == nil {
			add(root, side, object()).Title = side
		}
		call := add(root.Properties[side], s.Name, object())
		add(call, "params", refs[s.Params].CloneSchemas())
		add(call, "result", refs[s.Result].CloneSchemas())
	}
	root.Defs = map[string]*jsonschema.Schema{}
	for _, t := range named {
		root.Defs[t.Name()] = define(t, refs)
	}
	if err := json.NewEncoder(os.Stdout).Encode(root); err != nil {
		log.Fatal(err)
	}
}

func object() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
}

func add(to *jsonschema.Schema, name string, property *jsonschema.Schema) *jsonschema.Schema {
	to.Properties[name] = property
	to.Required = append(to.Required, name)
	return property
}

// define spells out t, and refers to every other named type.
func define(t reflect.Type, refs map[reflect.Type]*jsonschema.Schema) *jsonschema.Schema {
	if values := wire.Enums[t]; values != nil {
		return &jsonschema.Schema{Type: "string", Enum: values}
	}
	others := maps.Clone(refs)
	delete(others, t)
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: others})
	if err != nil {
		log.Fatal(err)
	}
	// Pointers and slices are omitted when nil, so null never travels.
	for name, property := range schema.Properties {
		if slices.Contains(property.Types, "null") && slices.Contains(schema.Required, name) {
			log.Fatalf("%s.%s can be nil, so it needs omitempty", t.Name(), name)
		}
		property.Types = slices.DeleteFunc(property.Types, func(name string) bool { return name == "null" })
		if len(property.Types) == 0 {
			property.Types = nil
		}
	}
	return schema
}
