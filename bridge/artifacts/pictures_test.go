package artifacts

import (
	"encoding/base64"
	"os"
	"testing"
	"time"
)

// On a full disk, writing it again would leave half a picture in a note that was shown as sent.
func TestAPictureThatIsSentAgainIsNotWrittenAgain(t *testing.T) {
	pictures, picture := Pictures{Dir: t.TempDir()}, ";base64,"+base64.StdEncoding.EncodeToString([]byte("GIF89a"))
	path, err := pictures.Save("note", picture)
	long := time.Unix(1e9, 0)
	if err != nil || os.Chtimes(path, long, long) != nil {
		t.Fatal(err)
	}
	again, err := pictures.Save("note", picture)
	if info, _ := os.Stat(path); err != nil || again != path || !info.ModTime().Equal(long) {
		t.Fatalf("got %s, %v, written at %v", again, err, info.ModTime())
	}
}
