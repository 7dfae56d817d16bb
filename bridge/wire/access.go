package wire

// NotPaired refuses a browser on the hub's port.
var NotPaired = enum[Code]("not_paired")

// TokenStore is where the bearer token is kept.
type TokenStore string

// The stores.
var (
	InKeyring = enum[TokenStore]("keyring")
	InFile    = enum[TokenStore]("file")
)

// Access is what the hub's port serves beyond the demo. MCP over HTTP is on if there is a TokenStore.
type Access struct {
	Port       int        `json:"port,omitempty"`
	TokenStore TokenStore `json:"tokenStore,omitempty"`
	Paired     int        `json:"paired,omitempty"`
	// Code is a pairing code that has just been made.
	Code string `json:"code,omitempty"`
}

// AccessChange opens or shuts the port's doors. Port is the one that the user asked for, if any.
type AccessChange struct {
	Port        int        `json:"port,omitempty"`
	TokenDigest string     `json:"tokenDigest,omitempty"`
	TokenStore  TokenStore `json:"tokenStore,omitempty"`
	NoHTTP      bool       `json:"noHttp,omitempty"`
	Pair        bool       `json:"pair,omitempty"`
	Unpair      bool       `json:"unpair,omitempty"`
}

// Credentials are a browser's answer to the hub's challenge. First is set while its key is still the code.
type Credentials struct {
	Profile string `json:"profile"`
	First   bool   `json:"first,omitempty"`
	Nonce   string `json:"nonce"`
	Proof   string `json:"proof"`
}

// Checkup is the answer to CheckBrowsers: the version of each extension that answered, and how many did not.
type Checkup struct {
	Versions []string `json:"versions,omitempty"`
	Silent   int      `json:"silent,omitempty"`
	// Counts is the local tally of calls and errors, as text.
	Counts string `json:"counts"`
}

// UnheardQuery waits for a note of a project that nobody is listening for, and that changed after Since.
type UnheardQuery struct {
	Project string `json:"project"`
	Since   int64  `json:"since"`
}

// Unheard is the time of the last change to such a note; zero if none came in time.
type Unheard struct {
	ChangedAt int64 `json:"changedAt"`
}

// Methods for setting up and checking. A browser on the port starts with Challenge and Prove.
var (
	ChangeAccess  = Method[AccessChange, Access]{"access.change"}
	Challenge     = method[None, Text](HubSide, "pair.challenge")
	Prove         = method[Credentials, Text](HubSide, "pair.prove")
	CheckBrowsers = Method[None, Checkup]{"browsers.check"}
	AwaitUnheard  = Method[UnheardQuery, Unheard]{"notes.unheard"}

	Ping = method[None, Text](WorkerSide, "worker.ping")
)
