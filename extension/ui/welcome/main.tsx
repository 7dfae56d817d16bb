import { render } from "preact";
import { openStores } from "../stores";
import "../base.css";
import "./welcome.css";
import { Welcome } from "./welcome";

await openStores();
render(<Welcome />, document.body);
