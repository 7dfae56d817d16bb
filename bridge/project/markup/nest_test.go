package markup

import (
	"testing"

	"layoutdelta/bridge/wire"
)

func TestAComponentBesideItsTwinIsAnItemOfTheRowsAroundIt(t *testing.T) {
	const row = `{#each users as user}<Row><Cell><Button>Edit</Button><Button>Delete</Button></Cell></Row>{/each}`
	beside, rows := wire.Repeat{Item: 2, Items: 2, Marked: true}, wire.Repeat{Up: 2, Item: 3, Items: 12, Marked: true}
	button := Scan(row)[3]
	if got := button.Repeated([]wire.Repeat{beside, rows}); got != rows {
		t.Errorf("<%s> is %+v, want %+v", button.Name, got, rows)
	}
}
