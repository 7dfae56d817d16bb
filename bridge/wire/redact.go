package wire

import (
	"regexp"
	"strings"
	"sync"
)

var (
	userInfo  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(://)[^/\s@"\\]+@`) })
	secretKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)([?&#;][\w.-]*(?:token|secret|passw(?:or)?d|pwd|key|auth|signature|sig|credential|session|jwt|code)[\w.-]*=)[^&#\s"\\]+`)
	})
)

// Redact masks the credentials in every address in a text. JSON stays JSON.
func Redact(text string) string {
	if strings.Contains(text, "@") {
		text = userInfo().ReplaceAllString(text, "$1***@")
	}
	if strings.Contains(text, "=") {
		text = secretKey().ReplaceAllString(text, "$1***")
	}
	return text
}
