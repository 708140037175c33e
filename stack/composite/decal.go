package composite

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
)

// placedDecal is a decal with the maps that say where each texel is.
type placedDecal struct {
	layers.Decal
	picture *layers.Picture
	// aspect is the mask's height over its width.
	aspect float32
	shape  shapeMaps
}

// projector takes places on the model to places in a decal.
type projector struct {
	// Each of these gives a coordinate from 0 to 1, as a dot product with a place and 1.
	u, v, depth mgl32.Vec4
	out         mgl32.Vec3
}

func (d placedDecal) projector() projector {
	right, up, out := d.Axes()
	plane := func(axis mgl32.Vec3, length float32) mgl32.Vec4 {
		axis = axis.Mul(1 / max(length, 1e-6))
		return axis.Vec4(0.5 - axis.Dot(d.Centre))
	}
	return projector{plane(right, d.Width), plane(up.Mul(-1), d.Width*d.aspect), plane(out, 2*d.Width*d.Depth), out}
}

// touched says which of a frame's tiles a decal may reach.
func (d placedDecal) touched(f frame) (tiles []bool, held *raster) {
	held = tileBoxes(d.shape[0], f.Grid)
	boxes := held.Image.(*textures.Floats)
	p := d.projector()
	tiles = make([]bool, f.Count())
	for tile := range tiles {
		low, high := mgl32.Vec3(boxes.At(0, tile)[:3]), mgl32.Vec3(boxes.At(1, tile)[:3])
		centre := low.Add(high).Mul(0.5).Vec4(1)
		half := high.Sub(low).Mul(0.5)
		overlaps := func(plane mgl32.Vec4) bool {
			spread := mgl32.Abs(plane[0])*half[0] + mgl32.Abs(plane[1])*half[1] + mgl32.Abs(plane[2])*half[2]
			return mgl32.Abs(plane.Dot(centre)-0.5) <= 0.5+spread
		}
		tiles[tile] = overlaps(p.u) && overlaps(p.v) && overlaps(p.depth)
	}
	return tiles, held
}

// tileBoxes has a row for each tile of a grid: the lowest and the highest of the places that it and its rim can read.
func tileBoxes(places *layers.Picture, grid textures.Grid) *raster {
	return cached(rasterKey{picture: places, selection: "tile boxes", width: grid.Width, height: grid.Height}, func() textures.Image {
		width, height := places.Image.Size()
		boxes := textures.New[float32](2, grid.Count())
		textures.Parallel(grid.Count(), func(tile int) {
			r := grid.Bounds(tile).Inset(-1)
			r = image.Rect(r.Min.X*width/grid.Width, r.Min.Y*height/grid.Height, r.Max.X*width/grid.Width, r.Max.Y*height/grid.Height)
			r = r.Inset(-1).Intersect(image.Rect(0, 0, width, height))
			box := assets.EmptyBox
			row := make([]textures.Color, r.Dx())
			for y := r.Min.Y; y < r.Max.Y; y++ {
				places.Image.ReadRow(row, r.Min.X, y)
				for _, at := range row {
					box.Add(mgl32.Vec3(at[:3]))
				}
			}
			copy(boxes.At(0, tile)[:], box.Low[:])
			copy(boxes.At(1, tile)[:], box.High[:])
		})
		return boxes
	})
}

// decalReader reads a picture where a decal casts it.
type decalReader struct {
	projector
	places, normals sampler
	tiles           []bool
	// boxes is held, which keeps it in the cache while the decal is dragged.
	boxes *raster
}

func (c compiler) decalReader(d placedDecal, offset mgl32.Vec2) *decalReader {
	r := &decalReader{projector: d.projector(), places: c.mapSampler(d.shape[0], offset), normals: c.mapSampler(d.shape[1], offset)}
	r.tiles, r.boxes = d.touched(c.frame)
	return r
}

// locate lends each texel's U and V in the picture, and how fully the decal reaches it.
func (r *decalReader) locate(w *workspace) (u, v, reach *buffer) {
	out := w.take(3)
	u, v, reach = out[0], out[1], out[2]
	defer w.rewind(w.used)
	place, normal := w.read3(r.places), w.read3(r.normals)
	for i := range w.count {
		at := mgl32.Vec4{place[0][i], place[1][i], place[2][i], 1}
		u[i], v[i] = r.u.Dot(at), r.v.Dot(at)
		// It fades toward the ends of its depth, and on faces that turn away, where it would smear.
		facing := r.out.Dot(mgl32.Vec3{2*normal[0][i] - 1, 2*normal[1][i] - 1, 2*normal[2][i] - 1})
		reach[i] = textures.Saturate(10-20*mgl32.Abs(r.depth.Dot(at)-0.5)) * textures.Saturate((facing-0.1)*6)
	}
	return u, v, reach
}

// decal prepares a source that a decal casts. A mask is black outside it, and any other source covers only its rectangle.
func (c compiler) decal(in input) reader {
	d := c.decals[in.decal-1]
	in.Picture = d.picture
	switch {
	case c.info.Kind != materials.Direction:
		return c.decalPicture(in, d, c.info.Components(), mgl32.Vec2{})
	case in.Encoding == layers.Slope:
		return c.decalSlopes(in, d)
	}
	return c.decalNormals(in, d)
}

// decalPicture reads at an offset in UV from each texel.
func (c compiler) decalPicture(in input, d placedDecal, count int, offset mgl32.Vec2) reader {
	r := c.decalReader(d, offset)
	texels := d.Width / c.texelLength(d.shape[0])
	from := c.decalRaster(in, texels)
	picture := newReading(from, mgl32.Ident3(), frame{Grid: c.frame.Grid, clamped: true})
	read := c.through(in, from, count, func(w *workspace, into *buffer, component int) {
		u, v := w.decalU, w.decalV
		for i := range w.count {
			into[i] = 0
			if w.decalCover[i] > 0 {
				into[i] = picture.at(u[i], v[i], component)
			}
		}
	})
	isMask := c.info == layers.MaskInfo
	return func(w *workspace, into value) *buffer {
		if !r.tiles[w.index] {
			for _, p := range into {
				w.fill(p, 0)
			}
			if isMask {
				return nil
			}
			return w.copyOf(into[:1])[0]
		}
		u, v, cover := r.locate(w)
		for i := range w.count {
			// The rectangle's edge is a texel wide.
			inside := min(min(u[i], 1-u[i]), min(v[i], 1-v[i])*d.aspect)
			cover[i] *= textures.Saturate(inside * texels)
		}
		w.decalU, w.decalV, w.decalCover = u, v, cover
		read(w, into)
		if isMask {
			w.times(cover, into[0])
			return nil
		}
		return cover
	}
}

// decalRaster returns a picture with no more than about two texels for each of the frame's.
func (c compiler) decalRaster(in input, texelsAcross float32) *raster {
	key := rasterKey{picture: in.Picture}
	full := &raster{in.Picture.Image}
	if _, isBytes := in.Picture.Image.(*textures.Bytes); isBytes && in.Component == layers.Whole {
		key.selection = "spread"
		full = cached(key, func() textures.Image { return spreadColours(in.Picture.Image.(*textures.Bytes)) })
	}
	width, height := full.Size()
	halvings := bits.Len(uint(float32(width)/max(texelsAcross, 1))) - 1
	if halvings <= 0 {
		return full
	}
	key.width = max(width>>halvings, 1)
	key.height = max(height>>halvings, 1)
	key.srgb = c.isSRGB(in)
	return cached(key, func() textures.Image { return shrink(full.Image, key.width, key.height, key.srgb) })
}

// spreadColours gives clear texels the colour of the nearest that is not, so that a logo has no dark fringe.
func spreadColours(picture *textures.Bytes) *textures.Bytes {
	covered := make([]bool, picture.Width*picture.Height)
	for i := range covered {
		covered[i] = picture.Pix[4*i+3] > 0
	}
	spread := &textures.Bytes{Width: picture.Width, Height: picture.Height, Pix: slices.Clone(picture.Pix)}
	textures.Pad(spread, covered)
	return spread
}

// decalNormals turns a normal map from the decal's directions to the texture's.
func (c compiler) decalNormals(in input, d placedDecal) reader {
	read := orient(c.decalPicture(in, d, 3, mgl32.Vec2{}), in, mgl32.Ident3())
	nextRight := c.decalReader(d, mgl32.Vec2{1 / float32(c.frame.Width), 0})
	nextDown := c.decalReader(d, mgl32.Vec2{0, 1 / float32(c.frame.Height)})
	return func(w *workspace, into value) *buffer {
		cover := read(w, into)
		if !nextRight.tiles[w.index] {
			return cover
		}
		u, v := w.decalU, w.decalV
		rightU, rightV, _ := nextRight.locate(w)
		downU, downV, _ := nextDown.locate(w)
		w.unpack(into)
		for i := range w.count {
			// Green points up the picture and V points down it, hence the signs.
			x, y := into[0][i], into[1][i]
			into[0][i] = along(x, y, rightU[i]-u[i], (v[i]-rightV[i])*d.aspect)
			into[1][i] = along(x, y, u[i]-downU[i], (downV[i]-v[i])*d.aspect)
		}
		w.pack(into)
		return cover
	}
}

// decalSlopes makes normals from a decal's height.
func (c compiler) decalSlopes(in input, d placedDecal) reader {
	du, dv := 1/float32(c.frame.Width), 1/float32(c.frame.Height)
	var heights [4]reader
	for i, offset := range [4]mgl32.Vec2{{-du, 0}, {du, 0}, {0, -dv}, {0, dv}} {
		heights[i] = c.decalPicture(in, d, 1, offset)
	}
	rise := slopeDepth * strength(in) * d.Width / c.texelLength(d.shape[0]) / 2
	read := normalsOfHeights(heights, rise, rise)
	centre := c.decalPicture(in, d, 1, mgl32.Vec2{})
	return func(w *workspace, into value) *buffer {
		read(w, into)
		return centre(w, w.take(1))
	}
}

// along is how far a vector goes in some direction, which may be of any length.
func along(x, y, towardX, towardY float32) float32 {
	return (x*towardX + y*towardY) / max(float32(math.Hypot(float64(towardX), float64(towardY))), 1e-12)
}
