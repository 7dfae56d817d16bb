package doctor

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

func TestADevServerWithItsOwnCertificateAndNamePasses(t *testing.T) {
	server := httptest.NewTLSServer(http.NotFoundHandler())
	defer server.Close()
	agent := wire.Agent{Project: t.TempDir(), TargetURL: strings.Replace(server.URL, "127.0.0.1", "shop.localhost", 1)}
	if seen, err := Project(t.Context(), agent); err != nil || seen != agent.Project+", at "+agent.TargetURL {
		t.Fatalf("got %q, %v", seen, err)
	}
}
