package adb

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func FuzzOnlyOkayGrantsARequest(f *testing.F) {
	for _, answer := range []string{"OKAY", "FAIL0007offline", "FAIL-001", "FAILffff", "OK"} {
		f.Add(answer)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		err := request(struct {
			io.Reader
			io.Writer
		}{strings.NewReader(answer), io.Discard}, "host:version")
		reason, refused := errors.AsType[Refusal](err)
		if (err == nil) != strings.HasPrefix(answer, "OKAY") || refused && !strings.HasPrefix(answer[8:], string(reason)) {
			t.Fatalf("%q gave %v", answer, err)
		}
	})
}

func packet(kind byte, data []byte) []byte {
	return append(binary.LittleEndian.AppendUint32([]byte{kind}, uint32(len(data))), data...)
}

func FuzzAShellsOutputComesWholeOrFails(f *testing.F) {
	f.Add([]byte("out"), []byte("err"), byte(1))
	f.Add([]byte("\x01\xff\xff\xff\xff"), []byte("\x03\x00\x00\x00\x00"), byte(0))
	f.Fuzz(func(t *testing.T, stdout, stderr []byte, status byte) {
		var heard []byte
		read := func(stream []byte) (Result, error) {
			heard = nil
			return readShell(iotest.HalfReader(bytes.NewReader(stream)), func(chunk []byte) error {
				heard = append(heard, chunk...)
				return nil
			})
		}
		if result, _ := read(stdout); len(heard)+len(result.Stderr) > len(stdout) {
			t.Fatalf("more came out of %q than is in it", stdout)
		}
		stream := slices.Concat(packet(stdoutPacket, stdout), packet(stderrPacket, stderr), packet(exitPacket, []byte{status}))
		if result, err := read(stream); err != nil || !bytes.Equal(heard, stdout) || !bytes.Equal(result.Stderr, stderr) || result.Status != int(status) {
			t.Fatalf("got %q, %+v, %v", heard, result, err)
		}
		if _, err := read(stream[:int(status)%len(stream)]); err == nil {
			t.Fatal("a stream that was cut short passed for a whole one")
		}
	})
}

func FuzzAListedDeviceIsOnALineOfItsOwn(f *testing.F) {
	f.Add("emulator-5554          device product:sdk model:Pixel_8 device:emu transport_id:1\nadb-R5 (2)._adb-tls-connect._tcp offline\n")
	f.Add("0123 no permissions (missing udev rules?); see [http://developer.android.com/tools/device.html] usb:1-2")
	f.Fuzz(func(t *testing.T, text string) {
		for _, device := range listed(text) {
			if !strings.Contains("\n"+text, "\n"+device.Serial+" ") || device.Model == "" || strings.Contains(device.Serial+device.Model, "\n") {
				t.Fatalf("%+v from %q", device, text)
			}
		}
	})
}
