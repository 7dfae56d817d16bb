package browser

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"time"

	"layoutdelta/bridge/browser/cdp"
	"layoutdelta/bridge/wire"
)

const (
	maxLaunched = 8
	launchTime  = 30 * time.Second
	exitTime    = 3 * time.Second
)

// isolatedFlags keep a browser from the user's keyring, and its pages running when nobody looks at them.
var isolatedFlags = []string{
	"--password-store=basic", "--use-mock-keychain", "--mute-audio", "--disable-extensions", "--disable-default-apps",
	"--disable-component-extensions-with-background-pages", "--disable-breakpad", "--disable-hang-monitor",
	"--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows",
	"--disable-features=Translate,MediaRouter,OptimizationHints,BackForwardCache",
}

// Launch starts a browser with a fresh profile, and returns its one page. The browser ends with that page.
func (f *Fleet) Launch(ctx context.Context, agent wire.Agent, query wire.LaunchQuery) (*Target, error) {
	if err := checkBrowser(query.Desktop); err != nil {
		return nil, err
	}
	if launched := slices.DeleteFunc(f.all(), func(r *remote) bool { return r.kind != wire.Isolated }); len(launched) >= maxLaunched {
		return nil, wire.Fail(wire.TooLarge, "call session_close on one", "%d isolated browsers are running, which is the limit", len(launched))
	}
	flags := []string{fmt.Sprintf("--window-size=%d,%d", query.Width, query.Height), "about:blank"}
	if query.Headless {
		flags = append(flags, "--headless")
	} else if !HasDisplay(query.Desktop.Env) {
		return nil, wire.Fail(wire.NoBrowser, "leave headless on", "there is no display to show a browser on")
	}
	if err := os.MkdirAll(f.Profiles, 0o700); err != nil {
		return nil, err
	}
	profile, err := os.MkdirTemp(f.Profiles, "")
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(query.Desktop.Browser, slices.Concat(commonFlags(profile), isolatedFlags, flags)...)
	cmd.Env = environment(query.Desktop)
	stream, err := cdp.Start(cmd)
	if err != nil {
		removeProfile(profile)
		return nil, wire.Fail(wire.NoBrowser, "set LD_BROWSER to another", "%s did not start: %v", query.Desktop.Browser, err)
	}
	r := &remote{kind: wire.Isolated, owner: agent, viewport: viewport(query.Width, query.Height)}
	f.join(r, stream, func() {
		// The end of its pipe has told the browser to exit.
		stubborn := time.AfterFunc(exitTime, func() { _ = cmd.Process.Kill() })
		_ = cmd.Wait()
		stubborn.Stop()
		removeProfile(profile)
	})
	first, err := r.start(ctx)
	if err != nil {
		r.conn.Close()
		return nil, wire.Fail(wire.NoBrowser, "set LD_BROWSER to another Chromium-family browser", "%s gave no page: %v", query.Desktop.Browser, err)
	}
	return first, nil
}

// start waits for a launched browser's page, and attaches to it.
func (r *remote) start(ctx context.Context) (*Target, error) {
	ctx, cancel := context.WithTimeout(ctx, launchTime)
	defer cancel()
	// A download would land in the user's own folder.
	err := r.browser().Call(ctx, "Browser.setDownloadBehavior", object{"behavior": "deny"}, nil)
	if err == nil {
		err = r.discover(ctx)
	}
	for ; err == nil; err = sleep(ctx, 5*time.Millisecond) {
		if pages := r.pages(); len(pages) > 0 {
			_, err = pages[0].attach(ctx)
			return pages[0], err
		}
	}
	return nil, err
}

// removeProfile tries for a moment, since a browser's helpers go on writing after it has exited.
func removeProfile(profile string) {
	err := os.RemoveAll(profile)
	for end := time.Now().Add(exitTime); err != nil && time.Now().Before(end); err = os.RemoveAll(profile) {
		time.Sleep(lookAgain)
	}
	if err != nil {
		log.Printf("removing a profile: %v", err)
	}
}
