package weather

import (
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// air is what happens at the film's own speed: wind, gusts and lightning.
type air struct {
	spell Spell
	seed  uint32

	blown [][2]float64 // the mean wind's integral, at even times through the film
}

func newAir(spell Spell, seed uint32) air {
	const samples = 1024
	a := air{spell: spell, seed: seed, blown: make([][2]float64, samples+1)}
	for n := range samples {
		c := spell.at(spell.Hours * (float64(n) + 0.5) / samples)
		for k, v := range c.velocity() {
			a.blown[n+1][k] = a.blown[n][k] + v*spell.Seconds/samples
		}
	}
	return a
}

func (a *air) at(t float64) Conditions { return a.spell.at(a.spell.Hour(t)) }

// random returns a number from 0 up to 1 that is fixed by the seed, a purpose and an index.
func (a *air) random(purpose, index uint32) float64 {
	return float64(lane.Unit(lane.Hash(lane.Hash(a.seed+purpose*0x9e3779b1) + index)))
}

// The purposes of random numbers.
const (
	forGusts = iota + 1
	forFlashes
	forBolts
	forThunder
)

// gust returns a smooth swell from −1 to 1, and its integral over time. Each stream is different.
func (a *air) gust(t float64, stream uint32) (swell, integral float64) {
	for n, wave := range [...]struct{ period, share float64 }{{11.3, 0.36}, {5.9, 0.32}, {2.7, 0.2}, {1.3, 0.12}} {
		rate := 2 * math.Pi / wave.period
		sin, cos := math.Sincos(rate*t + 2*math.Pi*a.random(forGusts, 4*stream+uint32(n)))
		swell, integral = swell+wave.share*sin, integral-wave.share*cos/rate
	}
	return swell, integral
}

// speed returns the wind's speed, with its gusts.
func (a *air) speed(t float64, c *Conditions) float64 {
	swell, _ := a.gust(t, 0)
	return max(c.Wind*(1+c.Gusts*swell), 0)
}

// wind returns the velocity along x and z, and how far it has carried the air since the start.
func (a *air) wind(t float64, c *Conditions) (velocity, carried [2]float64) {
	mean, last := c.velocity(), len(a.blown)-1
	place := a.spell.share(t) * float64(last)
	n := min(int(place), last-1)
	surge, surged := a.gust(t, 0)
	veer, veered := a.gust(t, 1)
	for k, v := range mean {
		across := 0.4 * [...]float64{-mean[1], mean[0]}[k]
		velocity[k] = v + c.Gusts*(v*surge+across*veer)
		carried[k] = mix(a.blown[n][k], a.blown[n+1][k], place-float64(n)) + v*max(t-a.spell.Seconds, 0) + c.Gusts*(v*surged+across*veered)
	}
	return velocity, carried
}

// flash is one stroke of lightning.
type flash struct {
	number   uint32
	time     float64
	distance float64 // metres
	bearing  float64 // radians clockwise from north
}

const (
	flashSlot     = 0.5 // seconds, which hold one flash at most
	flashLength   = 0.45
	speedOfSound  = 343
	nearestFlash  = 200
	furthestFlash = 1100
)

// flashIn returns the flash of a slot, if it has one. Slots are counted from just before the film's end,
// and that one always has a flash, so that the still picture of a thunderstorm shows it.
func (a *air) flashIn(slot int) (flash, bool) {
	f := flash{number: uint32(slot), time: a.spell.Seconds - 0.02 + flashSlot*float64(slot)}
	rate := a.at(f.time).Lightning
	if f.time < 0 || rate <= 0 || slot != 0 && a.random(forFlashes, 4*f.number) >= rate*flashSlot/60 {
		return f, false
	}
	f.distance = mix(nearestFlash, furthestFlash, a.random(forFlashes, 4*f.number+1))
	// They strike where the usual view can see them, to either side of the subject.
	side := 2*a.random(forFlashes, 4*f.number+2) - 1
	f.bearing = -Yaw*math.Pi/180 + math.Copysign(0.2, side) + 0.25*side
	return f, true
}

func (a *air) slotAt(t float64) int { return int(math.Floor((t - a.spell.Seconds + 0.02) / flashSlot)) }

// lightning returns the flash that is lighting the scene, and its brightness from 0 to 1.
func (a *air) lightning(t float64) (flash, float64) {
	f, ok := a.flashIn(a.slotAt(t))
	since := t - f.time
	if !ok || since > flashLength {
		return f, 0
	}
	brightness := math.Exp(-since / 0.09)
	if again := since - mix(0.13, 0.22, a.random(forFlashes, 4*f.number+3)); again > 0 {
		brightness += 0.6 * math.Exp(-again/0.07)
	}
	return f, min(brightness, 1) * min(1, 10*(flashLength-since))
}
