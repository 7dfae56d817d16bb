// Package system asks the operating system about other processes.
package system

import (
	"context"
	"net/netip"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"github.com/shirou/gopsutil/v3/net"
	"github.com/shirou/gopsutil/v3/process"
)

// Server is a process that listens on a TCP port.
type Server struct {
	PID  int
	Name string
	Dir  string
	Args []string
	IP   netip.Addr
}

// Servers lists the processes that listen on port and that the user may inspect.
func Servers(ctx context.Context, port int) ([]Server, error) {
	connections, err := net.ConnectionsWithoutUidsWithContext(ctx, "tcp")
	if err != nil {
		return nil, err
	}
	var servers []Server
	for _, c := range connections {
		if c.Status != "LISTEN" || int(c.Laddr.Port) != port || c.Pid == 0 {
			continue
		}
		p := &process.Process{Pid: c.Pid}
		dir, err := workingDir(ctx, p)
		if err != nil {
			continue
		}
		server := Server{PID: int(c.Pid), Dir: dir}
		server.Name, _ = p.NameWithContext(ctx)
		server.Args, _ = p.CmdlineSliceWithContext(ctx)
		// lsof writes "*" for every address.
		if server.IP, err = netip.ParseAddr(c.Laddr.IP); err != nil {
			server.IP = netip.IPv6Unspecified()
		}
		servers = append(servers, server)
	}
	return servers, nil
}

func workingDir(ctx context.Context, p *process.Process) (string, error) {
	if runtime.GOOS != "darwin" {
		return p.CwdWithContext(ctx)
	}
	// Without cgo, gopsutil cannot read it on macOS.
	out, err := exec.CommandContext(ctx, "/usr/sbin/lsof", "-a", "-d", "cwd", "-Fn", "-p", strconv.Itoa(int(p.Pid))).Output()
	_, dir, _ := strings.Cut(string(out), "\nn")
	return strings.TrimSuffix(dir, "\n"), err
}
