package source

import (
	"testing"

	"layoutdelta/bridge/wire"
)

const orders = `const columns = [
  { render: (row) => <b className="total">{row.total}</b> },
  { render: (row) => <Tag color="red">{row.state}</Tag> },
];
export function Orders() {
  return (
    <main>
      <Table
        columns={columns}
        footer={(sum) => <i>{sum}</i>}
      />
      <List>
        {(row) => <div className="row">{row.name}</div>}
      </List>
      <span className="cell">{count}</span>
    </main>
  );
}
function Help() {
  return <u className="cell">{text}</u>;
}`

func TestATagInARenderCallbackIsFoundWhereItIsWritten(t *testing.T) {
	root := newProject(t, files{
		"Orders.jsx": orders,
		"List.jsx":   "export function List({ children }) {\n  return <div>{rows.map(children)}</div>;\n}",
	})
	use := func(tag, owner string, attrs ...string) wire.Hint {
		return wire.Hint{Owner: owner, Component: new(element(tag, "", attrs...))}
	}
	inTable := []wire.Hint{{Owner: "Cell"}, use("Cell", "Table"), use("Table", "Orders")}
	inList := []wire.Hint{{Owner: "List"}, use("List", "Orders")}
	for _, c := range []struct {
		subject wire.Markup
		hints   []wire.Hint
		want    string
	}{
		{element("b", "$49", "class", "total"), inTable, "Orders.jsx:2 matched"},
		{element("span", "Late"), append([]wire.Hint{{Owner: "Tag"}, use("Tag", "Cell", "color", "red")}, inTable[1:]...), "Orders.jsx:3 matched via Tag"},
		{element("i", "$98"), inTable, "Orders.jsx:10 matched"},
		{element("div", "Ann", "class", "row"), inList, "Orders.jsx:13 matched"},
		// What the components make themselves stays theirs, whatever looks like it.
		{element("div", ""), inList, "List.jsx:2 matched"},
		{element("span", "3", "class", "cell"), inTable, "Orders.jsx:8 matched via Table"},
		{element("u", "3", "class", "cell"), inTable, "Orders.jsx:8 matched via Table"},
	} {
		expect(t, root, loaded(c.subject, c.hints...), c.want)
	}
}

func TestATagInARenderCallbackIsFoundInTheFileThatItIsImportedFrom(t *testing.T) {
	const columns = "export const columns = [\n  { cell: (row) => <b className=\"total\">{row.total}</b> },\n];\n"
	root := newProject(t, files{
		"src/orders/Orders.jsx": `import { columns } from "./columns";
import { renderNote, Help } from "@/shared/cells";
export function Orders() {
  return <Table columns={columns} note={renderNote} />;
}`,
		"src/orders/columns.jsx": columns,
		"src/bills/columns.jsx":  columns,
		"src/shared/cells/index.tsx": `export const renderNote = (row) => <Tag color="red">{row.note}</Tag>;
export const unused = (row) => <i className="cell wide">{row.id}</i>;
export function Help() {
  return <u className="cell wide">{text}</u>;
}`,
	})
	use := func(tag, owner string, attrs ...string) wire.Hint {
		return wire.Hint{Owner: owner, Component: new(element(tag, "", attrs...))}
	}
	inTable := []wire.Hint{{Owner: "Cell"}, use("Cell", "Table"), use("Table", "Orders")}
	expect(t, root, loaded(element("b", "$49", "class", "total"), inTable...), "src/orders/columns.jsx:2 matched")
	inTag := append([]wire.Hint{{Owner: "Tag"}, use("Tag", "Cell", "color", "red")}, inTable[1:]...)
	expect(t, root, loaded(element("span", "Late"), inTag...), "src/shared/cells/index.tsx:1 matched via Tag")
	for _, lookalike := range []string{"i", "u"} {
		expect(t, root, loaded(element(lookalike, "3", "class", "cell wide"), inTable...), "src/orders/Orders.jsx:4 matched via Table")
	}
}
