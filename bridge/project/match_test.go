package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

func TestWhoGetsANote(t *testing.T) {
	agents := map[string]wire.Agent{
		"shop": {Project: "/code/shop"}, "shop2": {Project: "/code/shop"}, "blog": {Project: "/code/blog"},
		"code": {Project: "/code", Plain: true}, "near": {Project: "/code/x", Plain: true}, "lost": {},
	}
	for _, test := range []struct{ root, connected, want string }{
		{"/code/shop", "shop shop2 blog code", "shop shop2"},
		{"/code/shop", "blog", ""},
		{"/code/shop/.worktrees/a", "shop", ""},
		{"/code/shopping", "shop", ""},
		{"/code/shop", "blog code", "code"},
		{"/code/x/app", "code near", "near"},
		{"/code/shop", "lost", "lost"},
		{"/code/shop", "lost blog", ""},
		{"", "blog", "blog"},
		{"", "blog lost", ""},
	} {
		var connected []wire.Agent
		for name := range strings.FieldsSeq(test.connected) {
			connected = append(connected, wire.Agent{ID: name, Project: agents[name].Project, Plain: agents[name].Plain})
		}
		var got []string
		for _, agent := range Recipients(test.root, connected) {
			got = append(got, agent.ID)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("a note of %q among %q goes to %q, want %q", test.root, test.connected, got, test.want)
		}
	}
}

func TestAFoldersProject(t *testing.T) {
	home, _ := filepath.EvalSymlinks(t.TempDir())
	t.Setenv("HOME", home)
	for _, dir := range []string{".git", "repo/.git", "repo/web", "repo/tree/src", "plain"} {
		if err := os.MkdirAll(filepath.Join(home, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(home, "repo/tree/.git"), []byte("gitdir: ../.git"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("repo/web", filepath.Join(home, "link")); err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string]string{"repo/web": "/repo", "link": "/repo", "repo/tree/src": "/repo/tree", "plain": "/plain", "": ""} {
		root, plain := Root(filepath.Join(home, dir))
		if strings.TrimPrefix(root, home) != want || (root == "") != (want == "") || plain != (dir == "plain") {
			t.Errorf("%q is in %q (plain: %v), want %q", dir, root, plain, want)
		}
	}
}
