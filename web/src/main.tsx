import "./page.css";
import "./controls.css";
import "./episodes.css";
import "./charts.css";
import "./media.css";

import { render } from "preact";

import { Explorer } from "./explorer";
import { Report } from "./report";

// A report carries its data with it.
const data = document.getElementById("data")?.textContent;
render(data ? <Report {...JSON.parse(data)} /> : <Explorer />, document.getElementById("app") ?? document.body);
