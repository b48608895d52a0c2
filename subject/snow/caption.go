package snow

import (
	"context"
	"fmt"
	"math"
	"strings"
)

// caption keeps the last one that was written, so that most frames write none.
type caption struct {
	hour float64
	text string
}

// Caption gives a forecast's date and time, its weather and the mean depth. They move on each quarter of an hour.
func (s *outdoors) Caption(t float64) string {
	from := s.source
	if from.forecast == nil {
		return ""
	}
	hour := from.hours
	if t < from.seconds {
		hour = math.Floor(4*from.hours*max(t, 0)/from.seconds+1e-9) / 4
	}
	if hour == s.caption.hour && s.caption.text != "" {
		return s.caption.text
	}
	if from.hours > 0 {
		t = hour / from.hours * from.seconds
	}
	b, _ := s.Balance(context.Background(), t) // it fails only when it is cancelled
	c := s.Conditions(t)
	temperature := strings.Replace(fmt.Sprint(int(math.Round(c.Temperature))), "-", "−", 1)
	s.caption = caption{hour, fmt.Sprintf("%s\t%s °C · wind %.0f m/s · snow %.1f cm",
		from.forecast.Time(hour).Format("Mon 2 Jan 2006, 15:04"), temperature, c.Wind, 100*b.MeanDepth)}
	return s.caption.text
}
