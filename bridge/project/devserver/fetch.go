// Package devserver asks a page's own server for its scripts, style sheets and source maps.
package devserver

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"layoutdelta/bridge/project"
	"layoutdelta/bridge/wire"
)

const (
	// patience is how long one lookup waits for a server, over all its requests. A caller in
	// a hurry ends its context sooner.
	patience = 3 * time.Second
	maxBody  = 32 << 20
)

// Server is a page's server for the length of one lookup. It is safe for concurrent use.
type Server struct {
	page     string
	deadline time.Time
	bodies   sync.Map // address → func() (string, error)
	maps     sync.Map // address → func() (*Map, error)
}

// Of returns the server of the page at an address.
func Of(page string) *Server { return &Server{page: page, deadline: time.Now().Add(patience)} }

// mayAsk keeps a page from sending the hub anywhere that it does not itself come from. A local page
// may have its scripts on another local port, as a server-rendered app with Vite does.
func (s *Server) mayAsk(address *url.URL) bool {
	page, err := url.Parse(s.page)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return false
	}
	local := project.IsLoopback(page.Hostname()) || strings.HasSuffix(page.Hostname(), ".test")
	return wire.Origin(address.String()) == wire.Origin(s.page) || local && project.IsLoopback(address.Hostname())
}

var client = sync.OnceValue(func() *http.Client {
	return &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			// Dev servers sign their own certificates. Nothing secret is sent, and answers are only hints.
			TLSClientConfig: &tls.Config{InsecureSkipVerify: true},
			IdleConnTimeout: 3 * time.Second,
			DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
				// Browsers resolve these names themselves, and not every system does.
				if host, port, _ := net.SplitHostPort(address); strings.HasSuffix(host, ".localhost") {
					address = net.JoinHostPort("localhost", port)
				}
				return new(net.Dialer).DialContext(ctx, network, address)
			},
		},
	}
})

// once runs work the first time that key is asked for, and gives every caller its result.
func once[T any](results *sync.Map, key string, work func() (T, error)) (T, error) {
	result, _ := results.LoadOrStore(key, sync.OnceValues(work))
	return result.(func() (T, error))()
}

// Get returns the body at an address. It sends no credentials and follows no redirect.
func (s *Server) Get(ctx context.Context, address, accept string) (string, error) {
	return once(&s.bodies, address, func() (string, error) {
		ctx, cancel := context.WithDeadline(ctx, s.deadline)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return "", err
		} else if !s.mayAsk(request.URL) {
			return "", errors.New("the address is not on the page's server")
		}
		request.URL.User = nil
		request.Header.Set("Accept", accept)
		response, err := client().Do(request)
		if err != nil {
			return "", err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return "", fmt.Errorf("the server answered %s", response.Status)
		}
		body, err := io.ReadAll(io.LimitReader(response.Body, maxBody))
		return string(body), err
	})
}
