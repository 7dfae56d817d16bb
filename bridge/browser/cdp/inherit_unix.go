//go:build unix

package cdp

import (
	"os"
	"os/exec"
)

func inherit(cmd *exec.Cmd, commands, answers *os.File) error {
	cmd.ExtraFiles = []*os.File{commands, answers}
	return nil
}
