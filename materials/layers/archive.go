package layers

import (
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

// zipEpoch dates every entry, since the real time would change the bytes.
var zipEpoch = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

// WriteArchive writes entries as a zip. The same entries always give the same bytes.
func WriteArchive(w io.Writer, entries []Entry) error {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, entry := range entries {
		header := &zip.FileHeader{Name: entry.Name, Method: zip.Deflate, Modified: zipEpoch}
		if entry.Compressed {
			header.Method = zip.Store
		}
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if err := entry.Write(file); err != nil {
			return err
		}
	}
	return archive.Close()
}

// CheckArchive refuses a zip whose entries add up to more than a limit, in bytes.
func CheckArchive(archive *zip.Reader, limit uint64) error {
	var unpacked uint64
	for _, file := range archive.File {
		unpacked += min(file.UncompressedSize64, limit+1)
		if unpacked > limit {
			return fmt.Errorf("it unpacks to more than the limit of %d GiB", limit>>30)
		}
	}
	return nil
}
