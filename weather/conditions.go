// Package weather lets snow, rain and hail fall on a scene, and lie on it.
//
// A [Spell] gives the [Conditions] hour by hour, from constants, a function or a [Forecast].
// A [World] shows a spell as a film: what falls moves at its real speed, while the snow that
// lies gathers as a time-lapse. Any moment can be asked for at any time, and is always the same.
//
// The model is for pictures. It is no tool for structural snow loads.
package weather

import (
	"errors"
	"fmt"
	"math"
)

// Conditions are the weather at one moment. The zero value is a clear, still, freezing day.
type Conditions struct {
	Snow, Rain, Hail float64 // in mm of water an hour, which is kg/m² an hour
	Temperature      float64 // °C

	Wind  float64 // the mean, in m/s, 10 m above the ground
	From  float64 // degrees clockwise from north, which is −Z; east is +X
	Gusts float64 // how far the strongest gusts exceed the mean, as a share of it

	Cloud      float64 // the share of the sky, 0 to 1
	Night      float64 // from 0 by day to 1 at night
	Visibility float64 // in fog, in metres; 0 is no fog but what the snow and rain make
	Lightning  float64 // flashes in a minute of film
}

// Spell is a stretch of weather, and the film that shows it.
type Spell struct {
	Hours   float64 // of weather
	Seconds float64 // of film; after them the snow lies still, and the last conditions hold

	// At returns the conditions at a time from 0 to Hours. It must always give the same answer.
	At func(hour float64) Conditions
}

// MaxHours is the length of the longest spell: a leap year.
const MaxHours = 366 * 24

// Steady returns a spell whose conditions never change.
func Steady(c Conditions, hours, seconds float64) Spell {
	return Spell{Hours: hours, Seconds: seconds, At: func(float64) Conditions { return c }}
}

// Hour returns the time in the weather that a time in the film shows.
func (s *Spell) Hour(seconds float64) float64 { return s.Hours * s.share(seconds) }

func (s *Spell) share(seconds float64) float64 { return clamp(seconds/s.Seconds, 0, 1) }

func (s *Spell) check() error {
	switch {
	case s.At == nil:
		return errors.New("the spell has no conditions")
	case !(s.Hours >= 0 && s.Hours <= MaxHours):
		return fmt.Errorf("a spell lasts 0 to %d hours, not %g", MaxHours, s.Hours)
	case !(s.Seconds > 0) || math.IsInf(s.Seconds, 0):
		return fmt.Errorf("a spell's film must last more than 0 seconds, not %g", s.Seconds)
	}
	return nil
}

// at returns the conditions, within the ranges that the model can take.
func (s *Spell) at(hour float64) Conditions {
	c := s.At(hour)
	const wettest = 1000 // mm an hour
	c.Snow, c.Rain, c.Hail = clamp(c.Snow, 0, wettest), clamp(c.Rain, 0, wettest), clamp(c.Hail, 0, wettest)
	c.Temperature, c.Wind, c.Gusts = clamp(c.Temperature, -100, 100), clamp(c.Wind, 0, 150), clamp(c.Gusts, 0, 2)
	c.From, c.Cloud, c.Night = clamp(c.From, -1e6, 1e6), clamp(c.Cloud, 0, 1), clamp(c.Night, 0, 1)
	c.Visibility, c.Lightning = clamp(c.Visibility, 0, 1e9), clamp(c.Lightning, 0, 1000)
	return c
}

// clamp limits x to low..high. A NaN gives the nearest to 0.
func clamp(x, low, high float64) float64 {
	if math.IsNaN(x) {
		x = 0
	}
	return min(max(x, low), high)
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }

// Split shares precipitation between snow and rain: all snow at 0 °C, all rain at 2 °C, and sleet between.
func Split(rate, temperature float64) (snow, rain float64) {
	rain = rate * clamp(temperature/2, 0, 1)
	return rate - rain, rain
}

// FreshDensity returns the density of new snow, in kg/m³ (Hedstrom and Pomeroy, 1998).
// Above freezing it is as at 0 °C.
func FreshDensity(temperature float64) float64 {
	return 67.92 + 51.25*math.Exp(min(temperature, 0)/2.59)
}

// flakeSpeed returns the speed at which a flake falls, in m/s, from its diameter in mm.
func flakeSpeed(diameter float64) float64 { return 0.8 * math.Pow(diameter, 0.16) }

// dropSpeed is flakeSpeed for a raindrop.
func dropSpeed(diameter float64) float64 { return 9.65 - 10.3*math.Exp(-0.6*diameter) }

// hailSpeed is flakeSpeed for a ball of ice whose drag coefficient is 0.6.
func hailSpeed(diameter float64) float64 { return 4 * math.Sqrt(diameter) }

// velocity returns the wind along x and z.
func (c *Conditions) velocity() [2]float64 {
	sin, cos := math.Sincos(c.From * math.Pi / 180)
	return [2]float64{-c.Wind * sin, c.Wind * cos}
}

// windShare returns the wind at a height, as a share of that at 10 m, by the logarithmic profile.
func windShare(height float64) float64 {
	const roughness = 0.01 // metres
	return min(math.Log1p(height/roughness)/math.Log1p(10/roughness), 1)
}

// visibility returns how far one can see through the fog and what falls, in metres.
func (c *Conditions) visibility() float64 {
	// Rain hides about as much as a tenth of its water would as snow.
	murk := math.Pow(c.Snow+(c.Rain+c.Hail)/10, 0.78) / 1020
	if c.Visibility > 0 {
		murk += 1 / c.Visibility
	}
	return 1 / murk
}

// drifting returns how far the wind exceeds the speed that lifts snow, in m/s (Li and Pomeroy, 1997).
func (c *Conditions) drifting() float64 {
	const dry, wet = 7.7, 9.9
	return max(c.Wind-mix(dry, wet, clamp(c.Temperature+1, 0, 1)), 0)
}
