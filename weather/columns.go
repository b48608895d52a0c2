package weather

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// quantity is something that a forecast may have a column for.
type quantity struct {
	names       []string // the best first
	units       units
	least, most float64
}

// units take a number to ours: ours = (number + shift) × scale. The empty name is Open-Meteo's default.
type units map[string]struct{ shift, scale float64 }

var (
	degrees   = units{"": {0, 1}, "c": {0, 1}, "degc": {0, 1}, "celsius": {0, 1}, "f": {-32, 5.0 / 9}, "degf": {-32, 5.0 / 9}, "fahrenheit": {-32, 5.0 / 9}, "k": {-273.15, 1}}
	water     = units{"": {0, 1}, "mm": {0, 1}, "cm": {0, 10}, "inch": {0, 25.4}, "in": {0, 25.4}}
	freshSnow = units{"": {0, 1 / 0.7}, "cm": {0, 1 / 0.7}, "mm": {0, 0.1 / 0.7}, "inch": {0, 2.54 / 0.7}, "in": {0, 2.54 / 0.7}} // to mm of water
	speeds    = units{"": {0, 1 / 3.6}, "kmh": {0, 1 / 3.6}, "ms": {0, 1}, "mph": {0, 0.44704}, "kn": {0, 1852.0 / 3600}, "knots": {0, 1852.0 / 3600}}
	lengths   = units{"": {0, 1}, "m": {0, 1}, "km": {0, 1000}, "ft": {0, 0.3048}}
)

var (
	temperatureColumn   = quantity{[]string{"temperature2m", "temperature"}, degrees, -100, 70}
	precipitationColumn = quantity{[]string{"precipitation"}, water, 0, 2000}
	rainColumn          = quantity{[]string{"rain"}, water, 0, 2000}
	showersColumn       = quantity{[]string{"showers"}, water, 0, 2000}
	snowfallColumn      = quantity{[]string{"snowfall"}, freshSnow, 0, 2000}
	windColumn          = quantity{[]string{"windspeed10m", "windspeed"}, speeds, 0, 150}
	gustsColumn         = quantity{[]string{"windgusts10m", "windgusts"}, speeds, 0, 200}
	directionColumn     = quantity{[]string{"winddirection10m", "winddirection"}, nil, 0, 360}
	cloudColumn         = quantity{[]string{"cloudcover"}, nil, 0, 100}
	dayColumn           = quantity{[]string{"isday"}, nil, 0, 1}
	codeColumn          = quantity{[]string{"weathercode"}, nil, 0, 99}
	visibilityColumn    = quantity{[]string{"visibility"}, lengths, 0, 1e7}
	placeColumn         = quantity{[]string{"locationid"}, nil, 0, 1e9}
)

// models begin the names that Open-Meteo adds to each column when several are asked for.
var models = []string{"bestmatch", "ecmwf", "era5", "icon", "gfs", "gem", "meteofrance", "arpege", "arome", "ukmo", "jma", "metno", "knmi", "dmi", "cma", "bom", "kma", "ncep", "cerra"}

// find returns the column of a quantity, or −1.
func (t *table) find(q *quantity) int {
	for _, name := range q.names {
		column := slices.IndexFunc(t.headings, func(h heading) bool {
			rest, ok := strings.CutPrefix(h.name, name)
			return ok && (rest == "" || slices.ContainsFunc(models, func(model string) bool { return strings.HasPrefix(rest, model) }))
		})
		if column >= 0 {
			return column
		}
	}
	return -1
}

// values returns a quantity for each row, in our units, with NaN for a gap. It returns nil if there are only gaps.
func (t *table) values(q *quantity) ([]float64, error) {
	column := t.find(q)
	if column < 0 {
		return nil, nil
	}
	h := t.headings[column]
	unit, known := q.units[h.unit]
	if q.units == nil {
		unit.scale = 1
	} else if !known && h.unit != "undefined" {
		return nil, fmt.Errorf("column %q: the unit is not one of %s", h.text, strings.Join(slices.Sorted(maps.Keys(q.units))[1:], ", "))
	}
	values, some := make([]float64, len(t.rows)), false
	for n := range t.rows {
		text := t.rows[n].cell(column)
		x, ok := parseNumber(text)
		if x = (x + unit.shift) * unit.scale; !ok {
			return nil, fmt.Errorf("%s: %q is not a number, in column %q", t.rows[n].where(), text, h.text)
		}
		if x < q.least-0.11 || x > q.most { // models leave amounts a rounding below 0
			return nil, fmt.Errorf("%s: %s is out of range for column %q", t.rows[n].where(), text, h.text)
		}
		values[n], some = max(x, q.least), some || !math.IsNaN(x)
	}
	if !some {
		return nil, nil
	}
	return values, nil
}

var numberSpelling = strings.NewReplacer(",", ".", "−", "-", " ", "", "\u00a0", "", "\u202f", "", "%", "", "'", "")

// parseNumber takes a decimal point or comma. A gap is NaN.
func parseNumber(text string) (float64, bool) {
	switch text = strings.ToLower(strings.TrimSpace(text)); text {
	case "", "nan", "null", "none", "na", "n/a", "#n/a", "-", "–", "—":
		return math.NaN(), true
	case "true":
		return 1, true
	case "false":
		return 0, true
	}
	// Of a point and a comma, the first groups thousands.
	if point, comma := strings.Index(text, "."), strings.Index(text, ","); min(point, comma) >= 0 {
		text = strings.ReplaceAll(text, text[min(point, comma):][:1], "")
	}
	if inner, ok := strings.CutPrefix(text, "("); ok { // an accountant's minus
		text = "-" + strings.TrimSuffix(inner, ")")
	}
	x, err := strconv.ParseFloat(numberSpelling.Replace(text), 64)
	return x, err == nil
}

// fill closes gaps with straight lines, and holds the first and last values. With a period, values are angles.
func fill(values []float64, period float64) []float64 {
	last := -1
	for n, x := range values {
		if math.IsNaN(x) {
			continue
		}
		for gap := last + 1; gap < n; gap++ {
			if values[gap] = x; last >= 0 {
				change := x - values[last]
				if period > 0 {
					change = math.Remainder(change, period)
				}
				values[gap] = values[last] + change*float64(gap-last)/float64(n-last)
			}
		}
		last = n
	}
	for gap := last + 1; gap < len(values) && last >= 0; gap++ {
		values[gap] = values[last]
	}
	return values
}
