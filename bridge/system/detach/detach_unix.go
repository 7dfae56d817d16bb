//go:build unix

// Package detach starts a process that outlives its starter and the starter's process group.
package detach

import (
	"os/exec"
	"syscall"
)

// Start starts the command that build returns.
func Start(build func() *exec.Cmd) (*exec.Cmd, error) {
	cmd := build()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd, cmd.Start()
}
