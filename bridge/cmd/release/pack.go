package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"
)

// pack writes an archive of the kind that its name says, with every path under prefix.
func pack(name, prefix string, content fstest.MapFS) {
	placed := fstest.MapFS{}
	for path, one := range content {
		placed[prefix+path] = one
		if dir := filepath.Dir(prefix + path); dir != "." {
			placed[dir] = file(nil, os.ModeDir|0o755)
		}
	}
	out := must(os.Create(filepath.Join(dist, name)))
	if strings.HasSuffix(name, ".zip") {
		archive := zip.NewWriter(out)
		check(errors.Join(archive.AddFS(placed), archive.Close(), out.Close()))
	} else {
		compressed := gzip.NewWriter(out)
		archive := tar.NewWriter(compressed)
		check(errors.Join(archive.AddFS(placed), archive.Close(), compressed.Close(), out.Close()))
	}
	fmt.Println(out.Name())
}
