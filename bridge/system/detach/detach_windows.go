// Package detach starts a process that outlives its starter and the starter's job.
package detach

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Start starts the command that build returns. A job may forbid leaving it, so build can be
// called twice.
func Start(build func() *exec.Cmd) (cmd *exec.Cmd, err error) {
	const apart = windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP
	for _, flags := range []uint32{apart | windows.CREATE_BREAKAWAY_FROM_JOB, apart} {
		cmd = build()
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags}
		if err = cmd.Start(); err == nil {
			break
		}
	}
	return cmd, err
}
