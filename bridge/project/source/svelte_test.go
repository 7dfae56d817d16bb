package source

import (
	"testing"

	"layoutdelta/bridge/wire"
)

const post = `<script>
const badge = "<b>New</b>";
</script>
{#snippet cell(value)}
  <td>{value}</td>
{/snippet}
<article>
  {@html body}
</article>
<p>Plan {@html badge}</p>
<p>{author}</p>
<div use:chart>{@html legend}</div>
<tr>
  <td>{"none"}</td>
  {@render cell(state)}
</tr>`

func placed(line, column int) wire.Hint {
	return wire.Hint{File: "Post.svelte", Line: line, Column: column, Renewed: true}
}

func TestAPlaceThatAHotUpdateRenewsLeadsOverATagThatFitsBetter(t *testing.T) {
	root := newProject(t, files{"Post.svelte": post})
	edited := func(h wire.Hint) wire.Clues {
		return wire.Clues{Element: element("td", "none"), Ancestors: []wire.Markup{element("tr", "")}, Hints: []wire.Hint{h}}
	}
	expect(t, root, edited(placed(5, 3)), "Post.svelte:5 matched or Post.svelte:14")
	// The update has not come.
	expect(t, root, edited(placed(5, 5)), "Post.svelte:14 matched")
}

func TestWhatIsMadeFromAStringGetsTheLineThatPutsItIn(t *testing.T) {
	root := newProject(t, files{"Post.svelte": post})
	around := func(line, column int) wire.Hint {
		h := placed(line, column)
		h.Around = true
		return h
	}
	for _, h := range []wire.Hint{placed(8, 3), around(8, 3), around(7, 1)} {
		expect(t, root, loaded(element("p", "Some words"), h), "Post.svelte:8 matched")
	}
	expect(t, root, loaded(element("b", "New"), placed(10, 9)), "Post.svelte:10 matched or Post.svelte:2")
	expect(t, root, loaded(element("p", "Plan"), placed(10, 1)), "Post.svelte:10 exact")
	expect(t, root, loaded(element("canvas", ""), around(12, 1)), "unknown")
}

func TestWhatAstroPutsInAnIslandKeepsItsOwnLine(t *testing.T) {
	root := newProject(t, files{"Post.svelte": post, "index.astro": "<Post client:load>\n<p>Read on</p>\n</Post>"})
	page, _ := serve(t, files{"/": `<article><p ` + astroFile + `="index.astro" ` + astroLine + `="2:4">Read on</p></article>`})
	island := placed(7, 1)
	island.Around = true
	clues := loaded(element("p", "Read on"), island)
	clues.Page, clues.Annotated = page+"/", true
	expect(t, root, clues, "index.astro:2 exact")
}
