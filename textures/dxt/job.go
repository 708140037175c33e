package dxt

import "encoding/binary"

const (
	maxLanes   = 32 // blocks in the widest vector
	scanLength = 64 // blocks sorted at a time
	jobLength  = scanLength + maxLanes
)

// place is where a block starts in a region's texels and in its output.
type place struct{ source, target uint32 }

// job queues the blocks that are not solid, so that every vector lane does
// useful work. The assembly reads its fields by name.
type job struct {
	pix    []byte
	stride int
	mask   uint32 // the bits of a texel that are being encoded
	step   place  // from one block to the next in a row

	count  int
	queue  [jobLength]place
	blocks [jobLength]uint64 // a kernel's results
	solid  [scanLength]place

	weights rgb
	color   *colorPlan
	channel int
	ramp    *rampPlan
}

// kernels are the inner loops for one instruction set.
type kernels struct {
	name string
	// sort adds each of a row of blocks to the queue, or lists it as solid.
	sort func(j *job, first place, count int) (solid int)
	// The rest encode the queue.
	fastColor, searchColor, fastRamp, searchRamp func(*job)
	bc7                                          bc7Kernels
}

var plainKernels = kernels{
	name:        "go",
	sort:        (*job).sort,
	fastColor:   eachBlock(func(j *job, i int) uint64 { return j.colorBlock(i).encodeFast() }),
	searchColor: eachBlock(func(j *job, i int) uint64 { return j.colorBlock(i).search(j.color) }),
	fastRamp:    eachBlock(func(j *job, i int) uint64 { return j.rampBlock(i).encodeFast() }),
	searchRamp:  eachBlock(func(j *job, i int) uint64 { return j.rampBlock(i).search(j.ramp) }),
	bc7:         plainBC7,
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
	pix := j.pix[int(j.queue[i].source)+channel:]
	for t := range v {
		v[t] = int32(pix[t/4*j.stride+t%4*4])
	}
	return v
}

// texel returns the masked bits of a block's texel t.
func (j *job) texel(block place, t int) uint32 {
	at := int(block.source) + t/4*j.stride + t%4*4
	return binary.LittleEndian.Uint32(j.pix[at:at+4]) & j.mask
}

func (j *job) sort(first place, count int) (solid int) {
	p := first
	for range count {
		alike := 1
		for alike < 16 && j.texel(p, alike) == j.texel(p, 0) {
			alike++
		}
		if alike == 16 {
			j.solid[solid] = p
			solid++
		} else {
			j.queue[j.count] = p
			j.count++
		}
		p.source += j.step.source
		p.target += j.step.target
	}
	return solid
}

func (j *job) begin(r region) {
	j.pix = r.pix[:(r.height-1)*r.stride+4*r.width]
	j.stride = r.stride
	j.step = place{16, uint32(r.blockBytes)}
}

// run encodes solid blocks at once, and the others whenever they fill some vectors.
func (j *job) run(r region, k *kernels, kernel func(*job), solidBlock func(texel uint32) uint64) {
	j.begin(r)
	last := uint32(0)
	lastBlock := solidBlock(0)
	for first, count := range r.runs {
		for _, p := range j.solid[:k.sort(j, first, count)] {
			if texel := j.texel(p, 0); texel != last {
				last = texel
				lastBlock = solidBlock(texel)
			}
			p.put(r.dst, lastBlock)
		}
		j.flush(j.count&^(maxLanes-1), r.dst, kernel)
	}
	j.flush(j.count, r.dst, kernel)
}

// flush encodes the first count blocks of the queue. Places past its end are
// zero or other blocks of this region, so a vector kernel may read them.
func (j *job) flush(count int, dst []byte, kernel func(*job)) {
	if count == 0 {
		return
	}
	rest := j.queue[count:j.count]
	j.count = count
	kernel(j)
	for i, p := range j.queue[:count] {
		p.put(dst, j.blocks[i])
	}
	j.count = copy(j.queue[:], rest)
}

func (p place) put(dst []byte, block uint64) {
	binary.LittleEndian.PutUint64(dst[p.target:int(p.target)+8], block)
}
