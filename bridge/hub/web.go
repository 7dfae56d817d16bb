package hub

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/mux"

	"layoutdelta/bridge/wire"
)

const (
	defaultPort   = 5175
	headerTimeout = 10 * time.Second
)

// web is the hub's loopback port. The demo and the health check are open to all, and read no state.
type web struct {
	server *http.Server

	mu      sync.Mutex // guards the fields below
	ports   []int
	refusal *wire.Error
}

func newWeb(demo http.Handler, mcp, pair http.HandlerFunc) *web {
	own := func(r *http.Request, origin string) bool { return origin == "" || origin == "http://"+r.Host }
	extension := func(_ *http.Request, origin string) bool {
		return strings.HasPrefix(origin, "chrome-extension://") || strings.HasPrefix(origin, "moz-extension://")
	}
	health := func(out http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(out, "ok\n") }
	router := mux.NewRouter()
	router.Handle("/mcp", guarded(own, mcp))
	router.Handle("/pair", guarded(extension, pair))
	router.Handle("/health", guarded(own, health))
	router.PathPrefix("/").Handler(guarded(own, demo.ServeHTTP))
	return &web{server: &http.Server{Handler: router, ReadHeaderTimeout: headerTimeout}}
}

// guarded turns away other sites' pages, and names that were pointed at loopback to pass for ours.
// The port may be any, since it may have been forwarded.
func guarded(allows func(r *http.Request, origin string) bool, next http.HandlerFunc) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		host, _, _ := net.SplitHostPort(r.Host)
		if !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, host) || !allows(r, r.Header.Get("Origin")) {
			http.Error(out, "layout-delta answers no other site, and only at localhost", http.StatusForbidden)
			return
		}
		next(out, r)
	}
}

// serves reports whether a tab shows the demo. Under "localhost", a project's server may have the
// same port on IPv6, as a third Vite does.
func (w *web) serves(tab wire.Tab) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	origin := wire.Origin(tab.URL)
	return slices.ContainsFunc(w.ports, func(port int) bool {
		return origin == fmt.Sprint("http://127.0.0.1:", port) || (origin == fmt.Sprint("http://localhost:", port) && tab.Served == "")
	})
}

// listen serves on the port that was asked for, if it does not yet. With none asked for, any will do.
func (w *web) listen(asked int) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	port := asked
	if asked == 0 && len(w.ports) > 0 {
		port = w.ports[0]
	}
	if !slices.Contains(w.ports, port) {
		listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(cmp.Or(asked, defaultPort)))
		if err != nil && asked == 0 {
			listener, err = net.Listen("tcp", "127.0.0.1:0")
		}
		if err != nil {
			w.refusal = wire.Fail(wire.PortTaken, "unset LD_SERVER_PORT, or choose another", "port %d cannot be used: %v", asked, err)
			return 0, w.refusal
		}
		port = listener.Addr().(*net.TCPAddr).Port
		w.ports = append(w.ports, port)
		go func() { _ = w.server.Serve(listener) }()
	}
	return port, nil
}

// demoAddress avoids "localhost", under which a browser would prefer another server's IPv6 socket.
func demoAddress(port int) string { return fmt.Sprintf("http://127.0.0.1:%d/", port) }

// state is the demo's address, else why there is none.
func (w *web) state() (string, *wire.Error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.ports) == 0 {
		return "", w.refusal
	}
	return demoAddress(w.ports[0]), nil
}

func (w *web) close() { _ = w.server.Close() }
