package weather_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/yunzi3d/yunzi/weather"
)

// Three hours of snow on open ground, shown as a film of ten seconds.
func Example() {
	ctx := context.Background()
	spell := weather.Steady(weather.Conditions{Snow: 2, Temperature: -5}, 3, 10)
	world, err := weather.New(ctx, nil, spell, weather.Options{Area: 2})
	if err != nil {
		log.Fatal(err)
	}
	for _, seconds := range []float64{5, 10} {
		b, err := world.Balance(ctx, seconds) // world.Scene gives the same moment to draw
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.0f kg, %.1f cm deep\n", b.Lying, 100*b.MeanDepth)
	}
	// Output:
	// 12 kg, 3.9 cm deep
	// 24 kg, 7.7 cm deep
}

func ExampleReadForecast() {
	forecast, err := weather.ReadForecast(strings.NewReader(`time,temperature_2m (°F),precipitation (inch)
2025-02-03T22:00,41,0.1
2025-02-03T23:00,23,0.2
`), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range forecast.Rows {
		fmt.Printf("%.0f °C: %.2f mm of rain, %.2f of snow\n", c.Temperature, c.Rain, c.Snow)
	}
	// Output:
	// 5 °C: 2.54 mm of rain, 0.00 of snow
	// -5 °C: 0.00 mm of rain, 5.08 of snow
}
