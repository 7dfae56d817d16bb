package adb

import (
	"cmp"
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
)

// recheckTime is how often the list is asked for anew while a device cannot be used. The server does
// not announce that one which was offline has turned out to be unauthorized.
const recheckTime = 300 * time.Millisecond

// Listed is a device as the server lists it. State is "device" when it can be used.
type Listed struct {
	Serial, State, Model string
}

// Track reports the list of devices, and again on each change, until ctx or the server ends.
func (s Server) Track(ctx context.Context, report func([]Listed)) error {
	for {
		conn, err := s.open(ctx, "host:track-devices-l")
		if err != nil {
			return err
		}
		err = Within(ctx, conn, func() error {
			for {
				text, err := readText(conn)
				if err != nil {
					return err
				}
				devices := listed(text)
				var recheck time.Time
				if slices.ContainsFunc(devices, func(d Listed) bool { return d.State != "device" }) {
					recheck = time.Now().Add(recheckTime)
				}
				report(devices)
				_ = conn.SetReadDeadline(recheck) // the next read fails too
			}
		})
		if _ = conn.Close(); !errors.Is(err, os.ErrDeadlineExceeded) {
			return err
		}
	}
}

func listed(text string) (devices []Listed) {
	// A network device's serial may have spaces in it, so the state is what ends it.
	row := regexp.MustCompile(`(?m)^(.+?) +(device|offline|unauthorized|authorizing|connecting|no permissions|bootloader|recovery|rescue|sideload|host|detached|unknown)\b(?:.*\bmodel:(\S+))?`)
	for _, fields := range row.FindAllStringSubmatch(text, -1) {
		devices = append(devices, Listed{fields[1], fields[2], cmp.Or(strings.ReplaceAll(fields[3], "_", " "), fields[1])})
	}
	return devices
}
