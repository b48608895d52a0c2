package weather

import (
	"math"

	"github.com/yunzi3d/yunzi/weather/internal/cover"
)

const (
	meltRate     = 3.5 / 24 // mm of water for each °C and hour
	settlingTime = 100      // hours
	scourRate    = 0.01     // of exposed snow in an hour, for each m/s of drifting
	hailDensity  = 550      // kg/m³, of a layer of stones

	typicalFlake, typicalDrop, typicalHail = 4, 2, 7 // mm

	// steepestSlant bounds how far snow is taken to travel for each metre of fall. In a gale, eddies bring it down.
	steepestSlant = 3

	leastSteps = 64
)

// plan is a spell, cut into the steps of the snow's cover.
type plan struct {
	steps []cover.Step
	hours float64   // in each step but the last, which may be shorter
	wet   []float64 // before each step and after the last: how wet surfaces are, 0 to 1
	peak  Conditions
}

// newPlan takes the share of the wind that blows round the subject.
func newPlan(spell *Spell, wind float64) plan {
	// Steps divide an hour, so that none straddles two of a forecast's.
	p := plan{hours: 1 / math.Ceil(leastSteps/max(spell.Hours, 1e-9))}
	p.wet = []float64{min(spell.at(0).Rain, 0.3)}
	p.notePeak(spell.at(0))
	p.notePeak(spell.at(spell.Hours))
	for n := range int(math.Ceil(spell.Hours/p.hours - 1e-9)) {
		const parts = 4
		start := float64(n) * p.hours
		hours := min(p.hours, spell.Hours-start) / parts
		var step cover.Step
		var slant [2]float64
		wet := p.wet[n]
		for part := range parts {
			c := spell.at(start + (float64(part)+0.5)*hours)
			p.notePeak(c)
			step.Mass += (c.Snow + c.Hail) * hours
			step.Depth += (c.Snow/FreshDensity(c.Temperature) + c.Hail/hailDensity) * hours
			step.Melt += meltRate * max(c.Temperature, 0) * hours
			step.Scour += scourRate * c.drifting() * hours
			speed := flakeSpeed(typicalFlake)
			if c.Hail > 0 {
				speed = mix(speed, hailSpeed(typicalHail), c.Hail/(c.Snow+c.Hail))
			}
			for k, v := range c.velocity() {
				slant[k] += v * wind / speed / parts
			}
			wet = wetted(wet, &c, hours)
		}
		step.Settle, step.Scour = -math.Expm1(-parts*hours/settlingTime), -math.Expm1(-step.Scour)
		scale := min(1, steepestSlant/math.Hypot(slant[0], slant[1]))
		step.Slant = [2]float32{float32(slant[0] * scale), float32(slant[1] * scale)}
		p.steps, p.wet = append(p.steps, step), append(p.wet, wet)
	}
	return p
}

func (p *plan) notePeak(c Conditions) {
	p.peak.Snow, p.peak.Rain, p.peak.Hail = max(p.peak.Snow, c.Snow), max(p.peak.Rain, c.Rain), max(p.peak.Hail, c.Hail)
}

// wetted returns how wet surfaces are after some hours. A third of a millimetre of water wets them.
func wetted(wet float64, c *Conditions, hours float64) float64 {
	water := c.Rain
	if c.Temperature > 0 {
		water += c.Snow + c.Hail
	}
	wetting, drying := 3*water, 0.2+0.03*max(c.Temperature, 0)+0.03*c.Wind
	return mix(wet, wetting/(wetting+drying), -math.Expm1(-(wetting+drying)*hours))
}

// place returns the number of steps that have been taken by some hour of a spell.
func (p *plan) place(hour, hours float64) float64 {
	last := float64(len(p.steps) - 1)
	if hour <= last*p.hours || last < 0 {
		return hour / p.hours
	}
	return last + (hour-last*p.hours)/(hours-last*p.hours)
}

func (p *plan) wetness(place float64) float64 {
	n := min(int(place), len(p.steps))
	return mix(p.wet[n], p.wet[min(n+1, len(p.steps))], place-float64(n))
}
