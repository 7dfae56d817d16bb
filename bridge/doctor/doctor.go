// Package doctor tries each link between the user and the agent for real, and names the mend.
package doctor

import (
	"context"
	"fmt"
	"io"
	"time"

	"layoutdelta/bridge/wire"
)

const checkTime = 15 * time.Second

// Check tries one link. It returns what it saw, or an error whose Fix is the mend.
type Check struct {
	Name string
	Try  func(ctx context.Context) (string, error)
}

// Run tries every link, and returns the first failure, since the later ones often follow from it.
func Run(ctx context.Context, out io.Writer, checks []Check) *wire.Error {
	var first *wire.Error
	for _, check := range checks {
		ctx, cancel := context.WithTimeout(ctx, checkTime)
		seen, err := check.Try(ctx)
		cancel()
		verdict := "ok"
		if err != nil {
			failure := wire.AsError(err)
			if verdict, seen = "FAIL", failure.Message; first == nil {
				first = failure
			}
		}
		fmt.Fprintf(out, "%-4s %-9s %s\n", verdict, check.Name, seen)
	}
	return first
}
