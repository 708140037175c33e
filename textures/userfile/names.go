package userfile

import (
	"regexp"
	"strings"
	"sync"
)

var devices = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(con|prn|aux|nul|(com|lpt)[0-9¹²³])$`) })

// Reserved reports whether Windows keeps a name for a device, whatever extension follows it.
func Reserved(name string) bool { return devices().MatchString(name) }

// OnOtherShare reports whether a path that some file names is on a network share other than that
// file's own. Merely looking at such a path makes Windows offer its host the user's credentials.
func OnOtherShare(path, from string) bool {
	return shareOf(path) != "" && shareOf(path) != shareOf(from)
}

func shareOf(path string) string {
	path = strings.ToLower(strings.ReplaceAll(path, `\`, "/"))
	if !strings.HasPrefix(path, "//") && !strings.HasPrefix(path, "/??/") {
		return ""
	}
	names := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	count := 2
	if len(names) > 1 && names[1] == "unc" {
		count = 4
	}
	return "//" + strings.Join(names[:min(count, len(names))], "/")
}
