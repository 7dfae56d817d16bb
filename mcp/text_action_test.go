package mcp

import (
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

func TestALoadGivesItsAddressOnlyIfThatIsNews(t *testing.T) {
	const asked = "http://localhost/cart"
	for reached, want := range map[string]string{
		asked:                    `page "Shop" 1280x720`,
		"http://localhost/login": `page "http://localhost/login" "Shop" 1280x720`,
	} {
		var out report
		page := wire.Page{URL: reached, Title: "Shop", Width: 1280, Height: 720}
		writeDeed(&out, wire.Action{Verb: wire.OpenPage, Text: asked}, wire.Deed{Page: &page})
		if text := out.String(); !strings.Contains(text, dataStart+"\n"+want+"\n") {
			t.Errorf("got %q", text)
		}
	}
}
