package weather

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

// maxForecastBytes is far more than a year of hours with every column.
const maxForecastBytes = 64 << 20

// ReadForecast reads an Open-Meteo file, CSV or JSON, as it was downloaded or as a spreadsheet saved it.
// warn, which may be nil, is told of anything that had to be assumed.
func ReadForecast(r io.Reader, warn func(message string)) (*Forecast, error) {
	text := transform.NewReader(r, transform.Chain(unicode.BOMOverride(unicode.UTF8.NewDecoder()), width.Fold))
	data, err := io.ReadAll(io.LimitReader(text, maxForecastBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxForecastBytes {
		return nil, fmt.Errorf("is larger than the limit of %d MB for a forecast", maxForecastBytes>>20)
	}
	read := readCSV
	if body := bytes.TrimSpace(data); len(body) > 0 && (body[0] == '{' || body[0] == '[') {
		read = readJSON
	}
	t, err := read(data)
	if err != nil {
		return nil, err
	}
	if t.warn = warn; warn == nil {
		t.warn = func(string) {}
	}
	return t.forecast()
}

// table is one section of a file, as text.
type table struct {
	headings []heading
	rows     []row
	place    map[string]string // latitude, longitude and utc_offset_seconds, where they are given
	warn     func(string)
}

type row struct {
	line  int // in a CSV file; in JSON, minus the row's number
	cells []string
}

func (r *row) where() string {
	if r.line < 0 {
		return fmt.Sprintf("hour %d", -r.line)
	}
	return fmt.Sprintf("line %d", r.line)
}

func (r *row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

// heading is a column's name, in lower case with only its letters and digits, and its unit.
type heading struct{ text, name, unit string }

func parseHeading(text string) heading {
	name, unit, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(text, "[", "(")), "(")
	plain := func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}
	return heading{strings.TrimSpace(text), strings.Map(plain, name), strings.Map(plain, unit)}
}

func (t *table) timeColumn() int {
	for _, name := range [...]string{"time", "datetime", "date", "timestamp"} {
		if column := slices.IndexFunc(t.headings, func(h heading) bool { return h.name == name }); column >= 0 {
			return column
		}
	}
	return -1
}

var errNoTime = errors.New(`has no "time" column; a forecast needs that, "temperature_2m", and "precipitation" or "snowfall"`)

// readCSV returns the hourly section of a file.
func readCSV(data []byte) (*table, error) {
	if !bytes.Contains(data, []byte{'\n'}) { // a spreadsheet's "CSV (Macintosh)"
		data = bytes.ReplaceAll(data, []byte{'\r'}, []byte{'\n'})
	}
	for _, separator := range ",;\t|" {
		sections, err := readSections(data, separator)
		if len(sections) == 0 {
			continue
		}
		if err != nil {
			return nil, err
		}
		return slices.MaxFunc(sections, func(a, b *table) int { return cmp.Compare(a.merit(), b.merit()) }), nil
	}
	return nil, errNoTime
}

// readSections cuts a file at each row of headings that has a time.
func readSections(data []byte, separator rune) (sections []*table, err error) {
	reader := csv.NewReader(bytes.NewReader(data))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	place, keys := map[string]string{}, []heading(nil)
	var current *table
	for {
		cells, err := reader.Read()
		if err != nil {
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return sections, err
		}
		joined := strings.TrimSpace(strings.Join(cells, ""))
		if joined == "" || joined[0] == '#' {
			continue
		}
		next := &table{place: place}
		if lower := strings.ToLower(joined); strings.Contains(lower, "time") || strings.Contains(lower, "date") || strings.Contains(lower, "latitude") {
			for _, cell := range cells {
				next.headings = append(next.headings, parseHeading(cell))
			}
		}
		switch {
		case next.timeColumn() >= 0 && len(cells) > 1:
			if current == nil || !slices.Equal(current.headings, next.headings) {
				current = next
				sections = append(sections, current)
			}
		case slices.ContainsFunc(next.headings, func(h heading) bool { return h.name == "latitude" }):
			keys, current = next.headings, nil
		case keys != nil:
			for i := range min(len(keys), len(cells)) {
				place[keys[i].name] = cells[i]
			}
			keys = nil
		case current != nil:
			line, _ := reader.FieldPos(0)
			current.rows = append(current.rows, row{line, cells})
		}
	}
}

// readJSON returns the hourly part of a file, for its first place.
func readJSON(data []byte) (*table, error) {
	type document struct {
		Error               bool
		Reason              string
		Latitude, Longitude json.RawMessage
		Offset              json.RawMessage              `json:"utc_offset_seconds"`
		Hourly              map[string][]json.RawMessage `json:"hourly"`
		HourlyUnits         map[string]string            `json:"hourly_units"`
		Quarters            map[string][]json.RawMessage `json:"minutely_15"`
		QuarterUnits        map[string]string            `json:"minutely_15_units"`
	}
	places := make([]document, 1)
	var into any = &places[0]
	if bytes.TrimSpace(data)[0] == '[' {
		into = &places
	}
	if err := json.Unmarshal(data, into); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:min(syntax.Offset, int64(len(data)))], []byte{'\n'}), err)
		}
		return nil, errors.New(`is not an Open-Meteo forecast, whose "hourly" holds a list for each column`)
	}
	d := append(places, document{})[0]
	if d.Hourly == nil {
		d.Hourly, d.HourlyUnits = d.Quarters, d.QuarterUnits
	}
	switch {
	case d.Error:
		return nil, fmt.Errorf("holds Open-Meteo's refusal, not a forecast: %q", d.Reason)
	case d.Hourly == nil:
		return nil, errors.New(`has no "hourly" part; ask for hourly=temperature_2m,precipitation,snowfall`)
	}
	t := &table{place: map[string]string{"latitude": string(d.Latitude), "longitude": string(d.Longitude), "utcoffsetseconds": string(d.Offset)}}
	t.rows = make([]row, len(d.Hourly["time"]))
	for _, name := range slices.Sorted(maps.Keys(d.Hourly)) {
		if len(d.Hourly[name]) != len(t.rows) && len(t.rows) > 0 {
			return nil, fmt.Errorf("%q has %d values for %d times", name, len(d.Hourly[name]), len(t.rows))
		}
		h := parseHeading(name + "(" + d.HourlyUnits[name])
		h.text = name
		t.headings = append(t.headings, h)
		for n := range t.rows {
			t.rows[n].line, t.rows[n].cells = -n-1, append(t.rows[n].cells, strings.Trim(string(d.Hourly[name][n]), `"`))
		}
	}
	if len(places) > 1 {
		t.place["others"] = "yes"
	}
	return t, nil
}
