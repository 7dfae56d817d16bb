package outcome

import (
	"testing"

	"layoutdelta/bridge/wire"
)

func TestAnotherQueryIsAnotherPageOnlyIfItShowsOne(t *testing.T) {
	const rows = "a@0,0 b@0,30 c@0,60 d@0,90"
	before := column("1", rows)
	before.Page.URL = "http://localhost/shop?sort=new"
	for _, c := range []struct {
		address, rows string
		want          wire.Reason
	}{
		{"/shop?sort=new#top", "x@0,0", ""},
		{"/shop?sort=old", "a@0,8 d@0,30 c@0,60 x@0,90", ""},
		{"/shop", rows, ""},
		{"/shop?story=2", "a@0,0 b@0,30 x@0,60 y@0,90", wire.OtherPage},
		{"/shop?q=b", "b@0,30 c@0,60 d@0,90", wire.OtherPage},
		{"/cart?sort=new", rows, wire.OtherPage},
		{"/shop?sort=new#/cart", rows, wire.OtherPage},
	} {
		after := column("1", c.rows)
		after.Page.URL = "http://localhost" + c.address
		if got := Obstacle(before, after); got != c.want {
			t.Errorf("%s: got %q, want %q", c.address, got, c.want)
		}
	}
}
