package main

import (
	"context"
	"fmt"

	"layoutdelta/bridge/access"
	"layoutdelta/bridge/wire"
)

// askHub makes one call, starting the hub if need be.
func askHub[P, R any](ctx context.Context, env *environment, method wire.Method[P, R], params P) (result R, err error) {
	conn, err := env.hub().Start(ctx)
	if err != nil {
		return result, err
	}
	defer conn.Close()
	return method.Call(ctx, conn, params)
}

func (env *environment) doors() (wire.Access, error) {
	doors, err := access.Load(env.Home)
	return doors.State(), err
}

func openHTTP(ctx context.Context, env *environment, anew bool) error {
	tokens := access.Tokens{Home: env.Home}
	state, err := env.doors()
	if err != nil {
		return err
	}
	token, store := "", state.TokenStore
	if store == "" || anew {
		token, store, err = tokens.Create()
	} else {
		token, err = tokens.Read(store)
	}
	if err != nil {
		return err
	}
	if state, err = askHub(ctx, env, wire.ChangeAccess, wire.AccessChange{Port: env.Port, TokenDigest: access.Digest(token), TokenStore: store}); err != nil {
		return err
	}
	fmt.Printf("MCP over HTTP is on, at http://127.0.0.1:%d/mcp\nSend the header `Authorization: Bearer TOKEN`. The token is in the %s, and `layout-delta token` prints it.\n", state.Port, store)
	return nil
}

func shutDoors(ctx context.Context, env *environment, unpair bool) error {
	state, err := env.doors()
	if err != nil || state.Port == 0 {
		return err
	}
	if _, err := askHub(ctx, env, wire.ChangeAccess, wire.AccessChange{NoHTTP: true, Unpair: unpair}); err != nil || state.TokenStore == "" {
		return err
	}
	fmt.Println("MCP over HTTP is off.")
	if err := (access.Tokens{Home: env.Home}).Delete(state.TokenStore); err != nil {
		fmt.Printf("The token opens nothing now, but could not be deleted from the %s: %v\n", state.TokenStore, err)
	}
	return nil
}

type tokenCommand struct{}

func (tokenCommand) Run(_ context.Context, env *environment) error {
	state, err := env.doors()
	if err != nil {
		return err
	} else if state.TokenStore == "" {
		return wire.Fail(wire.NotAllowed, "run `layout-delta setup --http`", "MCP over HTTP is off, so there is no token")
	}
	token, err := access.Tokens{Home: env.Home}.Read(state.TokenStore)
	if err == nil {
		fmt.Println(token)
	}
	return err
}

type pairCommand struct {
	Revoke bool
}

func (c pairCommand) Run(ctx context.Context, env *environment) error {
	state, err := askHub(ctx, env, wire.ChangeAccess, wire.AccessChange{Port: env.Port, Pair: !c.Revoke, Unpair: c.Revoke})
	if err != nil {
		return err
	}
	if c.Revoke {
		fmt.Println("No browser is paired now.")
		return nil
	}
	fmt.Printf("%d-%s-%s-%s\n\n", state.Port, state.Code[:4], state.Code[4:8], state.Code[8:])
	fmt.Printf("Within 5 minutes, type this code into the extension: side panel, Settings, Connection.\n"+
		"The browser must reach this machine's port %d on its own loopback. If you forward it to another\nport, start the code with that one.\n", state.Port)
	return nil
}
