package materials

import "embed"

// Tables are gzipped JSON, which package golden reads.
//
//go:embed testdata/*.json.gz
var Tables embed.FS
