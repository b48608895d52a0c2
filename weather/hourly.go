package weather

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// merit ranks the sections of a file: hourly first, then by the quarter hour, then the rest.
func (t *table) merit() int {
	if t.find(&precipitationColumn) < 0 && t.find(&snowfallColumn) < 0 && t.find(&rainColumn) < 0 {
		return min(len(t.rows), 2) - 2
	}
	sample := *t
	sample.rows = t.rows[:min(len(t.rows), 6)]
	times, _, err := sample.times()
	switch {
	case len(t.rows) < 2:
		return 1
	case err == nil && stepOf(times) < time.Hour:
		return 2
	}
	return 3
}

// stepOf returns the commonest time between rows, or an hour.
func stepOf(times []time.Time) time.Duration {
	step, counts := time.Hour, map[time.Duration]int{}
	for n := 1; n < len(times); n++ {
		if gap := times[n].Sub(times[n-1]).Abs(); gap > 0 {
			if counts[gap]++; counts[gap] > counts[step] {
				step = gap
			}
		}
	}
	// Rows that are left out of an hourly file do not make its amounts any longer.
	if counts[time.Hour] > 0 {
		step = min(step, time.Hour)
	}
	return step
}

// series is a file's columns, with a value or NaN for each step. A column that it lacks is nil.
type series map[*quantity][]float64

func (s series) at(q *quantity, n int, otherwise float64) float64 {
	if s[q] == nil || math.IsNaN(s[q][n]) {
		return otherwise
	}
	return s[q][n]
}

var quantities = []*quantity{
	&temperatureColumn, &precipitationColumn, &rainColumn, &showersColumn, &snowfallColumn, &windColumn,
	&gustsColumn, &directionColumn, &cloudColumn, &dayColumn, &codeColumn, &visibilityColumn,
}

func (t *table) forecast() (*Forecast, error) {
	t.dropOthers()
	if t.timeColumn() >= 0 && len(t.rows) == 0 {
		return nil, errors.New("has no rows of weather")
	}
	if len(t.rows) > 4*MaxHours {
		return nil, fmt.Errorf("has %d rows, and a forecast may last %d hours at most", len(t.rows), MaxHours)
	}
	times, doubt, err := t.times()
	if err != nil {
		return nil, err
	}
	if doubt {
		t.warn("day and month could be either way round, so the first date is taken as " + times[0].Format("2 January 2006"))
	}
	s := series{}
	for _, q := range quantities {
		if s[q], err = t.values(q); err != nil {
			return nil, err
		}
	}
	if err := t.checkColumns(s); err != nil {
		return nil, err
	}
	f := &Forecast{}
	if err := t.space(f, s, times); err != nil {
		return nil, err
	}
	t.interpret(f, s)
	return f, nil
}

// dropOthers keeps the rows of the first place, and leaves out notes and totals below the table.
func (t *table) dropOthers() {
	column, all := t.find(&placeColumn), len(t.rows)
	if column >= 0 && all > 0 {
		first := t.rows[0].cell(column)
		t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return r.cell(column) != first })
	}
	if len(t.rows) < all || t.place["others"] != "" {
		t.warn("there are several places, and only the first is used")
	}
	for column := t.timeColumn(); len(t.rows) > 0 && column >= 0; t.rows = t.rows[:len(t.rows)-1] {
		if text := t.rows[len(t.rows)-1].cell(column); strings.ContainsAny(text, "0123456789") && strings.Count(text, " ") < 6 {
			if _, isTime := parseTime(text, true, 0); isTime || strings.ContainsAny(text[:1], "0123456789") || strings.Contains(text, ":0") {
				break
			}
		}
	}
}

func (t *table) checkColumns(s series) error {
	switch {
	case s[&precipitationColumn] == nil && s[&snowfallColumn] == nil && s[&rainColumn] == nil:
		return errors.New(`has no hourly "precipitation" or "snowfall" column with values, and needs one of them`)
	case s[&temperatureColumn] != nil:
	case s[&snowfallColumn] == nil && s[&codeColumn] == nil:
		return errors.New(`has no "temperature_2m" column with values, and needs that or "snowfall" to tell snow from rain`)
	default:
		t.warn(`there is no "temperature_2m" column, so it is taken to be 0 °C and nothing melts`)
	}
	return nil
}

// space puts the values at even steps, from the first row that has any to the last.
func (t *table) space(f *Forecast, s series, times []time.Time) error {
	var rows []int
	for n := range times {
		if slices.ContainsFunc(quantities[:5], func(q *quantity) bool { return s.at(q, n, math.Inf(1)) < math.Inf(1) }) {
			rows = append(rows, n)
		}
	}
	slices.SortStableFunc(rows, func(a, b int) int { return times[a].Compare(times[b]) })
	sorted := slices.SortedFunc(slices.Values(times), time.Time.Compare)
	first, last := times[rows[0]], times[rows[len(rows)-1]]
	f.Step = stepOf(sorted)
	f.Start = first.Add(-f.Step)
	switch hours := last.Sub(f.Start).Hours(); {
	case f.Step > 6*time.Hour || f.Step < 5*time.Minute:
		return fmt.Errorf("its rows are %v apart, and it needs a row for each hour, with the time of day", f.Step)
	case hours > MaxHours:
		return fmt.Errorf("runs from %s to %s, and a forecast may last %d hours at most", first.Format(time.DateOnly), last.Format(time.DateOnly), MaxHours)
	}
	step := func(n int) int { return int(times[n].Sub(first).Round(f.Step) / f.Step) }
	f.Rows = make([]Conditions, step(rows[len(rows)-1])+1)
	for _, q := range quantities {
		if s[q] == nil {
			continue
		}
		even := slices.Repeat([]float64{math.NaN()}, len(f.Rows))
		for _, n := range rows {
			if x, other := s[q][n], even[step(n)]; x != other && !math.IsNaN(x+other) {
				return fmt.Errorf("%s: the time %s comes twice, with different weather", t.rows[n].where(), times[n].Format("2006-01-02 15:04"))
			} else if !math.IsNaN(x) {
				even[step(n)] = x
			}
		}
		s[q] = even
	}
	return nil
}

// interpret turns the columns into conditions.
func (t *table) interpret(f *Forecast, s series) {
	for _, q := range [...]*quantity{&temperatureColumn, &windColumn, &gustsColumn, &cloudColumn, &dayColumn, &visibilityColumn} {
		fill(s[q], 0)
	}
	fill(s[&directionColumn], 360)
	snow, rain := make([]float64, len(f.Rows)), make([]float64, len(f.Rows))
	for n := range f.Rows {
		snow[n], rain[n] = s.amounts(n)
	}
	fill(snow, 0)
	fill(rain, 0)

	latitude, _ := parseNumber(t.place["latitude"])
	longitude, _ := parseNumber(t.place["longitude"])
	offset, _ := parseNumber(t.place["utcoffsetseconds"])
	for n := range f.Rows {
		c, code := &f.Rows[n], s.at(&codeColumn, n, -1)
		c.Snow, c.Rain = clamp(snow[n], 0, 1e4)/f.Step.Hours(), clamp(rain[n], 0, 1e4)/f.Step.Hours()
		c.Temperature, c.Wind, c.From = s.at(&temperatureColumn, n, 0), s.at(&windColumn, n, 0), s.at(&directionColumn, n, 270)
		c.Gusts = clamp(s.at(&gustsColumn, n, 1.5*c.Wind)/c.Wind-1, 0, 2)
		cloud := 80.0
		if code >= 0 && code <= 3 {
			cloud = code * 30
		}
		c.Cloud = s.at(&cloudColumn, n, cloud) / 100
		c.Night = 1 - s.at(&dayColumn, n, 1-nightAt(f.Start.Add(time.Duration(n+1)*f.Step), clamp(latitude, -90, 90), clamp(longitude/15-offset/3600, -24, 24)))

		const fogLimit, fogCode = 1000, 300 // metres
		if seen := s.at(&visibilityColumn, n, fogLimit); seen < fogLimit && seen < c.visibility() {
			c.Visibility = max(seen, 10)
		} else if code == 45 || code == 48 {
			c.Visibility = fogCode
		}
		if code >= 95 {
			c.Lightning = 20
		}
		if code == 96 || code == 99 { // with hail
			c.Hail, c.Rain = c.Rain/4, c.Rain*3/4
		}
	}
}

// amounts returns the mm of water that fell in a step as snow and as rain, or NaN where it is unknown.
// The file's own snowfall decides, then its rain, then its weather code, and last the temperature.
func (s series) amounts(n int) (snow, rain float64) {
	unknown := math.NaN()
	all, code := s.at(&precipitationColumn, n, unknown), s.at(&codeColumn, n, -1)
	snow, rain = s.at(&snowfallColumn, n, unknown), s.at(&rainColumn, n, unknown)+s.at(&showersColumn, n, 0)
	switch {
	case math.IsNaN(all):
		return snow, rain
	case !math.IsNaN(snow):
		return snow, max(all-snow, 0)
	case code >= 80 && code <= 82 || code >= 95 && s.at(&temperatureColumn, n, 0) > 2: // showers are not in the rain column
		return 0, all
	case !math.IsNaN(rain) && (s[&snowfallColumn] != nil || s.at(&temperatureColumn, n, 0) < 5):
		return max(all-rain, 0), rain
	case code >= 71 && code <= 77 || code == 85 || code == 86:
		return all, 0
	case code >= 51 && code <= 67:
		return 0, all
	}
	return Split(all, s.at(&temperatureColumn, n, 0))
}
