package browser

import "testing"

func TestAFileIsHiddenByAnyPartOfItsPath(t *testing.T) {
	for name, want := range map[string]bool{".": false, "dist/app.js": false, ".env": true, "api/.git/config": true, `api\.env`: true} {
		if isHidden(name) != want {
			t.Errorf("%q is hidden: %v", name, !want)
		}
	}
}
