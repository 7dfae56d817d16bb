package mcp

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestArgumentsAsClientsWriteThem(t *testing.T) {
	for _, text := range []string{`{"maxDepth": 3}`, `{"maxDepth": 3.0, "selector": null}`, `{"maxDepth": 3, "wait_for_previous": true}`} {
		var args snapshotArgs
		if err := readArguments(json.RawMessage(text), &args); err != nil || *args.MaxDepth != 3 {
			t.Errorf("%s: got %+v, %v", text, args, err)
		}
	}
	for text, want := range map[string]string{
		`{"sessionId": "t1"}`: "sessionId must be spelt session_id",
		`{"max_depth": 1}`:    "max_depth must be spelt maxDepth",
		`{"session_id": 1}`:   "session_id must be of type string, not number",
		`{"maxDepth": 1.5}`:   "maxDepth must be of type integer, not number 1.5",
		`[]`:                  "the arguments must be one JSON object",
	} {
		if err := readArguments(json.RawMessage(text), new(snapshotArgs)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
