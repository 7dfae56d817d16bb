package wire

import (
	"errors"
	"fmt"
)

// Code says what kind of failure an Error is. Interfaces branch on it, never on the message.
type Code string

// The codes.
var (
	BadInput       = enum[Code]("bad_input")
	BadSettings    = enum[Code]("bad_settings")
	TooLarge       = enum[Code]("too_large")
	Internal       = enum[Code]("internal")
	StorageFailed  = enum[Code]("storage_failed")
	HostMissing    = enum[Code]("host_missing")
	HubUnreachable = enum[Code]("hub_unreachable")
	HubStopped     = enum[Code]("hub_stopped")
	RestartMe      = enum[Code]("restart_me")
	PortTaken      = enum[Code]("port_taken")
	NoBrowser      = enum[Code]("no_browser")
	UnknownNote    = enum[Code]("unknown_note")
	NotYourNote    = enum[Code]("not_your_note")
	NoteTaken      = enum[Code]("note_taken")
	NoSession      = enum[Code]("no_session")
	SessionGone    = enum[Code]("session_gone")
	NotAllowed     = enum[Code]("not_allowed")
	PageBusy       = enum[Code]("page_busy")
	NoSelection    = enum[Code]("no_selection")
	NoBaseline     = enum[Code]("no_baseline")
	NoMatch        = enum[Code]("no_match")
	Ambiguous      = enum[Code]("ambiguous")
	StaleRef       = enum[Code]("stale_ref")
)

// Error is a failure as a user or an agent sees it: its cause and the next step.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

// Fail builds an Error.
func Fail(code Code, fix, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...), Fix: fix}
}

func (e *Error) Error() string {
	if e.Fix == "" {
		return e.Message
	}
	return e.Message + "; " + e.Fix
}

// AsError finds the Error inside err, and calls any other failure internal.
func AsError(err error) *Error {
	if found, ok := errors.AsType[*Error](err); ok {
		return found
	}
	return &Error{Code: Internal, Message: err.Error()}
}

// Is reports whether err carries code.
func Is(err error, code Code) bool {
	return err != nil && AsError(err).Code == code
}
