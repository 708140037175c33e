package userfile

import (
	"regexp"
	"sync"
)

var devices = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(con|prn|aux|nul|(com|lpt)[0-9¹²³])$`) })

// Reserved reports whether Windows keeps a name for a device, whatever extension follows it.
func Reserved(name string) bool { return devices().MatchString(name) }
