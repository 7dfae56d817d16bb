package system

import (
	"context"
	"strings"

	"github.com/shirou/gopsutil/v3/process"
)

// KillStartedWith ends the processes that were started with an argument which only we could have given.
func KillStartedWith(ctx context.Context, argument string) error {
	pids, err := process.PidsWithContext(ctx)
	for _, pid := range pids {
		p := &process.Process{Pid: pid}
		// Chromium joins its arguments into one. A process that has ended meanwhile needs no killing.
		if line, _ := p.CmdlineWithContext(ctx); strings.Contains(line+" ", " "+argument+" ") {
			_ = p.KillWithContext(ctx)
		}
	}
	return err
}
