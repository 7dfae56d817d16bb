package link

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"layoutdelta/bridge/wire"
)

// A browser keeps its port while one hub takes another's place, and may still answer the old one.
func TestAnAnswerToAnEarlierLinkIsNotTakenForThisOnes(t *testing.T) {
	ids := make(chan json.RawMessage, 1)
	browser := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, err := AcceptStranger(w, r)
		if err != nil {
			return
		}
		defer socket.Close()
		answer := func(id json.RawMessage, text string) {
			message, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": id, "result": wire.Text{Text: text}})
			_ = socket.Write(message)
		}
		var request struct{ ID json.RawMessage }
		message, _ := socket.Read()
		_ = json.Unmarshal(message, &request)
		select {
		case earlier := <-ids:
			answer(earlier, "late")
			answer(request.ID, "right")
			_, _ = socket.Read()
		default:
			ids <- request.ID
		}
	}))
	defer browser.Close()

	ask := func() (wire.Text, error) {
		socket, err := DialWith(t.Context(), browser.Client(), browser.URL)
		if err != nil {
			t.Fatal(err)
		}
		conn := NewConn(socket, func(context.Context, *Conn, string, json.RawMessage) (any, error) { return nil, nil })
		defer conn.Close()
		return wire.Ping.Call(t.Context(), conn, wire.None{})
	}
	if _, err := ask(); err == nil {
		t.Fatal("the first link got an answer")
	}
	if answer, err := ask(); answer.Text != "right" {
		t.Fatalf("got %q, %v", answer.Text, err)
	}
}
