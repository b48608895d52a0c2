package weather

import (
	"math"
	"time"
)

// Forecast is weather hour by hour, as a file gives it.
type Forecast struct {
	// Start is the beginning of the first hour, on the clock of the forecast's place. Amounts
	// are for the time before their row, so it is one step before the first row.
	Start time.Time
	Step  time.Duration // between rows: an hour, in nearly all files

	// Rows has the conditions at the end of each step, with what fell during it as a rate.
	Rows []Conditions
}

// Hours returns the length of the forecast.
func (f *Forecast) Hours() float64 { return float64(len(f.Rows)) * f.Step.Hours() }

// Time returns the date and time some hours after the start.
func (f *Forecast) Time(hour float64) time.Time {
	return f.Start.Add(time.Duration(math.Round(hour*3600)) * time.Second)
}

// At returns the conditions some hours after the start. It suits [Spell.At].
func (f *Forecast) At(hour float64) Conditions {
	if len(f.Rows) == 0 {
		return Conditions{}
	}
	place := clamp(hour/f.Step.Hours(), 0, float64(len(f.Rows)))
	n := min(int(place), len(f.Rows)-1)
	c, before, t := f.Rows[n], f.Rows[max(n-1, 0)], place-float64(n)
	c.Temperature, c.Wind, c.Gusts = mix(before.Temperature, c.Temperature, t), mix(before.Wind, c.Wind, t), mix(before.Gusts, c.Gusts, t)
	c.From = before.From + t*math.Remainder(c.From-before.From, 360)
	c.Cloud, c.Night = mix(before.Cloud, c.Cloud, t), mix(before.Night, c.Night, t)
	if before.Visibility > 0 || c.Visibility > 0 {
		murk := func(visibility float64) float64 {
			if visibility > 0 {
				return 1 / visibility
			}
			return 0
		}
		c.Visibility = murk(mix(murk(before.Visibility), murk(c.Visibility), t))
	}
	return c
}

// nightAt returns how dark it is at a place, from the height of the sun. Angles are degrees.
func nightAt(local time.Time, latitude, solarOffset float64) float64 {
	const radians = math.Pi / 180
	declination := -23.44 * radians * math.Cos(2*math.Pi*float64(local.YearDay()+10)/365.25)
	hour := float64(local.Hour()) + float64(local.Minute())/60 + solarOffset
	sine := math.Sin(latitude*radians)*math.Sin(declination) + math.Cos(latitude*radians)*math.Cos(declination)*math.Cos((hour-12)*15*radians)
	return clamp((4-math.Asin(sine)/radians)/10, 0, 1) // from 4° above the horizon to the end of civil twilight
}
