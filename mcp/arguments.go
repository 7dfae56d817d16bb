package mcp

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

// readArguments takes null for an optional argument, and 5.0 for an integer. It ignores arguments
// that it does not know, since clients add their own, but not one of its own that is spelt another way.
func readArguments(raw json.RawMessage, into any) error {
	var given map[string]any
	if len(raw) > 0 {
		if err := json.Unmarshal(raw, &given); err != nil {
			return badArgument("the arguments must be one JSON object: %v", err)
		}
	}
	args, bare := reflect.ValueOf(into).Elem(), strings.NewReplacer("_", "", "-", "").Replace
	for _, f := range fieldsOf(args.Type()) {
		for name := range given {
			if !strings.EqualFold(name, f.name) && strings.EqualFold(bare(name), bare(f.name)) {
				return badArgument("%s must be spelt %s", word(name), f.name)
			}
		}
	}
	plain, _ := json.Marshal(given) // it has just been read
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(plain, into)); ok {
		name := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return badArgument("%s must be of type %s, not %s", name, plainSchema(wrong.Type).Type, wrong.Value)
	}
	return check(args)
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
