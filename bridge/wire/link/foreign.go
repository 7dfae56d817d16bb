package link

import (
	"context"
	"net/http"

	"nhooyr.io/websocket"
)

// DialWith connects to a WebSocket that is not the hub's, such as a browser's debugging endpoint.
func DialWith(ctx context.Context, client *http.Client, url string) (*Socket, error) {
	ws, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client})
	if err != nil {
		return nil, err
	}
	return newSocket(ws), nil
}
