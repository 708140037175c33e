package dxt

import "encoding/binary"

// A job's length is a multiple of the widest kernel's 32 lanes.
const (
	maxLanes  = 32
	jobLength = 4 * maxLanes
)

// job is a queue of blocks that are not solid, so that every vector lane does
// useful work. The assembly reads its fields by name.
type job struct {
	pix     []byte
	stride  int
	count   int
	sources [jobLength]uint32 // where each block starts in pix
	targets [jobLength]uint32 // where it goes in the output
	blocks  [jobLength]uint64 // the kernel's results

	weights rgb
	color   *colorPlan
	channel int
	ramp    *rampPlan
}

// kernels are the encoders for one instruction set. Each fills job.blocks.
type kernels struct {
	name                                         string
	fastColor, searchColor, fastRamp, searchRamp func(*job)
}

var plainKernels = kernels{
	name:        "go",
	fastColor:   eachBlock(func(j *job, i int) uint64 { return j.colorBlock(i).encodeFast() }),
	searchColor: eachBlock(func(j *job, i int) uint64 { return j.colorBlock(i).search(j.color) }),
	fastRamp:    eachBlock(func(j *job, i int) uint64 { return j.rampBlock(i).encodeFast() }),
	searchRamp:  eachBlock(func(j *job, i int) uint64 { return j.rampBlock(i).search(j.ramp) }),
}

// kernelSets lists what this processor can run, fastest first.
var kernelSets = append(vectorKernels(), plainKernels)

func eachBlock(encode func(j *job, i int) uint64) func(*job) {
	return func(j *job) {
		for i := range j.count {
			j.blocks[i] = encode(j, i)
		}
	}
}

// values returns one channel of the queue's block i.
func (j *job) values(i, channel int) (v [16]int32) {
	pix := j.pix[int(j.sources[i])+channel:]
	for t := range v {
		v[t] = int32(pix[t/4*j.stride+t%4*4])
	}
	return v
}

// run encodes the texel bits under mask: at once where a block is solid, and
// through the kernel elsewhere.
func (j *job) run(r region, mask uint32, solid func(texel uint32) uint64, kernel func(*job)) {
	j.pix, j.stride = r.pix, r.stride
	last, lastBlock := uint32(0), solid(0)
	for y := 0; y < r.height; y += 4 {
		source, target := y*r.stride, y/4*r.dstStride
		for end := source + 4*r.width; source < end; source, target = source+16, target+r.blockBytes {
			texel := binary.LittleEndian.Uint32(r.pix[source:]) & mask
			if isSolid(r.pix[source:], r.stride, texel, mask) {
				if texel != last {
					last, lastBlock = texel, solid(texel)
				}
				binary.LittleEndian.PutUint64(r.dst[target:], lastBlock)
				continue
			}
			j.sources[j.count], j.targets[j.count] = uint32(source), uint32(target)
			if j.count++; j.count == jobLength {
				j.flush(r.dst, kernel)
			}
		}
	}
	j.flush(r.dst, kernel)
}

func isSolid(pix []byte, stride int, texel, mask uint32) bool {
	const twice = 1<<32 + 1
	for y := range 4 {
		row := pix[y*stride:][:16]
		left, right := binary.LittleEndian.Uint64(row), binary.LittleEndian.Uint64(row[8:])
		if (left^uint64(texel)*twice|(right^uint64(texel)*twice))&(uint64(mask)*twice) != 0 {
			return false
		}
	}
	return true
}

// flush empties the queue. Lanes past count hold zero or an earlier source of
// this region, so a vector kernel may read them.
func (j *job) flush(dst []byte, kernel func(*job)) {
	if j.count == 0 {
		return
	}
	kernel(j)
	for i, target := range j.targets[:j.count] {
		binary.LittleEndian.PutUint64(dst[target:], j.blocks[i])
	}
	j.count = 0
}
