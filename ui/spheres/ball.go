package spheres

import (
	"image"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/sky"
	"patina/materials"
	"patina/textures"
	"patina/ui/kit"
)

// The light is always the same, so that the strips can be compared, and read at night.
const (
	skySize = 64
	// sunDiameter makes a mirror's glint about a pixel wide.
	sunDiameter = 9
)

var (
	light     = sync.OnceValue(func() *sky.Light { return sky.Skies[0].LightOfSize(skySize) })
	towardSun = sky.Direction(-42, 40)
	sunColor  = materials.RGB{1, 0.97, 0.92}
	ground    = materials.Grey(0.16)
	towardEye = mgl32.Vec3{0, 0, 1}
)

// pixel is all of a sphere's pixel that is the same in every strip.
type pixel struct {
	index int
	// cover is the share of it that the sphere fills.
	cover float32
	point materials.Point
}

type ball struct {
	Subject
	pixels []pixel
}

func newBall(subject Subject) *ball {
	b := &ball{Subject: subject}
	radius := float32(subject.side)/2 - 0.5
	for i := range subject.side * subject.side {
		x := (float32(i%subject.side) - radius) / radius
		y := (radius - float32(i/subject.side)) / radius
		distance := textures.Sqrt(x*x + y*y)
		if cover := textures.Saturate((1-distance)*radius + 0.5); cover > 0 {
			normal := mgl32.Vec3{x, y, textures.Sqrt(max(1-distance*distance, 0.02))}.Normalize()
			b.pixels = append(b.pixels, pixel{i, cover, b.pointAt(normal)})
		}
	}
	return b
}

func (b *ball) pointAt(normal mgl32.Vec3) materials.Point {
	// A corner of the texture, since all of it would be finer than these few pixels.
	const shown = 0.3
	uv := mgl32.Vec2{0.5 + shown*asin(normal.X())/math.Pi, 0.5 - shown*asin(normal.Y())/math.Pi}
	p := materials.Point{Texels: materials.NeutralTexels(), View: towardEye, Material: b.constants, Condition: materials.Condition{Glow: 1}}
	for _, t := range []materials.Texture{materials.AlbedoMap, materials.OpticsMap} {
		p.Texels.Of[t] = b.textures[t].Nearest(uv, [2]bool{true, true})
	}
	relief := b.textures[materials.ReliefMap].Nearest(uv, [2]bool{true, true})
	slope := textures.NormalAt(relief[:])
	p.Normal = normal.Add(mgl32.Vec3{slope.X, slope.Y, 0}.Mul(0.5)).Normalize()
	p.Scene = materials.OpenEnvironment(towardSun, sunColor, sunDiameter)
	p.Scene.GroundColor = ground
	mirrored := p.Normal.Mul(2 * p.Normal.Dot(towardEye)).Sub(towardEye)
	for level := range p.Scene.SkyLevels {
		// The two widest levels give the ambient light.
		if level < 7 {
			p.Scene.SkyLevels[level] = skyToward(mirrored, level)
		} else {
			p.Scene.SkyLevels[level] = skyToward(p.Normal, level)
		}
	}
	return p
}

func asin(v float32) float32 { return float32(math.Asin(float64(v))) }

func skyToward(direction mgl32.Vec3, level int) (color materials.RGB) {
	levels := light().Levels
	texel := levels[max(level-levels.Skipped(), 0)].Sample(direction)
	if ambient := level - 6; ambient >= 0 {
		texel = light().Ambient[ambient].Sample(direction)
	}
	for c := range color {
		color[c] = texel[c] + texel[3]*ground[c]
	}
	return color
}

// draw moves a channel as its slider does: to a mean, with the detail of its map and the colour seen kept.
func (b *ball) draw(c materials.Channel, value float32) *image.RGBA {
	var mean float32
	for i := range b.pixels {
		mean += b.pixels[i].point.Texels.Value(c) / float32(len(b.pixels))
	}
	picture := image.NewRGBA(image.Rect(0, 0, b.side, b.side))
	backdrop := materials.FromSRGB(kit.Panel.R, kit.Panel.G, kit.Panel.B)
	for i := range b.side * b.side {
		picture.Set(i%b.side, i/b.side, kit.Panel)
	}
	for i := range b.pixels {
		p := b.pixels[i].point
		seen := swatchOf(&p.Texels).Seen()
		c.Info().Store(&p.Texels.Of[c.Info().Texture], materials.Grey(p.Texels.Value(c)-mean+value))
		changed := swatchOf(&p.Texels)
		changed.SetSeen(seen)
		*p.Texels.RGB(materials.Albedo) = changed.Albedo.SRGB()
		shown := backdrop.Mix(withinWhite(b.radiance(&p)), b.pixels[i].cover).SRGB()
		copy(picture.Pix[4*b.pixels[i].index:], shown[:])
	}
	return picture
}

func swatchOf(t *materials.Texels) *materials.Swatch {
	return &materials.Swatch{
		Albedo: materials.Albedo.Info().Load(t.Of[materials.AlbedoMap]),
		MSpec:  t.Value(materials.MSpec),
		Purity: t.Value(materials.Purity),
		Gloss:  t.Value(materials.Gloss),
	}
}

func (b *ball) radiance(p *materials.Point) materials.RGB {
	solid := p.Radiance()
	if b.shader != materials.Glass {
		return solid
	}
	// Glass passes its Purity share, and shows the sky upside down. With no albedo, only its coat reflects.
	tint := materials.Albedo.Info().Load(p.Texels.Of[materials.AlbedoMap])
	*p.Texels.RGB(materials.Albedo) = [3]uint8{}
	bend := 1.5 * (1 - 1/materials.IOR(p.Texels.Value(materials.Gloss)))
	leaving := mgl32.Vec3{-2 * bend * p.Normal.X(), -2 * bend * p.Normal.Y(), -1}.Normalize()
	behind := skyToward(leaving, int(8-4*p.Texels.Value(materials.Smoothness)))
	clear := p.Radiance()
	for c := range clear {
		clear[c] += tint[c] * behind[c]
	}
	return solid.Mix(clear, p.Texels.Value(materials.Purity))
}

func withinWhite(light materials.RGB) materials.RGB {
	return materials.RGB{min(light[0], 1), min(light[1], 1), min(light[2], 1)}
}
