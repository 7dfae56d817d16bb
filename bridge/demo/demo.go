// Package demo is a page to try the extension on, with no agent and no project.
package demo

import (
	"embed"
	"net/http"
	"path"
)

//go:embed page
var files embed.FS

// Handler serves the page.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, files, path.Join("page", r.URL.Path))
	})
}
