package mcp

import (
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

func TestAChangeAtTheEndOfALongTextShows(t *testing.T) {
	start := strings.Repeat("Name Date ", 12)
	text := changesText([]wire.Change{{Name: "text", From: start + "Paid", To: start + "Due"}})
	if !strings.Contains(text, `Paid" -> "…`) || !strings.HasSuffix(text, `Due"`) {
		t.Errorf("got %s", text)
	}
}
