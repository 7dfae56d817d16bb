package mcp

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// The groups that --tools chooses among.
const (
	chat   = "chat"
	always = "always"
)

func allTools() []tool {
	return slices.Concat(noteTools(), layoutTools(), pageTools(), timelineTools(), hubTools())
}

type tool struct {
	name, group, description string
	// readOnly tools change nothing of the user's; offline ones do not need the hub; takes marks one that takes notes.
	readOnly, offline, takes bool

	arguments reflect.Type
	run       func(ctx context.Context, s *Server, arguments json.RawMessage, out *report) error
}

// define completes a tool with its handler. Beside the json and jsonschema tags, a field of A may
// have range:"LOW,HIGH" or enum:"A,B"; both the schema and the check of a call come from those.
func define[A any](t tool, run func(s *Server, ctx context.Context, args A, out *report) error) tool {
	t.arguments = reflect.TypeFor[A]()
	t.run = func(ctx context.Context, s *Server, raw json.RawMessage, out *report) error {
		var args A
		if err := readArguments(raw, &args); err != nil {
			return err
		}
		return run(s, ctx, args, out)
	}
	return t
}

func (t tool) describe() *sdk.Tool {
	// The SDK encodes a schema several times as the server starts, which is quick once it is JSON.
	schema, _ := json.Marshal(plainSchema(t.arguments))
	return &sdk.Tool{
		Name: t.name, Description: t.description, InputSchema: json.RawMessage(schema),
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: t.readOnly, DestructiveHint: new(false), OpenWorldHint: new(false)},
	}
}

// plainSchema infers a schema in the form that every client accepts: one type for each value,
// properties on every object, and no ban on arguments that a client adds of its own.
func plainSchema(t reflect.Type) *jsonschema.Schema {
	schema, err := jsonschema.ForType(t, nil)
	if err != nil {
		panic(err)
	}
	mend(schema, t)
	return schema
}

func mend(schema *jsonschema.Schema, t reflect.Type) {
	if len(schema.Types) > 0 {
		schema.Type, schema.Types = schema.Types[len(schema.Types)-1], nil
	}
	if t = indirect(t); t.Kind() != reflect.Struct {
		return
	}
	schema.AdditionalProperties = nil
	if schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	for _, f := range fieldsOf(t) {
		property := schema.Properties[f.name]
		mend(property, f.Type)
		if f.ranged {
			property.Minimum, property.Maximum = new(f.low), new(f.high)
		}
		for _, choice := range f.choices {
			property.Enum = append(property.Enum, choice)
		}
	}
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// field is an argument and the rules in its tags.
type field struct {
	reflect.StructField
	name             string
	optional, ranged bool
	low, high        float64
	choices          []string
}

func fieldsOf(t reflect.Type) []field {
	var fields []field
	for _, sf := range reflect.VisibleFields(t) {
		if sf.Anonymous {
			continue
		}
		f := field{StructField: sf}
		f.name, _, f.optional = strings.Cut(sf.Tag.Get("json"), ",")
		var low, high string
		low, high, f.ranged = strings.Cut(sf.Tag.Get("range"), ",")
		f.low, _ = strconv.ParseFloat(low, 64)
		f.high, _ = strconv.ParseFloat(high, 64)
		if choices := sf.Tag.Get("enum"); choices != "" {
			f.choices = strings.Split(choices, ",")
		}
		fields = append(fields, f)
	}
	return fields
}

// or is an optional argument's value.
func or[T any](given *T, standard T) T {
	if given == nil {
		return standard
	}
	return *given
}

// inSession is embedded in the arguments of every tool that reads or drives a page.
type inSession struct {
	Session string `json:"session_id,omitempty"`
}
