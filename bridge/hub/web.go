package hub

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/gorilla/mux"

	"layoutdelta/bridge/wire"
)

const (
	defaultPort   = 5175
	headerTimeout = 10 * time.Second
)

// web serves the demo and a health check on loopback. Nothing on it reads or changes any state.
type web struct {
	server *http.Server

	mu      sync.Mutex // guards the fields below
	ports   []int
	refusal *wire.Error
}

func newWeb(demo http.Handler) *web {
	w := &web{}
	router := mux.NewRouter()
	router.HandleFunc("/health", func(out http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(out, "ok\n") }).Methods(http.MethodGet)
	router.PathPrefix("/").Handler(demo).Methods(http.MethodGet, http.MethodHead)
	w.server = &http.Server{Handler: w.ownOriginOnly(router), ReadHeaderTimeout: headerTimeout}
	return w
}

// ownOriginOnly turns away other sites' pages, and names that were pointed at loopback to pass for ours.
func (w *web) ownOriginOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		own, origin := "http://"+r.Host, r.Header.Get("Origin")
		if !w.serves(own) || (origin != "" && origin != own) {
			http.Error(out, "layout-delta answers only its own pages, at localhost", http.StatusForbidden)
			return
		}
		next.ServeHTTP(out, r)
	})
}

// serves reports whether an address is one of ours.
func (w *web) serves(address string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	origin := wire.Origin(address)
	return slices.ContainsFunc(w.ports, func(port int) bool {
		return origin == fmt.Sprint("http://localhost:", port) || origin == fmt.Sprint("http://127.0.0.1:", port)
	})
}

// address returns the demo's address on the port that was asked for, listening there if need be.
// With none asked for, any port will do.
func (w *web) address(asked int) (string, error) {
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
			return "", w.refusal
		}
		port = listener.Addr().(*net.TCPAddr).Port
		w.ports = append(w.ports, port)
		go func() { _ = w.server.Serve(listener) }()
	}
	return demoAddress(port), nil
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
