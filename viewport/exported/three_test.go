package exported

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/presets"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/composite"
	"patina/stack/export"
	"patina/stack/export/targets"
	"patina/textures"
)

// nodeModules is where scripts/check-web.sh puts three.js.
const nodeModules = "../../.tools/web/node_modules"

const cardSide = 64

func exportedTo(t *testing.T, dir, target string, doc *stack.Document) string {
	if _, err := targets.Write(t.Context(), doc, dir, export.Options{Target: target}, nil); err != nil {
		t.Fatal(err)
	}
	return dir
}

// dressed gives a model a library material in a style, at a small size.
func dressed(t *testing.T, doc *stack.Document, material, style string) *stack.Document {
	m, err := library.Folder(t.TempDir()).Find(material)
	if err != nil {
		t.Fatal(err)
	}
	doc.AssignEverywhere(m)
	if err := doc.Materials[0].Decay.UnmarshalText([]byte(style)); err != nil {
		t.Fatal(err)
	}
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(cardSide)
	}
	return doc
}

// card is an upright unit square with no bumps, each of whose texels can be worked out alone.
func card(t *testing.T, style string) *stack.Document {
	doc := dressed(t, stack.New("Card", shapes.Plane()), "rusty-paint", style)
	m := &doc.Materials[0]
	m.Tiling, m.ReliefTiling = materials.Transform{}, materials.Transform{}
	flat := layers.Channels{}
	for _, c := range materials.ReliefMap.Channels() {
		flat[c] = layers.FlatColor(c.Info().Neutral)
	}
	m.Layers = append(m.Layers, layers.New("Flat", flat))
	return doc
}

// runPage serves a folder to Chromium until its test.html is done. It returns what the page posted, and its console.
func runPage(t *testing.T, dir string) (reports map[string][]float32, console []string) {
	ctx, finish := context.WithTimeout(t.Context(), 3*time.Minute)
	defer finish()
	var mu sync.Mutex
	reports = map[string][]float32{}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(dir)))
	mux.Handle("/node_modules/", http.StripPrefix("/node_modules/", http.FileServer(http.Dir(nodeModules))))
	mux.HandleFunc("/report/{name}", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		values := make([]float32, len(body)/4)
		_, _ = binary.Decode(body, binary.LittleEndian, values)
		mu.Lock()
		defer mu.Unlock()
		reports[r.PathValue("name")] = values
		if r.PathValue("name") == "done" {
			finish()
		}
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	flags := strings.Fields(`--headless --enable-unsafe-swiftshader --use-angle=swiftshader --enable-logging=stderr --no-first-run
		--disable-background-networking --disable-component-update --disable-sync --disable-quic --remote-debugging-port=0`)
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	profile, err := os.MkdirTemp("", "chromium")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(profile)
	browser := exec.CommandContext(ctx, "chromium", append(flags, "--user-data-dir="+profile, server.URL+"/test.html")...)
	browser.Cancel = func() error { return browser.Process.Signal(os.Interrupt) }
	browser.WaitDelay = 5 * time.Second
	said, _ := browser.CombinedOutput()
	for _, line := range regexp.MustCompile(`CONSOLE.*`).FindAllString(string(said), -1) {
		// Reading pixels back is the test's doing, and Chromium says that it is slow.
		if !strings.Contains(line, "GPU stall due to ReadPixels") {
			console = append(console, line)
		}
	}
	mu.Lock()
	defer mu.Unlock()
	if reports["done"] == nil {
		t.Fatalf("the page did not finish:\n%s", said)
	}
	return reports, console
}

func TestThreeInChromium(t *testing.T) {
	needs(t, "chromium")
	if _, err := os.Stat(nodeModules); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	dir := exportedTo(t, t.TempDir(), "three", card(t, "weathered"))
	importMap := regexp.MustCompile(`(?s)<script type="importmap">.*?</script>`).FindString(readText(t, filepath.Join(dir, "index.html")))
	writeText(t, filepath.Join(dir, "test.html"),
		`<link rel="icon" href="data:,">`+importMap+`<script type="module" src="test.js"></script>`)
	writeText(t, filepath.Join(dir, "test.js"), readText(t, "testdata/three.js"))
	exportedTo(t, filepath.Join(dir, "kinds"), "three", everyKind())
	all := tables(t)
	for _, tb := range all {
		exportedTo(t, filepath.Join(dir, tb.style), "three", card(t, tb.style))
		var inputs bytes.Buffer
		_ = binary.Write(&inputs, binary.LittleEndian, tb.inputs.Pix)
		writeText(t, filepath.Join(dir, tb.style+".table"), inputs.String())
		writeText(t, filepath.Join(dir, tb.style+".frag"),
			"precision highp float; uniform highp sampler2D table; out vec4 pixel;\n"+tb.source+
				"vec4 read_table(vec2 uv) { return texture(table, uv); }\n"+
				"void main() { pixel = vec4(probe(gl_FragCoord.xyz / 32.0), 1.0); }")
	}

	reports, console := runPage(t, dir)
	if console != nil {
		t.Errorf("the console says:\n%s", strings.Join(console, "\n"))
	}
	if pixels := reports["kinds"]; !(slices.Max(pixels) > 0) {
		t.Errorf("the other kinds of shader draw %v", pixels)
	}
	if age := reports["age"][0]; age != float32(presets.Dead) {
		t.Errorf("?condition=dead opens at an age of %v", age)
	}
	for _, tb := range all {
		tb.check(t, reports[tb.style+" table"])
		doc := card(t, tb.style)
		if got := reports[tb.style+" calls"]; got[0] != 1 || int(got[1]) != 100*doc.Model.Triangles() {
			t.Errorf("100 %s items take %v draw calls, of %v triangles", tb.style, got[0], got[1])
		}
		twin := newCardTwin(t, doc)
		for state := range presets.StateCount {
			c := *doc.Conditions.Of(state)
			checkBaseColor(t, tb.style+" "+state.String(), reports, func(x, y int) (materials.Surface, bool) { return twin.at(x, y, c, 3) })
		}
		// The card stands at 10 in the world, and the water at 10.5.
		checkBaseColor(t, tb.style+" afloat", reports, func(x, y int) (materials.Surface, bool) {
			s, _ := twin.at(x, y, doc.Conditions.Peak, 3)
			return s.Wetted(float32(2 * y / cardSide)), true
		})
	}
}

// checkBaseColor compares a picture of the card, which is bottom up, with the base colour that Patina bakes.
func checkBaseColor(t *testing.T, name string, reports map[string][]float32, want func(x, y int) (_ materials.Surface, sure bool)) {
	var offs []float32
	for i := range cardSide * cardSide {
		s, sure := want(i%cardSide, cardSide-1-i/cardSide)
		if !sure {
			continue
		}
		var off float32
		for c, albedo := range s.Albedo {
			seen := materials.SeenOfAlbedo(albedo, s.MSpec, materials.Trapped(s.Purity, s.Gloss))
			off = max(off, 255*mgl32.Abs(textures.ToSRGB(reports[name][4*i+c])-textures.ToSRGB(seen)))
		}
		offs = append(offs, off)
	}
	furthest := slices.Max(offs)
	t.Logf("%s: off by at most %.2f levels, over %d pixels", name, furthest, len(offs))
	if !(furthest <= 2) || len(offs) < cardSide*cardSide/2 {
		t.Errorf("%s is too far from Patina's own", name)
	}
}

// cardTwin works out the card's texels with the shading model in Go.
type cardTwin struct{ *stack.Composite }

func newCardTwin(t *testing.T, doc *stack.Document) cardTwin {
	doc, err := bake.Missing(t.Context(), doc, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	c, err := composite.Of(t.Context(), doc)
	if err != nil {
		t.Fatal(err)
	}
	return cardTwin{c}
}

func (twin cardTwin) texels(x, y int) (texels materials.Texels, place mgl32.Vec3) {
	uv := [2]float32{(float32(x) + 0.5) / cardSide, (float32(y) + 0.5) / cardSide}
	for t := range materials.TextureCount {
		texels.Of[t] = twin.OfPart(0, t).Nearest(uv, [2]bool{})
	}
	return texels, mgl32.Vec3{uv[0] - 0.5, 1 - uv[1], 0}.Mul(twin.Document.Materials[0].WearScale)
}

// at is unsure on an edge of the wear, where the result goes by how a graphics card smooths it.
func (twin cardTwin) at(x, y int, c presets.Condition, seed float32) (_ materials.Surface, sure bool) {
	m, stage := &twin.Document.Materials[0], &twin.Document.Stage
	team := materials.Team{Primary: stage.TeamPrimary, Secondary: stage.TeamSecondary}
	shift := materials.ItemShift(seed)
	facing := mgl32.Vec3{0, 0, 1}
	// change bounds how much a value changes across the pixel. A graphics card may take either row and either column of a square of four.
	change := func(value func(x, y int) float32) (least, most float32) {
		left, top := x&^1, y&^1
		var lengths []float32
		for i := range 4 {
			row, column := top+i/2, left+i%2
			lengths = append(lengths, mgl32.Vec2{value(left+1, row) - value(left, row), value(column, top+1) - value(column, top)}.Len())
		}
		return slices.Min(lengths), slices.Max(lengths)
	}
	texels, _ := twin.texels(x, y)
	weathering := twin.WeatheringOf(0)
	if weathering == nil {
		blotch := func(x, y int) float32 {
			_, place := twin.texels(x, y)
			return materials.Triplanar(stage.DetailTexture(), 3, place.Add(shift), facing)
		}
		threshold := func(x, y int) float32 {
			texels, _ := twin.texels(x, y)
			return materials.WearThreshold(blotch(x, y), texels.Value(materials.Occlusion), texels.Value(materials.Ageing), c.Dead)
		}
		texels.Detail[3] = textures.Quantize[uint8](blotch(x, y))
		_, edge := change(threshold)
		return m.SurfaceAt(&texels, team, c, 0), c.Wear == 0 || mgl32.Abs(c.Wear-threshold(x, y)) > edge/2+0.01
	}
	exposure := func(x, y int) *materials.Exposure {
		texels, place := twin.texels(x, y)
		noise := materials.WeatherNoiseAt(stage.DetailTexture(), place, facing, shift, m.WearScale/cardSide)
		return new(materials.ExposureAt(&texels, noise, 0))
	}
	least, most := change(func(x, y int) float32 { return exposure(x, y).BreakDepth(c) })
	sharp := weathering.Apply(m.MadeAt(&texels, team), exposure(x, y), c, least).Surface
	soft := weathering.Apply(m.MadeAt(&texels, team), exposure(x, y), c, most).Surface
	return sharp, mgl32.Vec3(sharp.Albedo).Sub(mgl32.Vec3(soft.Albedo)).Len() < 0.001
}
