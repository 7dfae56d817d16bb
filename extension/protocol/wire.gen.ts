// Generated from bridge/wire by `make gen`. Do not edit.

export type Code =
  | "not_paired"
  | "unsupported"
  | "blocked"
  | "load_failed"
  | "page_crashed"
  | "script_threw"
  | "no_debugger"
  | "no_endpoint"
  | "timed_out"
  | "no_adb"
  | "no_device"
  | "several_devices"
  | "unauthorized"
  | "link_stalled"
  | "no_agent"
  | "app_busy"
  | "wrong_app"
  | "secure_window"
  | "screen_unread"
  | "edit_failed"
  | "bad_input"
  | "bad_settings"
  | "too_large"
  | "internal"
  | "storage_failed"
  | "host_missing"
  | "hub_unreachable"
  | "hub_stopped"
  | "restart_me"
  | "port_taken"
  | "no_browser"
  | "unknown_note"
  | "not_your_note"
  | "note_taken"
  | "no_session"
  | "session_gone"
  | "not_allowed"
  | "page_busy"
  | "no_selection"
  | "no_baseline"
  | "no_match"
  | "ambiguous"
  | "stale_ref";
export type NoteAction = "withdraw" | "reword" | "direct" | "sendAgain";
export type Edge = "left" | "centerX" | "right" | "top" | "centerY" | "bottom";
export type Certainty = "exact" | "matched" | "file";
export type EventType =
  | "node_mounted"
  | "node_unmounted"
  | "visibility_changed"
  | "rect_changed"
  | "style_changed"
  | "text_changed"
  | "entered_viewport"
  | "scroll_changed"
  | "animation_started"
  | "animation_progressed"
  | "animation_finished"
  | "layout_shift_detected"
  | "longtask_detected"
  | "overlay_appeared"
  | "overlap_detected"
  | "user_action"
  | "stable"
  | "console_error"
  | "request_failed";
export type AnomalyKind =
  | "visibility_anomaly"
  | "geometry_anomaly"
  | "stacking_anomaly"
  | "animation_mismatch"
  | "layout_instability"
  | "main_thread_jank"
  | "scroll_linked_issue"
  | "state_render_mismatch";
export type State = "queued" | "working" | "done" | "error" | "cancelled";
export type Verdict = "matched" | "differs" | "changed" | "unchanged" | "pending" | "not measured";
export type Reason =
  | "rebuild"
  | "tabGone"
  | "otherPage"
  | "viewportChanged"
  | "noAnswer"
  | "notShown"
  | "closed"
  | "hotReload"
  | "unsavedInput"
  | "openDialog";
export type Basis = "edges" | "order" | "parent" | "neighbour" | "content" | "stop";
export type EffectKind = "overflows" | "overlaps" | "wraps" | "went" | "came" | "moved" | "resized";
export type Verb =
  "click" | "hover" | "type" | "scroll" | "keydown" | "select" | "drag" | "resize" | "wait" | "open" | "reload";
export type Hindrance =
  | "notRendered"
  | "invisible"
  | "transparent"
  | "noSize"
  | "clipped"
  | "outOfView"
  | "covered"
  | "disabled"
  | "inert"
  | "noPointer"
  | "restless";
export type Patience = "samples" | "stable" | "exams";
export type SampleKind =
  | "page"
  | "node"
  | "mount"
  | "unmount"
  | "visibility"
  | "box"
  | "style"
  | "attribute"
  | "text"
  | "entry"
  | "scroll"
  | "overlap"
  | "motion"
  | "progress"
  | "end"
  | "rest"
  | "lapse"
  | "shift"
  | "task"
  | "action"
  | "exam"
  | "stable"
  | "error"
  | "more"
  | "replay";
export type Ground =
  | "mounted"
  | "opened"
  | "shown"
  | "watched"
  | "focused"
  | "scrolled"
  | "controlled"
  | "moved"
  | "filled"
  | "closed"
  | "wrapped";
export type SearchMode = "semantic" | "selector" | "text" | "relation";
export type Activity = "listening" | "busy" | "idle" | "away";

export interface Protocol {
  HubMethods: HubMethods;
  ProbeMethods: ProbeMethods;
  WorkerMethods: WorkerMethods;
}
export interface HubMethods {
  "browser.event": {
    params: TabEvent;
    result: None;
  };
  "browser.locate": {
    params: Address;
    result: Route;
  };
  "browser.sync": {
    params: Tabs;
    result: None;
  };
  "device.capture": {
    params: CaptureQuery;
    result: Capture;
  };
  "device.gesture": {
    params: Gesture;
    result: None;
  };
  "device.list": {
    params: None;
    result: Devices;
  };
  "device.override": {
    params: Overrides;
    result: None;
  };
  "device.video": {
    params: VideoQuery;
    result: Video;
  };
  "note.change": {
    params: NoteChange;
    result: None;
  };
  "note.render": {
    params: Submission;
    result: Text;
  };
  "note.route": {
    params: RouteQuery;
    result: Route;
  };
  "note.send": {
    params: Submission;
    result: Note;
  };
  "notes.clear": {
    params: None;
    result: None;
  };
  "notes.list": {
    params: ListQuery;
    result: Listing;
  };
  "notes.release": {
    params: None;
    result: None;
  };
  "pair.challenge": {
    params: None;
    result: Text;
  };
  "pair.prove": {
    params: Credentials;
    result: Text;
  };
  "recording.read": {
    params: TimelineQuery;
    result: Timeline;
  };
  "recording.replay": {
    params: TimelineQuery;
    result: Text;
  };
  "recording.start": {
    params: Tab;
    result: Timeline;
  };
  "recording.stop": {
    params: TimelineQuery;
    result: Timeline;
  };
  "source.find": {
    params: SourceQuery;
    result: Located;
  };
}
export interface TabEvent {
  tab: number;
  method: string;
  params: unknown;
}
export interface None {}
export interface Address {
  url: string;
}
export interface Route {
  project?: string;
  recipients?: string[];
}
export interface Tabs {
  profile: string;
  tabs?: Tab[];
}
export interface Tab {
  id: number;
  url: string;
  title?: string;
  served?: string;
  located?: boolean;
  selectedAt?: number;
  activeAt?: number;
  for?: string;
  device?: string;
}
export interface CaptureQuery {
  session: string;
  package?: string;
  tree?: string;
  picture?: string;
}
export interface Capture {
  page: Page;
  project?: string;
  tree: string;
  refs?: string[];
  parts?: Part[];
  picture?: string;
  image?: string;
  live?: boolean;
  shown?: Override[];
  limits?: Error[];
}
export interface Page {
  url: string;
  title?: string;
  width: number;
  height: number;
  unit: string;
}
export interface Part {
  node: Node;
  keys?: string[];
  clips?: boolean;
}
export interface Node {
  ref: string;
  parent?: string;
  kind: string;
  box: Box;
  text?: string;
  anchors: Anchors;
  layout?: string;
  props?: {
    [k: string]: string;
  };
  more?: number;
  frame?: number;
}
export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}
export interface Anchors {
  id?: string;
  testId?: string;
  class?: string;
  label?: string;
  path?: string;
}
export interface Override {
  ref: string;
  delta: Delta;
  hidden?: boolean;
}
export interface Delta {
  dx: number;
  dy: number;
  dw: number;
  dh: number;
}
export interface Error {
  code: Code;
  message: string;
  fix?: string;
}
export interface Gesture {
  session: string;
  text?: string;
  key?: string;
  x?: number;
  y?: number;
  dx?: number;
  dy?: number;
  ms?: number;
}
export interface Devices {
  devices?: Device[];
}
export interface Device {
  session: string;
  serial: string;
  model: string;
  trouble?: Error;
}
export interface Overrides {
  session: string;
  edits?: Override[];
}
export interface VideoQuery {
  session: string;
  viewer: string;
}
export interface Video {
  frames?: VideoFrame[];
}
export interface VideoFrame {
  base64: string;
  codec?: string;
}
export interface NoteChange {
  requestId: string;
  action: NoteAction;
  text?: string;
  agent?: string;
}
export interface Submission {
  id: string;
  thread: string;
  tab: Tab;
  text: string;
  pick: Pick;
  picture?: string;
  pasted?: string[];
  held?: boolean;
  timeline?: string;
}
export interface Pick {
  page: Page;
  targets?: Target[];
  region?: Box;
}
export interface Target {
  node: Node;
  locator: Locator;
  ancestors?: Node[];
  siblings?: Node[];
  children?: Node[];
  edit?: Edit;
  lookup?: Lookup;
}
export interface Locator {
  frame?: string;
  kind: string;
  text: string;
  anchors: Anchors;
  twins: {
    [k: string]: Twins;
  };
  shape: string;
  beside?: string[];
  rest?: Box;
  phrases?: Phrases;
  keys?: string[];
}
export interface Twins {
  index: number;
  count: number;
  row?: string;
  up?: number;
}
export interface Phrases {
  own?: string[];
  others?: string[];
  shared?: string[];
}
export interface Edit {
  id: string;
  delta: Delta;
  hidden?: boolean;
  nudged?: boolean;
  snaps?: Snap[];
  after?: Node;
  before?: Node;
}
export interface Snap {
  edge: Edge;
  to: Node;
  toEdge: Edge;
}
export interface Lookup {
  source?: Source;
  rules?: Rule[];
  unread?: number;
}
export interface Source {
  at: SourceLine;
  certainty: Certainty;
  via?: string;
  chain?: Rendering[];
  others?: SourceLine[];
  item?: number;
  items?: number;
}
export interface SourceLine {
  file: string;
  line?: number;
}
export interface Rendering {
  component: string;
  at?: SourceLine;
}
export interface Rule {
  selector?: string;
  declarations?: Declaration[];
  within?: string[];
  inactive?: boolean;
  parent?: boolean;
  at?: SourceLine;
  maker?: string;
}
export interface Declaration {
  property: string;
  value: string;
}
export interface Text {
  text: string;
}
export interface RouteQuery {
  requestId?: string;
  tab?: Tab;
  thread?: string;
}
export interface Note {
  id: string;
  requestId: string;
  thread: string;
  profile: string;
  session: string;
  text: string;
  pick: Pick;
  picture?: string;
  pasted?: string[];
  project?: string;
  timeline?: Timeline;
  for?: string;
  chosen?: boolean;
  state: State;
  held?: boolean;
  holder?: Agent;
  requeued?: boolean;
  replies?: Reply[];
  sentAt: number;
  changedAt: number;
}
export interface Timeline {
  id: string;
  session: string;
  url?: string;
  startedAt: number;
  duration: number;
  fps: number;
  running?: boolean;
  ended?: string;
  summary: string;
  untimed?: boolean;
  replay?: number;
  events?: TimelineEvent[];
  anomalies?: Anomaly[];
  keyframes?: Keyframe[];
  omitted?: number;
}
export interface TimelineEvent {
  type: EventType;
  t: number;
  duration?: number;
  element?: Mention;
  detail?: string;
  others?: number;
  repeats?: number;
  minor?: boolean;
}
export interface Mention {
  ref: string;
  label: string;
  text?: string;
}
export interface Anomaly {
  kind: AnomalyKind;
  t: number;
  element?: Mention;
  evidence: string;
  cause: string;
  culprit?: string;
  property?: string;
  script?: Call;
  rule?: Rule;
  at?: SourceLine;
  others?: number;
}
export interface Call {
  function?: string;
  url?: string;
  offset?: number;
  line?: number;
  column?: number;
  invoker?: string;
  duration?: number;
  at?: SourceLine;
}
export interface Keyframe {
  t: number;
  label: string;
  path?: string;
}
export interface Agent {
  id: string;
  name: string;
  project?: string;
  plain?: boolean;
  targetUrl?: string;
  android?: Android;
  shell?: boolean;
  kin?: string;
}
export interface Android {
  adb: Adb;
  device?: string;
  package?: string;
  openedAt?: number;
}
export interface Adb {
  program?: string;
  port: number;
  env?: string[];
}
export interface Reply {
  id: string;
  text: string;
  status: State;
  system?: boolean;
  agent: string;
  at: number;
  outcome?: Outcome;
}
export interface Outcome {
  verdict: Verdict;
  reason?: Reason;
  targets?: Measured[];
  effects?: Effect[];
}
export interface Measured {
  node: Node;
  verdict: Verdict;
  asked?: Edit;
  got: Delta;
  basis?: Basis;
  gone?: boolean;
  hidden?: boolean;
  changes?: Change[];
}
export interface Change {
  name: string;
  from: string;
  to: string;
}
export interface Effect {
  kind: EffectKind;
  node: Node;
  delta: Delta;
  others?: number;
  with?: Node;
}
export interface ListQuery {
  open?: boolean;
  before?: string;
}
export interface Listing {
  notes?: Note[];
  more?: boolean;
}
export interface Credentials {
  profile: string;
  first?: boolean;
  nonce: string;
  proof: string;
}
export interface TimelineQuery {
  id?: string;
  session?: string;
  since?: number;
  types?: EventType[];
  path?: string;
}
export interface SourceQuery {
  tab: Tab;
  nodes?: Node[];
}
export interface Located {
  project?: string;
  source?: Source;
}
export interface ProbeMethods {
  aim: {
    params: AimQuery;
    result: Aim;
  };
  clues: {
    params: ClueQuery;
    result: Clues;
  };
  focus: {
    params: Focus;
    result: Watched;
  };
  inspect: {
    params: InspectQuery;
    result: Inspection;
  };
  keep: {
    params: None;
    result: Keep;
  };
  map: {
    params: MapQuery;
    result: PageMap;
  };
  mimic: {
    params: Action;
    result: None;
  };
  place: {
    params: FrameRef;
    result: Place;
  };
  reach: {
    params: Reach;
    result: Reached;
  };
  ready: {
    params: Action;
    result: Readied;
  };
  record: {
    params: RecordQuery;
    result: Batch;
  };
  replay: {
    params: None;
    result: None;
  };
  search: {
    params: SearchQuery;
    result: Matches;
  };
  secrets: {
    params: None;
    result: Boxes;
  };
  served: {
    params: None;
    result: Text;
  };
  survey: {
    params: SurveyQuery;
    result: Survey;
  };
  tree: {
    params: SnapshotQuery;
    result: Tree;
  };
  view: {
    params: ViewQuery;
    result: View;
  };
}
export interface AimQuery {
  selector: string;
  verb: Verb;
}
export interface Aim {
  item: Item;
  x: number;
  y: number;
  animated?: boolean;
  hovered?: boolean;
}
export interface Item {
  ref?: string;
  role: string;
  name?: string;
  hint?: string;
  value?: string;
  state?: string[];
  box: Box;
  depth?: number;
  group?: boolean;
  obstacle?: Obstacle;
  frame?: number;
  inner?: boolean;
}
export interface Obstacle {
  kind: Hindrance;
  by?: Node;
  property?: string;
}
export interface ClueQuery {
  selector: string;
  properties?: string[];
}
export interface Clues {
  page: string;
  loadedAt: number;
  element: Markup;
  ancestors?: Markup[];
  children?: Markup[];
  before?: Markup;
  after?: Markup;
  hints?: Hint[];
  annotated?: boolean;
  repeats?: Repeat[];
  rules?: RuleClue[];
  sheets?: SheetClue[];
  unread?: number;
}
export interface Markup {
  tag: string;
  attrs?: {
    [k: string]: string;
  };
  text?: string;
  nth?: number;
  of?: number;
}
export interface Hint {
  file?: string;
  script?: string;
  line?: number;
  column?: number;
  shifted?: boolean;
  renewed?: boolean;
  around?: boolean;
  owner?: string;
  component?: Markup;
  nest?: Markup[];
}
export interface Repeat {
  up: number;
  item: number;
  items: number;
  marked: boolean;
}
export interface RuleClue {
  rule: Rule;
  sheet: number;
}
export interface SheetClue {
  file?: string;
  url?: string;
  text?: string;
  maker?: string;
  host?: string;
}
export interface Focus {
  rules?: FocusRule[];
  check?: boolean;
}
export interface FocusRule {
  selector: string;
  relation?: string;
  fields?: string[];
}
export interface Watched {
  rules?: FocusRule[];
  nodes?: Node[];
  total: number;
  capped?: boolean;
  fields?: string[];
  cost: number;
}
export interface InspectQuery {
  session?: string;
  selector: string;
  styles?: string[];
}
export interface Inspection {
  page: Page;
  node: Node;
  item: Item;
  model?: {
    [k: string]: string;
  };
  parent?: Node;
  placement?: {
    [k: string]: string;
  };
  stacking?: Node[];
  styles?: {
    [k: string]: string;
  };
  animations?: Playing[];
  lookup?: Lookup;
}
export interface Playing {
  name: string;
  properties?: string[];
  state: string;
  duration: number;
  easing?: string;
  iterations: number;
  progress: number;
}
export interface Keep {
  reason?: Reason;
}
export interface MapQuery {
  session?: string;
  whole?: boolean;
  selector?: string;
  offset?: number;
  within?: Box;
}
export interface PageMap {
  page: Page;
  extent: Box;
  items?: Item[];
  more?: boolean;
  away?: Outline[];
  frame?: number;
}
export interface Outline {
  side: string;
  controls: number;
  headings: number;
  marks?: Item[];
}
export interface Action {
  verb: Verb;
  selector?: string;
  text?: string;
  key?: string;
  dx?: number;
  dy?: number;
  width?: number;
  height?: number;
  ms?: number;
  accept?: boolean;
}
export interface FrameRef {
  frame: number;
}
export interface Place {
  x: number;
  y: number;
  scale: number;
}
export interface Reach {
  frame: number;
  x: number;
  y: number;
}
export interface Reached {
  obstacle?: Obstacle;
}
export interface Readied {
  done?: boolean;
}
export interface RecordQuery {
  id: string;
  origin: number;
  fps: number;
  focus: Focus;
  narrow?: boolean;
  ambient?: boolean;
  fresh?: boolean;
  replay?: boolean;
  errors?: boolean;
  doc?: string;
  have?: number;
  wait?: Patience;
  waitMs?: number;
  poke?: boolean;
  stop?: boolean;
  learn?: boolean;
}
export interface Batch {
  doc: string;
  first: number;
  samples?: Sample[];
  stable?: boolean;
  examining?: boolean;
  frames?: boolean;
  large?: boolean;
  unsettled?: boolean;
}
export interface Sample {
  kind: SampleKind;
  t: number;
  since?: number;
  ref?: string;
  name?: string;
  from?: string;
  to?: string;
  count?: number;
  box?: Box;
  was?: Box;
  aside?: boolean;
  floating?: boolean;
  node?: Node;
  motion?: Motion;
  trace?: Trace;
  lapse?: Lapse;
  shift?: Shift;
  task?: Task;
  exam?: Exam;
  claim?: Claim;
}
export interface Motion {
  id: string;
  kind: string;
  name?: string;
  pseudo?: string;
  duration: number;
  delay?: number;
  easing: string;
  iterations: number;
  direction: string;
  fill: string;
  scrolled?: boolean;
  tweens?: Tween[];
  inline?: boolean;
  static?: boolean;
}
export interface Tween {
  property: string;
  from: string;
  to: string;
  varies?: boolean;
  after?: string;
}
export interface Trace {
  id: string;
  state: string;
  progress: number;
  iteration?: number;
  span: number;
  tweens?: Tween[];
  important?: string[];
}
export interface Lapse {
  tween: Tween;
  duration: number;
  listed?: boolean;
  before?: string;
  important?: boolean;
  instead?: string;
  class?: string;
  silenced?: string;
  keyframes?: string;
  defined?: boolean;
}
export interface Shift {
  score: number;
  input?: boolean;
  before?: Pusher[];
  font?: string;
  lead?: number;
}
export interface Pusher {
  node: Node;
  unsized?: boolean;
}
export interface Task {
  duration: number;
  own?: number;
  unlisted?: number;
  layout?: number;
  entries?: Call[];
  stack?: Call[];
}
export interface Exam {
  subject: string;
  ground: Ground;
  sign?: string;
  early?: boolean;
  viewport: Box;
  layers: {
    [k: string]: Layer;
  };
  leaves?: Leaf[];
  scroller?: string;
  scrolled?: Delta;
  moved?: Delta;
}
export interface Layer {
  node: Node;
  attrs?: {
    [k: string]: string;
  };
  scroll?: Box;
  alike?: boolean;
  appeared?: number;
  onHover?: boolean;
  restless?: boolean;
}
export interface Leaf {
  ref: string;
  box: Box;
  text?: boolean;
  blends?: boolean;
  over?: string[];
}
export interface Claim {
  attribute: string;
  before: string;
  now: string;
  controls?: string;
  repainted?: boolean;
  class?: string;
  early?: boolean;
}
export interface SearchQuery {
  session?: string;
  query: string;
  mode: SearchMode;
  relation?: string;
}
export interface Matches {
  matches?: Match[];
  total: number;
}
export interface Match {
  item: Item;
  score: number;
  context?: string;
}
export interface Boxes {
  boxes?: Box[];
}
export interface SurveyQuery {
  locators?: Locator[];
  selector?: string;
  limit: number;
}
export interface Survey {
  page: Page;
  limit: number;
  spots?: Spot[];
  found?: Sighting[];
  around?: Locator;
  document: string;
  updates?: string;
  loading?: boolean;
  built?: boolean;
}
export interface Spot {
  r: string;
  p: number;
  k: string;
  n?: string;
  c?: string;
  t?: string;
  b: Box;
  l?: number;
  o?: boolean;
  i?: boolean;
  x?: boolean;
  u?: string;
}
export interface Sighting {
  spot: number;
  hidden?: boolean;
  props?: {
    [k: string]: string;
  };
  content?: Box;
  stop?: Delta;
  popup?: number;
}
export interface SnapshotQuery {
  session?: string;
  selector?: string;
  maxDepth: number;
}
export interface Tree {
  page: Page;
  nodes?: Node[];
}
export interface ViewQuery {
  selector?: string;
  dx?: number;
  dy?: number;
  quiet?: number;
}
export interface View {
  page: Page;
  scroll: Delta;
  focus?: number;
}
export interface WorkerMethods {
  "link.changed": {
    params: Link;
    result: None;
  };
  "note.changed": {
    params: Note;
    result: None;
  };
  "recording.ended": {
    params: Timeline;
    result: None;
  };
  "roster.changed": {
    params: Roster;
    result: None;
  };
  "tab.ask": {
    params: Question;
    result: unknown;
  };
  "tab.attach": {
    params: TabRef;
    result: Debugger;
  };
  "tab.detach": {
    params: TabRef;
    result: None;
  };
  "tab.frames": {
    params: TabRef;
    result: Frames;
  };
  "tab.open": {
    params: Address;
    result: Opened;
  };
  "tab.order": {
    params: Order;
    result: unknown;
  };
  "tab.reload": {
    params: TabRef;
    result: None;
  };
  "tab.selection": {
    params: TabRef;
    result: Pick;
  };
  "tab.turn": {
    params: Turn;
    result: None;
  };
  "worker.ping": {
    params: None;
    result: Text;
  };
}
export interface Link {
  error?: Error;
}
export interface Roster {
  agents?: Presence[];
}
export interface Presence {
  agent: Agent;
  activity: Activity;
}
export interface Question {
  to: TabRef;
  frame: number;
  method: string;
  params: unknown;
}
export interface TabRef {
  tab: number;
  origin: string;
}
export interface Debugger {
  fresh?: boolean;
}
export interface Frames {
  frames?: Frame[];
}
export interface Frame {
  id: number;
  parent: number;
  url: string;
}
export interface Opened {
  enabled: boolean;
}
export interface Order {
  to: TabRef;
  method: string;
  params: unknown;
}
export interface Turn {
  to: TabRef;
  agent?: string;
}
