package snow

import (
	"cmp"
	"fmt"
	"math"
	"regexp"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/weather"
)

// source is where the weather comes from: a preset or a forecast, with the parameters that change it.
type source struct {
	preset   weather.Conditions
	forecast *weather.Forecast // or nil

	rate, temperature, wind, from, gusts, hail, lightning, cloud, night, visibility subject.Keys // nil where not given

	hours, seconds, ownSeconds float64
}

// filmSeconds is the usual length of a film.
const filmSeconds = 12

func newSource(r subject.Request, box mesh.Box) (*source, error) {
	keys := func(name string) subject.Keys {
		if bearing, named := bearings[r.String(name)]; named {
			return subject.Keys{{Value: bearing}}
		}
		if r.Keys(name) == nil && r.Given(name) {
			return subject.Keys{{Value: r.Float(name)}}
		}
		return r.Keys(name)
	}
	s := &source{
		preset: presets[r.String("preset")], hours: suitableHours(box, brevity[r.String("preset")]), ownSeconds: filmSeconds,
		rate: keys("rate"), temperature: keys("temperature"), wind: keys("wind"), from: keys("from"), gusts: keys("gusts"),
		hail: keys("hail"), lightning: keys("lightning"), cloud: keys("cloud"), night: keys("night"), visibility: keys("visibility"),
	}
	var err error
	if s.forecast, err = readForecast(r); err != nil {
		return nil, err
	}
	if s.forecast != nil {
		s.hours = s.forecast.Hours()
		if r.Float("hours") > s.hours {
			return nil, r.Errorf("hours", "the forecast has only %g", s.hours)
		}
	}
	if r.Given("hours") {
		s.hours = r.Float("hours")
	}
	if s.forecast != nil {
		s.ownSeconds = min(max(math.Round(s.hours/2), filmSeconds), 60)
	}
	s.ownSeconds = max(s.ownSeconds, r.LastKey())
	s.seconds = s.ownSeconds
	return s, nil
}

var forecastStart = regexp.MustCompile(`^[^{]*\{\s*"(latitude|longitude|generationtime_ms|elevation|hourly|hourly_units|minutely_15|current|current_units|daily|error|reason)"`)

// isForecast tells a forecast from a scene file, by the first key of its JSON.
func isForecast(head []byte) bool { return forecastStart.Match(head) }

func readForecast(r subject.Request) (*weather.Forecast, error) {
	switch {
	case r.File != nil && r.Given("forecast"):
		return nil, r.Errorf("forecast", "cannot be given as well as a forecast file")
	case r.Given("preset") && (r.File != nil || r.Given("forecast")):
		return nil, r.Errorf("preset", "cannot be given as well as a forecast")
	case r.File != nil:
		return weather.ReadForecast(r.File, r.File.Opener.Warn)
	case !r.Given("forecast"):
		return nil, nil
	}
	file, err := r.Opener.File(r.String("forecast"))
	if err != nil {
		return nil, &subject.ParamError{Name: "forecast", Err: err}
	}
	defer file.Close()
	f, err := weather.ReadForecast(file, func(message string) { r.Opener.Warnf("%s: %s", file.Name, message) })
	if err != nil {
		return nil, &subject.ParamError{Name: "forecast", Err: fmt.Errorf("%s: %w", file.Name, err)}
	}
	return f, nil
}

// suitableHours is the time in which the usual snow gives a subject a good coat, and leaves it in sight.
// A heavy fall takes a share of that; 0 is all of it.
func suitableHours(box mesh.Box, share float64) float64 {
	if box.Empty() {
		return 2
	}
	const hourly = 0.025 // metres
	size := box.Size()
	height, width := float64(size[1]), float64(min(size[0], size[2]))
	depth := min(0.15*height, 0.03+0.055*height, 0.5)
	if height < 0.35*width { // a board or a stone shows only through a thin fall
		depth = max(0.025*height, min(0.016*width, 0.004))
	}
	hours := max(depth*cmp.Or(share, 1), 1e-4) / hourly
	perHour := 2 * math.Pow(10, max(-math.Floor(math.Log10(hours)), 0)) // it is rounded to half of its first figure
	return math.Round(perHour*hours) / perHour
}

// stretch sets the film's length, or with 0 restores it, and reports whether it has changed.
func (s *source) stretch(seconds float64) bool {
	before := s.seconds
	s.seconds = cmp.Or(max(seconds, 0), s.ownSeconds)
	return s.seconds != before
}

func (s *source) spell() weather.Spell {
	frozen := *s
	return weather.Spell{Hours: s.hours, Seconds: s.seconds, At: frozen.at}
}

func (s *source) at(hour float64) weather.Conditions {
	c, t := s.preset, 0.0
	if s.forecast != nil {
		c = s.forecast.At(hour)
	}
	if s.hours > 0 {
		t = hour / s.hours * s.seconds
	}
	value := func(keys subject.Keys, otherwise float64) float64 {
		if keys == nil {
			return otherwise
		}
		return keys.At(t)
	}
	c.Temperature, c.Wind, c.From = value(s.temperature, c.Temperature), value(s.wind, c.Wind), value(s.from, c.From)
	c.Gusts, c.Hail, c.Lightning = value(s.gusts, c.Gusts), value(s.hail, c.Hail), value(s.lightning, c.Lightning)
	c.Cloud, c.Night, c.Visibility = value(s.cloud, c.Cloud), value(s.night, c.Night), value(s.visibility, c.Visibility)
	if s.forecast == nil || s.rate != nil || s.temperature != nil {
		c.Snow, c.Rain = weather.Split(value(s.rate, c.Snow+c.Rain), c.Temperature)
	}
	return c
}
