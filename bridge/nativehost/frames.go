package nativehost

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"unicode/utf8"

	"layoutdelta/bridge/wire"
)

const (
	// maxFrame stays well under the 1 MiB at which the browser closes the port.
	maxFrame = 512 << 10
	// partSize leaves room for escaping, which at worst makes six bytes of one.
	partSize = (maxFrame - 64) / 6
)

// part is a piece of a message that is too long for one frame.
type part struct {
	Part string `json:"part"`
	Last bool   `json:"last,omitempty"`
}

// readFrame returns the browser's next message. After a wire.Error the stream is still in step.
func readFrame(r io.Reader) ([]byte, error) {
	var size uint32
	if err := binary.Read(r, binary.NativeEndian, &size); err != nil {
		return nil, err
	}
	if size > wire.MaxMessage {
		if _, err := io.CopyN(io.Discard, r, int64(size)); err != nil {
			return nil, err
		}
		return nil, wire.Fail(wire.TooLarge, "send less", "a frame of %d bytes is over the limit of %d", size, wire.MaxMessage)
	}
	message := make([]byte, size)
	if _, err := io.ReadFull(r, message); err != nil {
		return nil, err
	}
	if !json.Valid(message) {
		return nil, wire.Fail(wire.BadInput, "", "a frame of %d bytes is not JSON", size)
	}
	return message, nil
}

func writeFrame(w io.Writer, message []byte) error {
	_, err := w.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(message))), message...))
	return err
}

// firstPart cuts a frame off the front of message, between two characters.
func firstPart(message []byte) (frame, rest []byte) {
	end := min(partSize, len(message))
	for end < len(message) && end > partSize-utf8.UTFMax && !utf8.RuneStart(message[end]) {
		end--
	}
	frame, _ = json.Marshal(part{string(message[:end]), end == len(message)})
	return frame, message[end:]
}

// AwaitLink reads a host's first report, as the extension would, and returns why the hub is out of reach.
func AwaitLink(fromHost io.Reader) error {
	message, err := readFrame(fromHost)
	if err != nil {
		return err
	}
	var report struct{ Params wire.Link }
	if err := json.Unmarshal(message, &report); err != nil || report.Params.Error == nil {
		return err
	}
	return report.Params.Error
}
