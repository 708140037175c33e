package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// mostKeyValues bounds a track, whose accessors need have no data.
const mostKeyValues = 1 << 24

type animation struct {
	Name     string `json:"name"`
	Channels []struct {
		Sampler int `json:"sampler"`
		Target  struct {
			Node *int   `json:"node"`
			Path string `json:"path"`
		} `json:"target"`
	} `json:"channels"`
	Samplers []animationSampler `json:"samplers"`
}

type animationSampler struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation"`
}

var motions = map[string]struct {
	motion assets.Motion
	width  int
}{
	"translation": {assets.Translation, 3}, "rotation": {assets.Rotation, 4}, "scale": {assets.Scale, 3},
	"weights": {assets.MorphWeights, 1},
}

func (r *rigReader) readClips() (clips []assets.Clip, _ error) {
	for i, a := range r.extra.Animations {
		clip := assets.Clip{Name: cmp.Or(a.Name, fmt.Sprint("Animation ", i+1))}
		for _, channel := range a.Channels {
			entry, inScene := r.hierarchy[or(channel.Target.Node, -1)]
			drives, known := motions[channel.Target.Path]
			if !inScene || !known {
				continue
			}
			sampler, err := item(a.Samplers, channel.Sampler, "animation sampler")
			if err != nil {
				return nil, err
			}
			c, err := r.readCurve(sampler, drives.width)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", clip.Name, err)
			}
			c.isRotation = drives.motion == assets.Rotation
			clip.Tracks = append(clip.Tracks, assets.Track{Node: entry.node, Drives: drives.motion, Times: c.times, At: c.at})
		}
		clips = append(clips, clip)
	}
	return clips, nil
}

// curve is an animation sampler's keys.
type curve struct {
	times, values []float32
	// width counts the numbers of one value. A cubic key has three values: a tangent, itself and a tangent.
	width         int
	interpolation string
	isRotation    bool
}

func (r *reader) readCurve(sampler *animationSampler, width int) (*curve, error) {
	times, timesErr := r.floats(sampler.Input, 1)
	values, valuesErr := r.floats(sampler.Output, width)
	if err := cmp.Or(timesErr, valuesErr); err != nil {
		return nil, err
	}
	c := &curve{times: times, values: values, interpolation: sampler.Interpolation}
	c.width = len(values) / max(len(times), 1)
	if c.interpolation == "CUBICSPLINE" {
		c.width /= 3
	}
	const longest = 1e6 // seconds
	if len(times) == 0 || c.width < width || !slices.IsSorted(times) || !(times[0] > -longest && times[len(times)-1] < longest) {
		return nil, fmt.Errorf("its keys do not fit their times: %w", assets.ErrCutShort)
	}
	return c, nil
}

func (r *reader) floats(accessor, width int) ([]float32, error) {
	stored, err := r.array(accessor, width)
	if err != nil {
		return nil, err
	}
	if stored.count*width > mostKeyValues {
		return nil, fmt.Errorf("a track has more than the limit of %d numbers", mostKeyValues)
	}
	values := make([]float32, stored.count*width)
	for i := range stored.count {
		stored.read(i, values[i*width:(i+1)*width])
	}
	return values, nil
}

func (c *curve) value(index int) []float32 { return c.values[index*c.width : (index+1)*c.width] }

// at interpolates as the specification's appendix C says.
func (c *curve) at(seconds float32) []float32 {
	next, exact := slices.BinarySearch(c.times, seconds)
	key := max(next-1, 0)
	if exact {
		key = next
	}
	next = min(next, len(c.times)-1)
	span := c.times[next] - c.times[key]
	var t float32
	if span > 0 && c.interpolation != "STEP" {
		t = (seconds - c.times[key]) / span
	}

	switch {
	case c.interpolation == "CUBICSPLINE":
		rise := t * t * (3 - 2*t)
		weights := []float32{1 - rise, span * t * (1 - t) * (1 - t), span * t * t * (t - 1), rise}
		return c.mix(weights, 3*key+1, 3*key+2, 3*next, 3*next+1)
	case c.isRotation:
		from := quaternion(c.value(key))
		to := quaternion(c.value(next))
		if from.Dot(to) < 0 {
			to = to.Scale(-1)
		}
		turn := mgl32.QuatSlerp(from, to, t)
		return append(turn.V[:], turn.W)
	}
	return c.mix([]float32{1 - t, t}, key, next)
}

func (c *curve) mix(weights []float32, indices ...int) []float32 {
	sum := make([]float32, c.width)
	for i, index := range indices {
		for component, v := range c.value(index) {
			sum[component] += weights[i] * v
		}
	}
	return sum
}

func quaternion(v []float32) mgl32.Quat { return mgl32.Quat{V: mgl32.Vec3(v), W: v[3]} }
