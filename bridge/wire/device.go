package wire

// AndroidDevice is a phone or an emulator, reached through adb.
var AndroidDevice = enum[SessionKind]("device")

// NeedsRebuild is why an app shows no change yet.
var NeedsRebuild = enum[Reason]("rebuild")

// The failures of reaching a device and reading its screen.
var (
	NoAdb          = enum[Code]("no_adb")
	NoDevice       = enum[Code]("no_device")
	SeveralDevices = enum[Code]("several_devices")
	Unauthorized   = enum[Code]("unauthorized")
	LinkStalled    = enum[Code]("link_stalled")
	NoAgent        = enum[Code]("no_agent")
	AppBusy        = enum[Code]("app_busy")
	WrongApp       = enum[Code]("wrong_app")
	SecureWindow   = enum[Code]("secure_window")
	ScreenUnread   = enum[Code]("screen_unread")
	EditFailed     = enum[Code]("edit_failed")
)

// AndroidScheme starts the address of an app's screen, whose host is the app's package.
const AndroidScheme = "android://"

// Adb is the caller's way to adb, since the hub's own environment says nothing.
type Adb struct {
	// Program is empty when adb was not found; a server that runs already will do.
	Program string `json:"program,omitempty"`
	Port    int    `json:"port"`
	// Env holds the variables that adb reads, as NAME=value.
	Env []string `json:"env,omitempty"`
}

// Android is an agent's wish to work on a device. With no Device it means the only one, or the one
// that the user picked; with no Package, the app in front.
type Android struct {
	Adb     Adb    `json:"adb"`
	Device  string `json:"device,omitempty"`
	Package string `json:"package,omitempty"`
	// OpenedAt is when the agent last opened the device view, in Unix milliseconds.
	OpenedAt int64 `json:"openedAt,omitempty"`
}

// Device is a device that adb knows of. Trouble says why it cannot be used.
type Device struct {
	Session string `json:"session"`
	Serial  string `json:"serial"`
	Model   string `json:"model"`
	Trouble *Error `json:"trouble,omitempty"`
}

// Devices lists every device.
type Devices struct {
	Devices []Device `json:"devices,omitempty"`
}

// Override is a live edit on a device.
type Override struct {
	Ref    string `json:"ref"`
	Delta  Delta  `json:"delta"`
	Hidden bool   `json:"hidden,omitempty"`
}

// Part is a node of a screen. Its box leaves out the live edits.
type Part struct {
	Node Node `json:"node"`
	// Keys are those of its Locator.
	Keys []string `json:"keys,omitempty"`
	// Clips marks a node that shows only those parts of its children that lie inside it.
	Clips bool `json:"clips,omitempty"`
}

// CaptureQuery asks for a screen. Tree and Picture are the digests of what the caller has.
type CaptureQuery struct {
	Session string `json:"session"`
	Package string `json:"package,omitempty"`
	Tree    string `json:"tree,omitempty"`
	Picture string `json:"picture,omitempty"`
}

// Capture is a tree and a picture of one moment. Each is left out when the caller has it already.
type Capture struct {
	Page    Page   `json:"page"`
	Project string `json:"project,omitempty"`
	Tree    string `json:"tree"`
	// Refs are those of every node, in drawing order, and Parts the nodes that the caller lacks.
	Refs  []string `json:"refs,omitempty"`
	Parts []Part   `json:"parts,omitempty"`
	// Picture is a digest, empty for a secure window. Image is a data URL.
	Picture string `json:"picture,omitempty"`
	Image   string `json:"image,omitempty"`
	// Live says that the app shows edits itself, and Shown are those in the picture.
	Live  bool       `json:"live,omitempty"`
	Shown []Override `json:"shown,omitempty"`
	// Limits are what cannot be had of this screen.
	Limits []Error `json:"limits,omitempty"`
}

// Overrides replaces all the live edits on a device.
type Overrides struct {
	Session string     `json:"session"`
	Edits   []Override `json:"edits,omitempty"`
}

// Gesture is the user's input to a device, in dp: a text, a key, or else a touch that lasts Ms.
type Gesture struct {
	Session string  `json:"session"`
	Text    string  `json:"text,omitempty"`
	Key     string  `json:"key,omitempty"`
	X       float64 `json:"x,omitempty"`
	Y       float64 `json:"y,omitempty"`
	Dx      float64 `json:"dx,omitempty"`
	Dy      float64 `json:"dy,omitempty"`
	Ms      int     `json:"ms,omitempty"`
}

// VideoQuery asks for what has been recorded since the last one. A new Viewer starts a new recording.
type VideoQuery struct {
	Session string `json:"session"`
	Viewer  string `json:"viewer"`
}

// VideoFrame is one H.264 access unit, with start codes. A key frame names its Codec.
type VideoFrame struct {
	Base64 string `json:"base64"`
	Codec  string `json:"codec,omitempty"`
}

// Video is the answer to PullVideo. It is empty while the screen is still.
type Video struct {
	Frames []VideoFrame `json:"frames,omitempty"`
}

// What the device view asks.
var (
	ListDevices   = method[None, Devices](HubSide, "device.list")
	CaptureScreen = method[CaptureQuery, Capture](HubSide, "device.capture")
	SetOverrides  = method[Overrides, None](HubSide, "device.override")
	SendGesture   = method[Gesture, None](HubSide, "device.gesture")
	PullVideo     = method[VideoQuery, Video](HubSide, "device.video")
)
