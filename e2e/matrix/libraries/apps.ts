/** Sound pages made of real libraries' components, used as their manuals say. */

export const BOOTSTRAP = {
  module:
    'import "bootstrap/dist/css/bootstrap.css"; import { Toast, Tooltip } from "bootstrap"; new Tooltip(tip); say.onclick = () => new Toast(toast, { autohide: false }).show();',
  body: `<nav class="navbar sticky-top bg-light px-3"><div class="dropdown">
  <button id="menu" class="btn btn-primary dropdown-toggle" data-bs-toggle="dropdown" aria-expanded="false">Menu</button>
  <ul class="dropdown-menu"><li><a id="item" class="dropdown-item" href="#0">Edit</a></li><li><a class="dropdown-item" href="#0">Copy</a></li></ul></div>
  <button id="open" class="btn" data-bs-toggle="modal" data-bs-target="#modal">Dialog</button>
  <button id="side" class="btn" data-bs-toggle="offcanvas" data-bs-target="#canvas" aria-controls="canvas">Side</button>
  <button id="tip" class="btn" data-bs-title="A tip">Tip</button><button id="say" class="btn">Toast</button></nav>
<div class="modal fade" id="modal" tabindex="-1" aria-hidden="true"><div class="modal-dialog"><div class="modal-content">
  <div class="modal-body">Sure?</div><div class="modal-footer"><button id="shut" class="btn" data-bs-dismiss="modal">Close</button></div></div></div></div>
<div class="offcanvas offcanvas-start" tabindex="-1" id="canvas"><div class="offcanvas-body">Side <button id="back" class="btn-close" data-bs-dismiss="offcanvas"></button></div></div>
<div class="toast-container position-fixed bottom-0 end-0 p-3"><div id="toast" class="toast" role="alert"><div class="toast-body">Saved</div></div></div>
<div class="nav nav-tabs" role="tablist">${[1, 2].map((n) => `<button id="tab${n}" class="nav-link ${n === 1 ? "active" : ""}" data-bs-toggle="tab" data-bs-target="#pane${n}" role="tab" aria-controls="pane${n}" aria-selected="${n === 1}">Tab ${n}</button>`).join("")}</div>
<div class="tab-content"><div id="pane1" class="tab-pane fade show active" role="tabpanel">One</div><div id="pane2" class="tab-pane fade" role="tabpanel">Two</div></div>
<div class="accordion" id="faq">${[1, 2].map((n) => `<div class="accordion-item"><h2 class="accordion-header"><button id="ask${n}" class="accordion-button collapsed" data-bs-toggle="collapse" data-bs-target="#answer${n}" aria-expanded="false" aria-controls="answer${n}">Question</button></h2><div id="answer${n}" class="accordion-collapse collapse" data-bs-parent="#faq"><div class="accordion-body" style="height: 120px">Answer</div></div></div>`).join("")}</div>
<div class="form-check form-switch"><input id="switch" class="form-check-input" type="checkbox" role="switch"><label for="switch">Switch</label></div>
<div id="slides" class="carousel slide" style="width: 400px"><div class="carousel-inner">${[1, 2, 3].map((n) => `<div id="slide${n}" class="carousel-item ${n === 1 ? "active" : ""}"><p class="bg-secondary p-5">Slide ${n}</p></div>`).join("")}</div>
  <button id="next" class="carousel-control-next" data-bs-target="#slides" data-bs-slide="next"><span class="carousel-control-next-icon"></span><span class="visually-hidden">Next</span></button></div>
<div class="spinner-border"></div><div style="height: 2000px"></div>`,
};

const RENDER = `import { createRoot } from "react-dom/client";
createRoot(document.getElementById("root")).render(<App />);`;

export const RADIX = {
  body: '<div id="root"></div>',
  css: `@keyframes in { from { opacity: 0; transform: translateY(-8px) } } @keyframes out { to { opacity: 0 } }
@keyframes down { from { height: 0 } to { height: var(--radix-accordion-content-height) } }
@keyframes up { from { height: var(--radix-accordion-content-height) } to { height: 0 } }
.pop { background: #fff; border: 1px solid; padding: 8px; animation: in 160ms ease-out } .pop[data-state=closed] { animation: out 120ms }
.veil { position: fixed; inset: 0; background: #0006 } .dialog { position: fixed; top: 30%; left: 40% }
.answer { overflow: hidden } .answer[data-state=open] { animation: down 240ms } .answer[data-state=closed] { animation: up 240ms }
.thumb { display: block; width: 12px; height: 12px; background: #000; transition: transform 100ms } .thumb[data-state=checked] { transform: translateX(18px) }`,
  module: `import { Accordion, Dialog, DropdownMenu, Popover, Select, Switch, Tabs, Tooltip } from "radix-ui";
const App = () => <main style={{ padding: 60 }}>
  <DropdownMenu.Root><DropdownMenu.Trigger id="menu">Menu</DropdownMenu.Trigger><DropdownMenu.Portal><DropdownMenu.Content className="pop">
    <DropdownMenu.Item id="item">Edit</DropdownMenu.Item><DropdownMenu.Item>Copy</DropdownMenu.Item></DropdownMenu.Content></DropdownMenu.Portal></DropdownMenu.Root>
  <Dialog.Root><Dialog.Trigger id="open">Dialog</Dialog.Trigger><Dialog.Portal><Dialog.Overlay className="veil" /><Dialog.Content className="pop dialog">
    <Dialog.Title>Sure?</Dialog.Title><Dialog.Description>It is final.</Dialog.Description><Dialog.Close id="shut">Close</Dialog.Close></Dialog.Content></Dialog.Portal></Dialog.Root>
  <Popover.Root><Popover.Trigger id="more">More</Popover.Trigger><Popover.Portal><Popover.Content className="pop">Details</Popover.Content></Popover.Portal></Popover.Root>
  <Tooltip.Provider delayDuration={0}><Tooltip.Root><Tooltip.Trigger id="tip">Tip</Tooltip.Trigger><Tooltip.Portal><Tooltip.Content className="pop">A tip</Tooltip.Content></Tooltip.Portal></Tooltip.Root></Tooltip.Provider>
  <Select.Root defaultValue="a"><Select.Trigger id="choose"><Select.Value /></Select.Trigger><Select.Portal><Select.Content className="pop"><Select.Viewport>
    {["a", "b"].map((v) => <Select.Item key={v} id={v} value={v}><Select.ItemText>Option {v}</Select.ItemText></Select.Item>)}</Select.Viewport></Select.Content></Select.Portal></Select.Root>
  <Switch.Root id="switch" style={{ width: 50 }}><Switch.Thumb className="thumb" /></Switch.Root>
  <Tabs.Root defaultValue="1"><Tabs.List>{["1", "2"].map((n) => <Tabs.Trigger key={n} value={n} className={"tab" + n}>Tab {n}</Tabs.Trigger>)}</Tabs.List>
    <Tabs.Content value="1">One</Tabs.Content><Tabs.Content value="2">Two</Tabs.Content></Tabs.Root>
  <Accordion.Root type="single" collapsible>{["1", "2"].map((n) => <Accordion.Item key={n} value={n}><Accordion.Header><Accordion.Trigger className={"ask" + n}>Question</Accordion.Trigger></Accordion.Header>
    <Accordion.Content className="answer"><div style={{ height: 120 }}>Answer</div></Accordion.Content></Accordion.Item>)}</Accordion.Root></main>;
${RENDER}`,
};

export const MUI = {
  body: '<div id="root"></div>',
  module: `import { useState } from "react";
import { Accordion, AccordionDetails, AccordionSummary, Autocomplete, Button, Checkbox, CircularProgress, Dialog, DialogTitle, Drawer, Menu, MenuItem,
  Select, Skeleton, Snackbar, Switch, Tab, Tabs, TextField, ToggleButton, Tooltip } from "@mui/material";
function App() {
  const [open, setOpen] = useState({});
  const [tab, setTab] = useState(0);
  const shut = () => setOpen({});
  const opener = (name) => <Button id={name} onClick={(event) => setOpen({ [name]: event.currentTarget })}>{name}</Button>;
  return <main style={{ padding: 40 }}>{opener("menu")}{opener("open")}{opener("side")}{opener("say")}
    <Tooltip title="A tip" enterDelay={0}><Button id="tip">Tip</Button></Tooltip><Switch id="switch" /><Checkbox id="check" />
    <ToggleButton id="bold" value="b" selected={!!open.bold} onChange={() => setOpen({ bold: true })}>B</ToggleButton>
    <Menu open={!!open.menu} anchorEl={open.menu} onClose={shut}><MenuItem id="item" onClick={shut}>Edit</MenuItem><MenuItem>Copy</MenuItem></Menu>
    <Dialog open={!!open.open} onClose={shut}><DialogTitle>Sure?</DialogTitle><Button id="shut" onClick={shut}>Close</Button></Dialog>
    <Drawer open={!!open.side} onClose={shut}><div style={{ width: 250 }}><Button id="back" onClick={shut}>Back</Button></div></Drawer>
    <Snackbar open={!!open.say} message="Saved" />
    <Select id="choose" defaultValue="a"><MenuItem value="a">Apples</MenuItem><MenuItem id="b" value="b">Beans</MenuItem></Select>
    <Autocomplete id="city" options={["Oslo", "Osaka"]} sx={{ width: 200 }} renderInput={(params) => <TextField {...params} label="City" />} />
    <Tabs value={tab} onChange={(_, at) => setTab(at)}><Tab id="tab1" label="One" aria-controls="pane0" /><Tab id="tab2" label="Two" aria-controls="pane1" /></Tabs>
    {[0, 1].map((n) => <div key={n} id={"pane" + n} role="tabpanel" hidden={tab !== n}>Pane {n}</div>)}
    {[1, 2].map((n) => <Accordion key={n}><AccordionSummary id={"ask" + n} aria-controls={"answer" + n}>Question</AccordionSummary><AccordionDetails>Answer</AccordionDetails></Accordion>)}
    <CircularProgress /><Skeleton width={100} /></main>;
}
${RENDER}`,
};

export const ANIMATORS = {
  css: "p { width: 60px; height: 30px; margin: 8px; background: #88f }",
  body: `<script src="gsap.min.js"></script><script src="motion.js"></script>
<button id="tween" onclick="gsap.to(a, { x: 300, duration: 0.8, ease: 'power2.out' })">Tween</button>
<button id="back" onclick="gsap.to(b, { x: 200, duration: 0.8, ease: 'back.out(3)' })">Back</button>
<button id="enter" onclick="document.body.insertAdjacentHTML('beforeend', '<p id=e>New</p>'); gsap.from(e, { opacity: 0, y: 40, duration: 0.7, delay: 0.06 })">Enter</button>
<button id="slide" onclick="Motion.animate(c, { x: 240 }, { duration: 0.8, ease: 'linear' })">Slide</button>
<button id="fade" onclick="Motion.animate(c, { opacity: 0.3 }, { duration: 0.4 })">Fade</button>
<button id="spring" onclick="Motion.animate(d, { x: 200 }, { type: 'spring', duration: 0.9, bounce: 0.5 })">Spring</button>
<p id="a">A</p><p id="b">B</p><p id="c">C</p><p id="d">D</p>`,
};
