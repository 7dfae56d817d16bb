package browser

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"layoutdelta/bridge/project"
	"layoutdelta/bridge/wire"
)

// maxFile is the size in bytes of the largest file that is served.
const maxFile = 32 << 20

// files gives one browser its project's files, at an address that exists in that browser alone: the
// requests are answered over CDP, so no port is open and no other program can make one.
type files struct {
	mu   sync.Mutex // guards host
	host string
}

// route turns a file's path into its private address. Any other address has been checked by the caller.
func (t *Target) route(ctx context.Context, address string) (string, error) {
	u, err := url.Parse(address)
	if err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		return address, nil
	} else if err != nil || u.Scheme != "file" {
		return "", wire.Fail(wire.BadInput, "give one such as http://localhost:5173", "only http and https addresses, and the project's files, are opened")
	}
	inside, err := projectPath(t.remote.owner.Project, u.Path)
	if err != nil {
		return "", err
	}
	f := &t.remote.files
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.host == "" {
		host := strings.ToLower(rand.Text()[:10]) + ".localhost"
		if err := t.remote.browser().Call(ctx, "Fetch.enable", object{"patterns": []object{{"urlPattern": "http://" + host + "/*"}}}, nil); err != nil {
			return "", t.explain(err)
		}
		f.host = host
	}
	u.Scheme, u.Host, u.Path, u.RawPath = "http", f.host, "/"+inside, ""
	return u.String(), nil
}

// projectPath is a file's path inside root, with forward slashes. A folder's ends in one.
func projectPath(root, name string) (string, error) {
	if volume := strings.TrimPrefix(name, "/"); filepath.VolumeName(volume) != "" {
		name = volume
	}
	target, err := filepath.EvalSymlinks(filepath.FromSlash(name))
	if err != nil && project.Holds(root, filepath.FromSlash(name)) {
		return "", wire.Fail(wire.BadInput, "give a file of the project, or an http address", "there is no file %q", name)
	}
	inside, _ := filepath.Rel(root, target)
	if inside = filepath.ToSlash(inside); err != nil || !project.Holds(root, target) || isHidden(inside) {
		return "", wire.Fail(wire.NotAllowed, "give a file of the project, or an http address", "%q is outside the project, or is a hidden file", name)
	}
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		inside = strings.TrimPrefix(inside+"/", "./")
	}
	return inside, nil
}

// isHidden keeps such files as .env and .git from a page's scripts.
// On Windows a backslash in an address also ends a folder's name.
func isHidden(name string) bool {
	return name != "." && (strings.Contains("/"+name, "/.") || strings.Contains(name, `\.`))
}

// readFile reads what an address's path names. No link leads out of root.
func readFile(root, name string) ([]byte, error) {
	folder, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if info, err := folder.Stat(name); err != nil || isHidden(name) || !info.Mode().IsRegular() || info.Size() > maxFile {
		return nil, errors.Join(err, fs.ErrNotExist)
	}
	return folder.ReadFile(name)
}

func (r *remote) serveFile(params json.RawMessage) {
	paused := decode[struct {
		RequestID string
		Request   struct{ URL string }
	}](params)
	status, kind, body := http.StatusNotFound, "text/plain", []byte("The project has no such file.")
	if u, err := url.Parse(paused.Request.URL); err == nil {
		name := strings.TrimPrefix(u.Path, "/")
		if strings.HasSuffix(u.Path, "/") {
			name += "index.html"
		}
		if data, err := readFile(r.owner.Project, name); err == nil {
			status, kind, body = http.StatusOK, mime.TypeByExtension(path.Ext(name)), data
		}
	}
	// A request that the page has given up needs no answer.
	_ = withinTime(context.Background(), func(ctx context.Context) error {
		return r.browser().Call(ctx, "Fetch.fulfillRequest", object{
			"requestId": paused.RequestID, "responseCode": status, "body": append([]byte{}, body...),
			"responseHeaders": []object{{"name": "Content-Type", "value": kind}, {"name": "Cache-Control", "value": "no-store"}},
		}, nil)
	})
}
