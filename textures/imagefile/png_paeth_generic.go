//go:build !amd64 || purego

package imagefile

var unfilterPaeth = plainUnfilterPaeth
