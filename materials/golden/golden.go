// Package golden holds the tables of points that every port of the shading model must match.
package golden

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"math"

	"patina/materials"
)

// Row is a point with the light that must leave it.
type Row struct {
	materials.Point
	Want materials.RGB `json:"radiance"`
}

// Table names one of the tables.
type Table string

// The tables.
const (
	Flat      Table = "golden"
	Weathered Table = "weathered"
)

// JSON is the table as patina probe reads it.
func (t Table) JSON() []byte {
	// The files are embedded, so no step can fail.
	compressed, _ := materials.Tables.ReadFile("testdata/" + string(t) + ".json.gz")
	reader, _ := gzip.NewReader(bytes.NewReader(compressed))
	text, _ := io.ReadAll(reader)
	return text
}

// Rows reads the table.
func (t Table) Rows() (rows []Row) {
	if err := json.Unmarshal(t.JSON(), &rows); err != nil {
		panic(err)
	}
	return rows
}

// Miss is a result's largest error, as a share of what is allowed: half a level of 255, and 1%. A NaN misses by infinity.
func (r *Row) Miss(got materials.RGB) (worst float64) {
	for c, want := range r.Want {
		miss := math.Abs(float64(got[c]-want)) / float64(0.5/255+0.01*want)
		if math.IsNaN(miss) {
			return math.Inf(1)
		}
		worst = max(worst, miss)
	}
	return worst
}
