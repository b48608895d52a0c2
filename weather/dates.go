package weather

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	clockPattern = regexp.MustCompile(`(?i)(?:^|[\sT,]+)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([ap])?\.?m?\.?\s*(?:z|utc|gmt|[+-]\d\d:?\d\d)?$`)
	datePattern  = regexp.MustCompile(`\d+|\pL{3,}`)
	months       = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")
)

// parseTime reads a date and a time of day as Open-Meteo or a spreadsheet writes them, on the
// file's own clock. dayFirst settles 01/02/2024.
func parseTime(text string, dayFirst bool, offset time.Duration) (time.Time, bool) {
	if x, ok := parseNumber(text); ok && strings.Count(text, ".") < 2 {
		switch {
		case x > 1e4 && x < 1e5: // a spreadsheet's days
			return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC).Add(time.Duration(math.Round(x*24*60)) * time.Minute), true
		case math.Abs(x) >= 1e5 && math.Abs(x) < 1e10:
			return time.Unix(int64(x), 0).UTC().Add(offset), true
		}
		return time.Time{}, false
	}
	var clock time.Duration
	text = strings.NewReplacer("\u202f", " ", "\u00a0", " ").Replace(text)
	if parts := clockPattern.FindStringSubmatch(text); parts != nil {
		hour, _ := strconv.Atoi(parts[1])
		minute, _ := strconv.Atoi(parts[2])
		second, _ := strconv.Atoi(parts[3])
		if hour > 24 || minute > 59 {
			return time.Time{}, false
		}
		if parts[4] != "" {
			hour %= 12
		}
		if strings.EqualFold(parts[4], "p") {
			hour += 12
		}
		clock, text = (time.Duration(3600*hour+60*minute+second) * time.Second).Round(time.Minute), text[:len(text)-len(parts[0])]
	}
	var numbers []int
	month := 0
	for _, word := range datePattern.FindAllString(strings.ToLower(text), 8) {
		if n, err := strconv.Atoi(word); err == nil {
			numbers = append(numbers, n)
		}
		for i, name := range months {
			if strings.HasPrefix(word, name) {
				month = i + 1
			}
		}
	}
	var year, day int
	switch n := numbers; {
	case len(n) == 2 && month > 0 && n[0] > 31:
		year, day = n[0], n[1]
	case len(n) == 2 && month > 0:
		day, year = n[0], n[1]
	case len(n) != 3 || month > 0:
		return time.Time{}, false
	case n[0] > 31:
		year, month, day = n[0], n[1], n[2]
	case dayFirst || strings.Contains(text, "."):
		day, month, year = n[0], n[1], n[2]
	default:
		month, day, year = n[0], n[1], n[2]
	}
	if year < 100 {
		year += 2000 - year/69*100
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return date.Add(clock), year < 10000 && date.Day() == day && int(date.Month()) == month
}

// times returns the time of each row. Where day and month could be either way round, the
// reading in which the rows lie closest together is the right one.
func (t *table) times() (times []time.Time, doubt bool, err error) {
	column := t.timeColumn()
	if column < 0 {
		return nil, false, errNoTime
	}
	date := t.find(&quantity{names: []string{"date"}})
	seconds, _ := parseNumber(t.place["utcoffsetseconds"])
	offset := time.Duration(clamp(seconds, -86400, 86400)) * time.Second
	var shortest time.Duration
	furthest := -1
	for _, dayFirst := range [...]bool{true, false} {
		var read []time.Time
		var first, last time.Time
		for n := range t.rows {
			text := t.rows[n].cell(column)
			if date >= 0 && date != column {
				text = t.rows[n].cell(date) + " " + text
			}
			when, ok := parseTime(text, dayFirst, offset)
			if !ok {
				if n > furthest {
					furthest, err = n, fmt.Errorf("%s: %q is not a time such as 2024-02-13T09:00", t.rows[n].where(), text)
				}
				break
			}
			if read = append(read, when); n == 0 || when.Before(first) {
				first = when
			}
			if n == 0 || when.After(last) {
				last = when
			}
		}
		switch span := last.Sub(first); {
		case len(read) < len(t.rows):
		case times == nil || span < shortest:
			times, shortest = read, span
		case span == shortest:
			doubt = !times[0].Equal(read[0])
		}
	}
	if times != nil {
		err = nil
	}
	return times, doubt, err
}
