package weather

import (
	"math"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
)

// cleanForecast is four hours in which rain turns to snow, on a day whose number could be a month's.
const cleanForecast = `latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation
60.0,15.0,100.0,3600,Europe/Stockholm,GMT+1

time,temperature_2m (°C),precipitation (mm),snowfall (cm),wind_speed_10m (km/h),wind_direction_10m (°)
2025-02-03T22:00,5.0,2.54,0.00,36.0,350
2025-02-03T23:00,0.0,5.08,1.778,18.0,0
2025-02-04T00:00,-5.0,7.62,5.334,0.0,10
2025-02-04T01:00,-10.0,0.00,0.00,36.0,20
`

// spellings all say what cleanForecast does.
var spellings = map[string]string{
	"clean":      cleanForecast,
	"windows":    "\ufeff" + strings.ReplaceAll(cleanForecast, "\n", "\r\n"),
	"old Mac":    strings.ReplaceAll(cleanForecast, "\n", "\r"),
	"latin-1":    strings.ReplaceAll(cleanForecast, "°", "\xb0"),
	"full width": strings.NewReplacer(" (", "（", ")", "）", "5", "５").Replace(cleanForecast),
	"utf-16":     wide(strings.ReplaceAll(cleanForecast, ",", "\t")),
	"imperial, with old names in another order": `windspeed_10m (mp/h),snowfall (inch),time,winddirection_10m (°),precipitation (inch),temperature_2m (°F)
22.3694,0,2025-02-03T22:00,350,0.1,41
11.1847,0.7,2025-02-03T23:00,0,0.2,32
0,2.1,2025-02-04T00:00,10,0.3,23
22.3694,0,2025-02-04T01:00,20,0,14
`,
	"German spreadsheet": `Wetter im Februar;;;;;
;;;;;
time;temperature_2m (°C);precipitation (mm);snowfall (cm);wind_speed_10m (m/s);wind_direction_10m (°)
03.02.2025 22:00;5;2,54;0;10;350
03.02.2025 23:00;0;5,08;1,778;5;0
04.02.2025 00:00;-5;7,62;5,334;0;10
04.02.2025 01:00;-10;0;0;10;20
Summe;;15,24;7,112;;
`,
	"American spreadsheet, newest first": `"Time","Temperature_2m (°C)","Precipitation (mm)","Snowfall (cm)","Wind_speed_10m (kn)","Wind_direction_10m (°)"
2/4/25 1:00 AM,-10,0,0,19.4384,20
2/4/25 12:00 AM,-5,7.62,5.334,0,10
2/3/25 11:00 PM,0,5.08,1.778,9.7192,0
2/3/25 10:00 PM,5,2.54,0,19.4384,350
`,
	"spreadsheet's day numbers": strings.NewReplacer(
		"2025-02-03T22:00", "45691.91667", "2025-02-03T23:00", "45691.95833", "2025-02-04T00:00", "45692", "2025-02-04T01:00", "45692.04167",
	).Replace(cleanForecast),
	"gaps": strings.NewReplacer(",0.0,5.08,1.778,18.0,0", ",NaN,5.08,1.778,,NaN", ",-5.0,7.62,5.334,", ",-5.0,7.62,NaN,").Replace(cleanForecast),
	"other sections": strings.Replace(cleanForecast, "\ntime,", "\ntime,temperature_2m (°C),precipitation (mm)\n2025-02-03T21:45,9,9\n\n"+
		"time,precipitation (mm)\n2025-02-03T22:00,9\n2025-02-03T22:15,9\n\ntime,", 1) + "\ntime,snowfall_sum (cm)\n2025-02-03,9\n2025-02-04,9\n",
	"json": `{"latitude": 60, "longitude": 15, "utc_offset_seconds": 3600,
"hourly_units": {"time": "unixtime", "temperature_2m": "°C", "precipitation": "mm", "snowfall": "cm", "wind_speed_10m": "km/h"},
"hourly": {"time": [1738616400, 1738620000, 1738623600, 1738627200], "temperature_2m": [5, null, -5, -10],
"precipitation": [2.54, 5.08, 7.62, 0], "snowfall": [0, 1.778, 5.334, 0], "wind_speed_10m": [36, 18, 0, 36], "wind_direction_10m": [350, 0, 10, 20]}}`,
}

// wide returns text as a spreadsheet saves "Unicode text".
func wide(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

func TestSpellingMakesNoDifference(t *testing.T) {
	want := []Conditions{
		{Rain: 2.54, Temperature: 5, Wind: 10, From: 350},
		{Snow: 2.54, Rain: 2.54, Wind: 5},
		{Snow: 7.62, Temperature: -5, From: 10},
		{Temperature: -10, Wind: 10, From: 20},
	}
	for name, text := range spellings {
		t.Run(name, func(t *testing.T) {
			f, err := ReadForecast(strings.NewReader(text), func(message string) { t.Error("warning:", message) })
			if err != nil {
				t.Fatal(err)
			}
			if start := time.Date(2025, 2, 3, 21, 0, 0, 0, time.UTC); !f.Start.Equal(start) || f.Hours() != 4 {
				t.Fatalf("%g hours from %v, want 4 from %v", f.Hours(), f.Start, start)
			}
			for n, c := range f.Rows {
				w := want[n]
				if !near(c.Snow, w.Snow, 1e-3) || !near(c.Rain, w.Rain, 1e-3) || !near(c.Temperature, w.Temperature, 1e-3) ||
					!near(c.Wind, w.Wind, 1e-3) || !near(math.Remainder(c.From-w.From, 360), 0, 1e-3) || c.Night != 1 {
					t.Errorf("hour %d is %+v, want %+v at night", n, c, w)
				}
			}
		})
	}
}

func TestBadForecastsNameTheCause(t *testing.T) {
	const head = "time,temperature_2m (°C),precipitation (mm)\n"
	for _, c := range []struct{ text, want string }{
		{"", `no "time" column`},
		{"a,b\n1,2\n", `"precipitation" or "snowfall"`},
		{head, "no rows"},
		{"time,temperature_2m\n2025-01-01T00:00,1\n", `"precipitation" or "snowfall"`},
		{"time,precipitation\n2025-01-01T00:00,1\n", `"temperature_2m"`},
		{head + "2025-01-01T00:00,1,lots\n", `line 2: "lots" is not a number`},
		{head + "2025-01-01T00:00,1,-999\n", "line 2: -999 is out of range"},
		{head + "2025-01-01T00:00,1,1\n2025-02-30T01:00,1,1\n", `line 3: "2025-02-30T01:00" is not a time`},
		{head + "2025-01-01T00:00,1,1\n2025-01-02T00:00,1,1\n", "a row for each hour"},
		{head + "2025-01-01T00:00,1,1\n2025-01-01T01:00,1,1\n2027-01-01T00:00,1,1\n", "8784 hours at most"},
		{head + "2025-01-01T00:00,1,1\n2025-01-01T01:00,1,1\n2025-01-01T00:00,1,2\n", "line 4: the time 2025-01-01 00:00 comes twice"},
		{"time,temperature_2m (°R),snowfall\n2025-01-01T00:00,1,1\n", "the unit is not one of"},
		{"{\n\"hourly\": {\"time\": [", "line 2"},
		{`{"error": true, "reason": "No data"}`, "No data"},
		{`{"daily": {}}`, `no "hourly" part`},
		{`{"hourly": {"time": ["2025-01-01T00:00"], "snowfall": [1, 2]}}`, "2 values for 1 times"},
	} {
		if _, err := ReadForecast(strings.NewReader(c.text), nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestADateThatReadsBothWaysIsReported(t *testing.T) {
	var warning string
	_, err := ReadForecast(strings.NewReader("time,temperature_2m,snowfall\n01/02/2025 10:00,-1,1\n01/02/2025 11:00,-1,1\n"), func(m string) { warning = m })
	if err != nil || !strings.Contains(warning, "1 February 2025") {
		t.Errorf("error %v, warning %q", err, warning)
	}
}

func TestCodesAndTemperatureTellSnowFromRain(t *testing.T) {
	f, err := ReadForecast(strings.NewReader(`time,temperature_2m,precipitation,weathercode
2025-01-01T00:00,3,4,73
2025-01-01T01:00,-2,4,66
2025-01-01T02:00,1,4,3
2025-01-01T03:00,1,0,45
2025-01-01T04:00,15,4,96
`), nil)
	if err != nil {
		t.Fatal(err)
	}
	for n, want := range [][3]float64{{4, 0, 0}, {0, 4, 0}, {2, 2, 0}, {0, 0, 0}, {0, 3, 1}} {
		if c := f.Rows[n]; [3]float64{c.Snow, c.Rain, c.Hail} != want || (c.Visibility > 0) != (n == 3) || (c.Lightning > 0) != (n == 4) {
			t.Errorf("hour %d is %+v, want snow, rain and hail of %v", n, c, want)
		}
	}
}

func FuzzReadForecast(f *testing.F) {
	for _, text := range spellings {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		forecast, err := ReadForecast(strings.NewReader(string(data)), nil)
		if err != nil {
			return
		}
		spell := Spell{Hours: forecast.Hours(), Seconds: 1, At: forecast.At}
		if err := spell.check(); err != nil || len(forecast.Rows) == 0 {
			t.Fatalf("%d rows: %v", len(forecast.Rows), err)
		}
		for n := range forecast.Rows {
			c := forecast.At((float64(n) + 0.5) * forecast.Step.Hours())
			if sum := c.Snow + c.Rain + c.Hail + c.Temperature + c.Wind + c.From + c.Gusts + c.Cloud + c.Night + c.Visibility; math.IsNaN(sum - sum) {
				t.Fatalf("row %d is not finite: %+v", n, c)
			}
			if min(c.Snow, c.Rain, c.Hail, c.Wind) < 0 {
				t.Fatalf("row %d is negative: %+v", n, c)
			}
		}
	})
}
