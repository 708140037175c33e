package layers

import (
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

// WriteArchive writes entries as a zip. The same entries always give the same bytes.
func WriteArchive(w io.Writer, entries []Entry) error {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, entry := range entries {
		const newYear1980 = 1<<5 | 1 // zip's first date, since the real one would change the bytes
		header := &zip.FileHeader{Name: entry.Name, Method: zip.Deflate, ModifiedDate: newYear1980}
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
		if unpacked += min(file.UncompressedSize64, limit+1); unpacked > limit {
			return fmt.Errorf("it unpacks to more than the limit of %d GiB", limit>>30)
		}
	}
	return nil
}
