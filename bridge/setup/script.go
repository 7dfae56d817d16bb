package setup

// Script returns one of the extension's built scripts, for pages that are reached without the extension.
func Script(name string) ([]byte, error) { return built.ReadFile("built/chrome-mv3/" + name) }
