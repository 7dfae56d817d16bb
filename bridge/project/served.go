package project

import (
	"context"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"

	"layoutdelta/bridge/system"
)

// relays pass a port through to somewhere else, so their own folder says nothing about the page.
var relays = regexp.MustCompile(`(?i)^(ssh|sshd|autossh|socat|nginx|httpd|apache2|caddy|traefik|haproxy|envoy|kubectl|` +
	`docker.*|com\.docker.*|vpnkit.*|rootless(kit|port)|gvproxy|podman|pasta.*|slirp4netns|limactl|orbstack.*|` +
	`wsl(relay|host)|adb|code|code helper.*|cursor|cursor helper.*)(\.exe)?$`)

// IsLoopback reports whether a browser takes a host to be this machine.
func IsLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// Served returns the project of the process that listens on a page's loopback port; "" if unknown.
func Served(ctx context.Context, address string) string {
	root, _ := Root(ServerDir(ctx, address))
	return root
}

// ServerDir returns the folder in which that process runs; "" if unknown.
func ServerDir(ctx context.Context, address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if !IsLoopback(u.Hostname()) {
		return ""
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	port, err := strconv.Atoi(u.Port())
	if err != nil {
		port = map[string]int{"http": 80, "https": 443}[u.Scheme]
	}
	servers, err := system.Servers(ctx, port)
	if err != nil {
		return ""
	}
	var best system.Server
	for _, server := range servers {
		if reach(server.IP, ip) > reach(best.IP, ip) {
			best = server
		}
	}
	if best.PID == os.Getpid() || relays.MatchString(best.Name) {
		return ""
	}
	return best.Dir
}

// reach ranks the address that a server is bound to by how soon a browser would connect to it.
// For a name, where asked is not valid, browsers try IPv6 first.
func reach(bound, asked netip.Addr) int {
	order := []netip.Addr{netip.IPv4Unspecified(), netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Unspecified(), netip.IPv6Loopback()}
	if asked.Is4() {
		order = []netip.Addr{netip.IPv6Unspecified(), netip.IPv4Unspecified(), asked}
	} else if asked.Is6() {
		order = order[2:]
	}
	for i, candidate := range order {
		if bound == candidate {
			return i + 1
		}
	}
	return 0
}
