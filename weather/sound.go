package weather

import (
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// SampleRate is the number of samples in a second of [World.Sound].
const SampleRate = 48000

// soundBlock is the number of samples between two looks at the weather.
const soundBlock = 480

// Sound fills dst with left and right samples, from −1 to 1. The first lies first ÷ SampleRate
// seconds into the film. Each depends on its number alone, so pieces join in any order.
func (w *World) Sound(dst [][2]float32, first int) {
	var block [soundBlock][2]float32
	for len(dst) > 0 {
		skip := (first%soundBlock + soundBlock) % soundBlock
		w.air.sound(&block, first-skip)
		n := copy(dst, block[skip:])
		dst, first = dst[n:], first+n
	}
}

// voices is the loudness of each sound that runs on.
type voices struct {
	wind, pitch, hiss float32
	rumble, crack     float32
}

func (a *air) voicesAt(sample int) (v voices) {
	t := float64(sample) / SampleRate
	c := a.at(t)
	speed := a.speed(t, &c)
	v.wind, v.pitch = float32(0.5*math.Tanh(math.Pow(speed/16, 1.2))), float32(min(speed/24, 1))
	v.hiss = float32(0.075 * math.Tanh(math.Sqrt((c.Rain+c.Hail/3)/25)))

	const rolls = 6 // seconds
	for slot := a.slotAt(t - furthestFlash/speedOfSound - rolls - 1); slot <= a.slotAt(t); slot++ {
		f, ok := a.flashIn(slot)
		if since := t - f.time - f.distance/speedOfSound; ok && since > 0 && since < rolls {
			near := math.Sqrt(nearestFlash / f.distance)
			swell := 0.7 + 0.5*float64(noise(int(since*SampleRate), 13, f.number+forThunder))
			v.rumble += float32(near * swell * min(since/0.04, 1) * math.Exp(-since/1.6) * (1 - since/rolls))
			v.crack += float32(near * near * math.Exp(-since/0.16))
		}
	}
	return v
}

// noise passes smoothly through random values, one for each 2^shift samples, so it holds only lower tones.
func noise(sample int, shift uint, seed uint32) float32 {
	knot := uint32(sample>>shift) + seed*0x9e3779b1
	t := float32(sample&(1<<shift-1)) / float32(int32(1)<<shift)
	return 2*lane.Mix(lane.Unit(lane.Hash(knot)), lane.Unit(lane.Hash(knot+1)), t*t*(3-2*t)) - 1
}

func (a *air) sound(block *[soundBlock][2]float32, first int) {
	from, to := a.voicesAt(first), a.voicesAt(first+soundBlock)
	for i := range block {
		n, t := first+i, float32(i)/soundBlock
		wind, pitch, hiss := lane.Mix(from.wind, to.wind, t), lane.Mix(from.pitch, to.pitch, t), lane.Mix(from.hiss, to.hiss, t)
		rumble, crack := lane.Mix(from.rumble, to.rumble, t), lane.Mix(from.crack, to.crack, t)
		for ear := range uint32(2) {
			seed, sum := lane.Hash(a.seed)+16*ear, float32(0)
			if wind > 0 { // a stronger wind is brighter, and begins to whistle
				whistle := lane.Sin(float32(n%96)/96)*lane.Saturate(1-lane.Abs(4*pitch-2)) + lane.Sin(float32(n%64)/64)*lane.Saturate(3*pitch-1.8)
				sum += wind * (0.5*noise(n, 8, seed) + 0.4*noise(n, 7, seed+1) + 0.2*whistle*noise(n, 9, seed+2) +
					(0.15+0.2*pitch)*noise(n, 6, seed+3) + pitch*(0.18*noise(n, 5, seed+4)+0.07*noise(n, 4, seed+5)))
			}
			if hiss > 0 {
				sum += hiss * (0.5*noise(n, 0, seed+6) + noise(n, 2, seed+7) - noise(n, 4, seed+7)/2)
			}
			if rumble > 0 {
				sum += rumble*(0.7*noise(n, 9, seed+8)+0.6*noise(n, 8, seed+9)+0.3*noise(n, 7, seed+10)+0.1*noise(n, 6, seed+11)) +
					crack*(0.4*noise(n, 5, seed+12)+0.25*noise(n, 3, seed+13))
			}
			block[i][ear] = sum
		}
	}
	for start := first - soundBlock; start <= first; start += soundBlock {
		c := a.at(float64(start) / SampleRate)
		a.patter(block, first, start, impact{rate: 22 * math.Sqrt(c.Rain), pitch: 1400, decay: 90, loudness: 0.16})
		a.patter(block, first, start, impact{rate: 14 * math.Sqrt(c.Hail), pitch: 3200, decay: 40, loudness: 0.45})
	}
	for i := range block {
		for ear, x := range block[i] {
			block[i][ear] = x / lane.Sqrt(1+x*x) // a soft limit
		}
	}
}

// impact is the sound of separate drops or stones.
type impact struct {
	rate            float64 // in a second
	pitch           float32 // the lowest, in Hz
	decay, loudness float32 // in samples, and at most
}

// patter adds to a block the impacts that begin in the block at start. None outlasts the block after it.
func (a *air) patter(block *[soundBlock][2]float32, first, start int, sound impact) {
	const chances = 8
	for chance := range uint32(chances) {
		h := lane.Hash(lane.Hash(a.seed+uint32(sound.pitch)) + uint32(start/soundBlock)*chances + chance)
		if float64(lane.Unit(h)) >= sound.rate*soundBlock/SampleRate/chances {
			continue
		}
		h = lane.Hash(h)
		onset := start + int(h%soundBlock) - first
		size, side, pitch := lane.Unit(lane.Hash(h+1)), lane.Unit(lane.Hash(h+2)), sound.pitch*(1+1.5*lane.Unit(lane.Hash(h+3)))
		for i := max(onset, 0); i < min(onset+soundBlock, soundBlock); i++ {
			age := float32(i - onset)
			x := sound.loudness * (0.15 + 0.85*size*size*size) * lane.Exp2(-age/sound.decay) * (1 - age/soundBlock) * lane.Sin(age*pitch/SampleRate)
			block[i][0] += x * (1 - side)
			block[i][1] += x * side
		}
	}
}
