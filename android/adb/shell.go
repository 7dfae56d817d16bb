package adb

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"net"
	"strings"

	"layoutdelta/bridge/wire"
)

// maxOutput is the most that one command may print.
const maxOutput = 32 << 20

var errTooMuch = wire.Fail(wire.TooLarge, "", "a command on the device printed more than %d bytes", maxOutput)

// The kinds of packet in a shell's stream.
const (
	stdoutPacket = 1
	stderrPacket = 2
	exitPacket   = 3
)

// Open connects to a service on a device, such as "localabstract:NAME". Unlike a forwarded port,
// the stream is no one else's, and a socket that nothing listens on is refused. ctx bounds only the opening.
func (s Server) Open(ctx context.Context, serial, service string) (net.Conn, error) {
	return s.open(ctx, "host:transport:"+serial, service)
}

// Result is what a command left.
type Result struct {
	Stdout, Stderr []byte
	Status         int
}

// Run runs a command in a device's shell. Whatever came from a user must have been through Quote.
func (s Server) Run(ctx context.Context, serial, command string) (Result, error) {
	var stdout []byte
	result, err := s.Stream(ctx, serial, command, func(chunk []byte) error {
		if stdout = append(stdout, chunk...); len(stdout) > maxOutput {
			return errTooMuch
		}
		return nil
	})
	result.Stdout = stdout
	return result, err
}

// Stream is Run, but passes standard output to hear as it comes. A chunk is valid during the call alone.
func (s Server) Stream(ctx context.Context, serial, command string, hear func([]byte) error) (result Result, err error) {
	conn, err := s.Open(ctx, serial, "shell,v2,raw:"+command)
	if err != nil {
		return result, err
	}
	defer conn.Close()
	err = Within(ctx, conn, func() error {
		result, err = readShell(bufio.NewReader(conn), hear)
		return err
	})
	return result, err
}

// readShell reads a shell's packets up to the one with its exit status.
func readShell(from io.Reader, hear func([]byte) error) (result Result, err error) {
	for packet := new(bytes.Buffer); ; packet.Reset() {
		var header [5]byte
		if _, err := io.ReadFull(from, header[:]); err != nil {
			return result, err
		}
		size := int64(binary.LittleEndian.Uint32(header[1:]))
		if size+int64(len(result.Stderr)) > maxOutput {
			return result, errTooMuch
		} else if _, err := io.CopyN(packet, from, size); err != nil {
			return result, err
		}
		switch header[0] {
		case stdoutPacket:
			if err := hear(packet.Bytes()); err != nil {
				return result, err
			}
		case stderrPacket:
			result.Stderr = append(result.Stderr, packet.Bytes()...)
		case exitPacket:
			status, err := packet.ReadByte()
			result.Status = int(status)
			return result, err
		}
	}
}

// Quote makes any text one word of a shell command.
func Quote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
