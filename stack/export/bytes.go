package export

import (
	"fmt"
	"strconv"
	"strings"

	"patina/stack"
)

// Bytes is an amount of video memory.
type Bytes int

func (b Bytes) String() string {
	switch {
	case b < 1<<10:
		return fmt.Sprintf("%d bytes", int(b))
	case b < 1<<20:
		return fmt.Sprintf("%.0f KiB", float64(b)/(1<<10))
	}
	return strings.TrimSuffix(strconv.FormatFloat(float64(b)/(1<<20), 'f', 1, 64), ".0") + " MiB"
}

var byteUnits = map[string]float32{
	"k": 1 << 10, "kb": 1 << 10, "kib": 1 << 10,
	"m": 1 << 20, "mb": 1 << 20, "mib": 1 << 20,
	"g": 1 << 30, "gb": 1 << 30, "gib": 1 << 30,
}

// ParseBytes reads an amount such as "4MB" or "1,5 MiB". The units count in 1024s, as engines count video memory.
func ParseBytes(text string) (Bytes, error) {
	const most = 1 << 40
	lower := strings.ToLower(strings.TrimSpace(text))
	digits := strings.TrimRight(lower, "kmgib")
	number, err := stack.ParseNumber(digits)
	bytes := number * byteUnits[lower[len(digits):]]
	if err != nil || bytes < 1 || bytes > most {
		return 0, fmt.Errorf("%q is not an amount of memory, such as 4MB or 512KB", text)
	}
	return Bytes(bytes), nil
}
