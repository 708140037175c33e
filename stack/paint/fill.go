package paint

import (
	"patina/assets"
	"patina/assets/raster"
	"patina/textures"
)

// FillPart covers one part of the model.
func (u *Unwrap) FillPart(part int) Marks {
	return u.fill(func(p assets.Point) bool { return int(p.Part) == part })
}

// FillIsland covers the UV island that holds a point.
func (u *Unwrap) FillIsland(at assets.Point) Marks {
	islands, _ := raster.Islands(&u.model.Parts[at.Part], u.set)
	return u.fill(func(p assets.Point) bool { return p.Part == at.Part && islands[p.Triangle] == islands[at.Triangle] })
}

// PointAt finds the point that a texel shows.
func (u *Unwrap) PointAt(x, y int) (at assets.Point, found bool) {
	if x < 0 || y < 0 || x >= u.layout.Width || y >= u.layout.Height {
		return at, false
	}
	points, follows := u.pointsOn(y/side*u.layout.Columns() + x/side)
	if i := follows[y%side*side+x%side]; i >= 0 {
		return points[i], true
	}
	return at, false
}

func (u *Unwrap) fill(chosen func(assets.Point) bool) Marks {
	all := make(Marks, len(u.boxes))
	shared := new([area]float32)
	for i := range shared {
		shared[i] = 1
	}
	textures.Parallel(len(all), func(tile int) {
		points, follows := u.pointsOn(tile)
		amounts := new([area]float32)
		for i, point := range follows {
			if point >= 0 && chosen(points[point]) {
				amounts[i] = 1
				all[tile] = mark{tile: tile, amount: amounts}
			}
		}
		if *amounts == *shared {
			all[tile].amount = shared
		}
	})
	return all.touched()
}
