package client

import (
	"context"
	"errors"

	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

// AtMostOnce returns a caller that never sends a request again, for what must not be done twice.
func (c *Client) AtMostOnce() wire.Caller { return once{c} }

type once struct{ client *Client }

func (o once) Call(ctx context.Context, method string, params, result any) error {
	now, err := o.client.connected(ctx)
	if err != nil {
		return err
	}
	if err = now.conn.Call(ctx, method, params, result); errors.Is(err, link.ErrClosed) {
		return wire.Fail(wire.HubUnreachable, "look at the page before you repeat it", "the hub went away during the call, which may have taken effect")
	}
	return err
}
