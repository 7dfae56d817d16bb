package browser

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

// Attach makes a session of each web page behind a CDP endpoint. No page is touched until it is used.
func (f *Fleet) Attach(parent context.Context, agent wire.Agent, endpoint string) ([]*Target, error) {
	address, err := readEndpoint(endpoint)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(parent, answerTime)
	defer cancel()
	r, err := f.connect(ctx, agent, address)
	if err != nil {
		return nil, wire.Fail(wire.NoEndpoint, "start the browser with --remote-debugging-port, and give that port", "no browser answers at %s: %v", address.Host, err)
	}
	return r.pages(), nil
}

// readEndpoint takes a port, or an http or ws address on this machine.
func readEndpoint(endpoint string) (*url.URL, error) {
	text := strings.TrimSpace(endpoint)
	if strings.Trim(text, "0123456789") == "" {
		text = "127.0.0.1:" + text
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || (u.Scheme != "http" && u.Scheme != "ws") || u.Port() == "" {
		return nil, wire.Fail(wire.BadInput, "give one such as http://127.0.0.1:9222", "the endpoint is not an http or ws address with a port")
	}
	if ip, _ := netip.ParseAddr(u.Hostname()); !ip.IsLoopback() && u.Hostname() != "localhost" {
		return nil, wire.Fail(wire.NotAllowed, "forward its port to this machine", "only loopback endpoints are attached to")
	}
	return u, nil
}

func (f *Fleet) connect(ctx context.Context, agent wire.Agent, address *url.URL) (*remote, error) {
	// With no proxy and no redirects, the endpoint cannot send us off this machine.
	client := &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	socket := url.URL{Scheme: "ws", Host: address.Host, Path: address.Path, RawQuery: address.RawQuery}
	if address.Scheme == "http" || strings.HasPrefix(address.Path, "/devtools/page/") {
		var err error
		if socket.Path, err = socketPath(ctx, client, address.Host); err != nil {
			return nil, err
		}
	}
	for _, r := range f.all() {
		if r.endpoint == address.Port()+socket.Path && r.admit(agent) {
			return r, r.discover(ctx)
		}
	}
	stream, err := link.DialWith(ctx, client, socket.String())
	if err != nil {
		return nil, err
	}
	r := &remote{kind: wire.Attached, owner: agent, endpoint: address.Port() + socket.Path}
	f.join(r, stream, func() {})
	if err = r.discover(ctx); err != nil {
		r.conn.Close()
	}
	return r, err
}

// socketPath asks a browser where its own socket is.
func socketPath(ctx context.Context, client *http.Client, host string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+host+"/json/version", nil)
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&version)
	socket, err := url.Parse(version.WebSocketDebuggerURL)
	if err != nil || socket.Path == "" {
		return "", wire.Fail(wire.NoEndpoint, "", "what listens there does not speak CDP")
	}
	return socket.Path, nil
}
