package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"layoutdelta/bridge/wire"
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
	// readOnly tools change nothing of the user's; offline ones do not need the hub; waits marks one that blocks.
	readOnly, offline, waits bool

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

// readArguments takes null for an optional argument, and ignores arguments that it does not know.
func readArguments(raw json.RawMessage, into any) error {
	if len(raw) > 0 {
		err := json.Unmarshal(raw, into)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			expected := plainSchema(wrong.Type).Type
			return badArgument("%s must be of type %s, and is a %s", wrong.Field, expected, wrong.Value)
		} else if err != nil {
			return badArgument("the arguments must be one JSON object: %v", err)
		}
	}
	return check(reflect.ValueOf(into).Elem())
}

func check(args reflect.Value) error {
	for _, f := range fieldsOf(args.Type()) {
		given := args.FieldByIndex(f.Index)
		value := reflect.Indirect(given)
		switch {
		case given.IsZero() || (value.Kind() == reflect.String && strings.TrimSpace(value.String()) == "" && !f.optional):
			if !f.optional {
				return badArgument("%s is required", f.name)
			}
		case f.ranged:
			if number := value.Convert(reflect.TypeFor[float64]()).Float(); number < f.low || number > f.high {
				return badArgument("%s is %v, but must be from %v to %v", f.name, value, f.low, f.high)
			}
		case f.choices != nil && !slices.Contains(f.choices, value.String()):
			return badArgument("%s is %q, but must be one of %s", f.name, shorten(value.String(), 40), strings.Join(f.choices, ", "))
		case value.Kind() == reflect.Struct:
			if err := check(value); err != nil {
				return err
			}
		}
	}
	return nil
}

func badArgument(format string, args ...any) error {
	return wire.Fail(wire.BadInput, "correct the call", format, args...)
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
