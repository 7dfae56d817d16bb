// Package wire defines every message and error code that passes between the hub, its clients and
// the extension. The TypeScript types are generated from it.
package wire

import (
	"context"
	"reflect"
)

// Protocol changes when a hub and a client of different releases can no longer talk.
const Protocol = 1

// MaxMessage is the size in bytes of the largest message on any link.
const MaxMessage = 48 << 20

// Build identifies a binary. Stamp, the time of its commit, orders builds of one protocol.
type Build struct {
	Version  string `json:"version"`
	Protocol int    `json:"protocol"`
	Stamp    int64  `json:"stamp"`
}

// NewerThan reports whether a hub of build other should give way to b.
func (b Build) NewerThan(other Build) bool {
	if b.Protocol != other.Protocol {
		return b.Protocol > other.Protocol
	}
	return b.Stamp > other.Stamp
}

// None is the argument or result of a method that has none.
type None struct{}

// Caller is one end of a link.
type Caller interface {
	Call(ctx context.Context, method string, params, result any) error
}

// Method names a request and fixes the types of its argument and result.
type Method[P, R any] struct{ Name string }

// Call sends the request and waits for its result.
func (m Method[P, R]) Call(ctx context.Context, to Caller, params P) (R, error) {
	var result R
	err := to.Call(ctx, m.Name, params, &result)
	return result, err
}

// Side is who answers a method.
type Side string

// The sides. Each becomes one TypeScript interface.
const (
	HubSide    Side = "HubMethods"
	WorkerSide Side = "WorkerMethods"
	ProbeSide  Side = "ProbeMethods"
)

// Signature describes a method to the type generator.
type Signature struct {
	Side           Side
	Name           string
	Params, Result reflect.Type
}

// Signatures and Enums are filled as this package's variables are initialised, and are read only
// by the type generator.
var (
	Signatures []Signature
	Enums      = map[reflect.Type][]any{}
)

// method makes a Method that the extension calls or answers, and so needs the types of.
func method[P, R any](side Side, name string) Method[P, R] {
	Signatures = append(Signatures, Signature{side, name, reflect.TypeFor[P](), reflect.TypeFor[R]()})
	return Method[P, R]{name}
}

func enum[T ~string](value T) T {
	t := reflect.TypeFor[T]()
	Enums[t] = append(Enums[t], string(value))
	return value
}
