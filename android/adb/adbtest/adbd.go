package adbtest

import (
	"encoding/binary"
	"io"
	"net"
	"strings"
	"sync"
)

const (
	version    = 0x01000001
	maxPayload = 256 << 10
)

// link is adbd's end of one connection from the adb server.
type link struct {
	phone *Phone
	conn  net.Conn

	writing sync.Mutex
	mu      sync.Mutex // guards streams
	streams map[uint32]*stream
}

// stream is one opened service. Both ends use the id that the server gave it.
type stream struct {
	service io.ReadWriteCloser
	acked   chan struct{}
}

func (l *link) send(command string, arg0, arg1 uint32, payload []byte) {
	packet := []byte(command)
	for _, word := range []uint32{arg0, arg1, uint32(len(payload)), 0, ^binary.LittleEndian.Uint32(packet)} {
		packet = binary.LittleEndian.AppendUint32(packet, word)
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	_, _ = l.conn.Write(append(packet, payload...)) // the reader notices a broken link
}

func (l *link) serve() {
	defer l.conn.Close()
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		for _, s := range l.streams {
			s.end()
		}
	}()
	for {
		var header struct {
			Command                      [4]byte
			ID, Arg1, Size, Check, Magic uint32
		}
		if binary.Read(l.conn, binary.LittleEndian, &header) != nil {
			return
		}
		payload := make([]byte, header.Size)
		if _, err := io.ReadFull(l.conn, payload); err != nil {
			return
		}
		l.handle(string(header.Command[:]), header.ID, payload)
	}
}

func (l *link) handle(command string, id uint32, payload []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch s := l.streams[id]; {
	case (command == "CNXN" || command == "AUTH") && l.phone.has("unauthorized"):
		// The server tries each of its keys, then offers one for the user to allow, and waits.
		if command == "CNXN" || id == 2 {
			l.send("AUTH", 1, 0, make([]byte, 20))
		}
	case command == "CNXN":
		l.send("CNXN", version, maxPayload, []byte("device::ro.product.model=Test Phone;features=shell_v2"))
	case command == "OPEN" && !l.phone.has("stalled"):
		service, err := l.phone.open(strings.TrimRight(string(payload), "\x00"))
		if err != nil {
			l.send("CLSE", 0, id, nil)
			return
		}
		l.streams[id] = &stream{service, make(chan struct{}, 1)}
		l.send("OKAY", id, id, nil)
		go l.pump(id, l.streams[id])
	case s == nil:
	case command == "OKAY":
		s.acked <- struct{}{}
	case command == "WRTE":
		_, _ = s.service.Write(payload) // pump notices a service that has ended
		l.send("OKAY", id, id, nil)
	case command == "CLSE":
		delete(l.streams, id)
		s.end()
	}
}

func (s *stream) end() {
	close(s.acked)
	_ = s.service.Close()
}

// pump passes on a service's output, with one write in flight.
func (l *link) pump(id uint32, s *stream) {
	defer l.send("CLSE", id, id, nil)
	for buffer := make([]byte, maxPayload); ; {
		n, err := s.service.Read(buffer)
		if err != nil {
			return
		}
		l.send("WRTE", id, id, buffer[:n])
		if _, open := <-s.acked; !open {
			return
		}
	}
}
