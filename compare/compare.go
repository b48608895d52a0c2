// Package compare shows subjects side by side, for any values of their parameters: as a labelled
// sheet of pictures, and as a table of triangles, error, evenness and time.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strconv"
	"time"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/subject"
)

// Row is what was measured for one case.
type Row struct {
	Case
	Triangles int     `json:"triangles"`
	Area      float64 `json:"area"`
	Volume    float64 `json:"volume"`

	// Error is the greatest distance in metres to the true shape, and Evenness the area of the largest
	// triangle over that of the smallest. They are nil where the subject does not report them.
	Error    *float64 `json:"greatest_error"`
	Evenness *float64 `json:"evenness"`

	Build float64 `json:"build_ms"` // to open the subject, once
	Draw  float64 `json:"draw_ms"`  // the median of a few frames

	Picture *image.RGBA `json:"-"`
}

const (
	defaultSize = "600x600"
	frames      = 5
	sameSize    = 0.03 // a share by which sizes can differ unseen
)

// Run builds, measures and draws each case. The options apply to all: their View wins over a case's
// own, and its size is that of each picture. Cases of one subject are drawn to one scale.
func Run(ctx context.Context, cases []Case, o yunzi.Options) ([]Row, error) {
	if len(cases) > MaxCases {
		return nil, errTooMany
	}
	rows, subjects := make([]Row, len(cases)), make([]subject.Subject, len(cases))
	bounds, boxes := make([]mesh.Box, len(cases)), map[string]mesh.Box{}
	for i, c := range cases {
		c.Params = merged(o.Params, c.Params)
		start := time.Now()
		s, err := o.Opener().Open(ctx, c.Subject, c.Params)
		if err != nil {
			return nil, err
		}
		_, moment := subject.Timing(s)
		built, err := s.Scene(ctx, moment)
		if err != nil {
			return nil, err
		}
		rows[i], subjects[i] = Row{Case: c, Build: time.Since(start).Seconds() * 1000}, s
		bounds[i] = built.Bounds()
		boxes[c.Subject] = cmp.Or(boxes[c.Subject], mesh.EmptyBox()).Union(bounds[i])
	}
	// A box frames a round thing loosely, so it is used only for a subject whose size varies.
	varies := map[string]bool{}
	for i, c := range cases {
		all := boxes[c.Subject].Size()
		varies[c.Subject] = varies[c.Subject] || all.Sub(bounds[i].Size()).Len() > sameSize*all.Len()
	}
	for i := range rows {
		row := &rows[i]
		s := subjects[i]
		if varies[row.Subject] {
			s = subject.Framed(s, boxes[row.Subject])
		}
		subjects[i] = nil // so that it is freed once it is drawn
		own := o
		own.View = merged(yunzi.Args{"size": defaultSize}, row.View, o.View)
		if err := row.measure(ctx, s, own, len(rows)); err != nil {
			return nil, fmt.Errorf("%s: %w", cmp.Or(row.Label, row.Subject), err)
		}
	}
	return rows, nil
}

func (r *Row) measure(ctx context.Context, s subject.Subject, o yunzi.Options, cases int) error {
	shot, err := yunzi.New(ctx, s, o)
	if err != nil {
		return err
	}
	defer shot.Close()
	if size, side := shot.View.Size, o.Limits.OrDefaults().Pixels; int64(cases)*int64(size.X)*int64(size.Y) > int64(side)*int64(side) {
		return fmt.Errorf("%d pictures of %d × %d do not fit the limit of %d pixels a side; give a smaller size", cases, size.X, size.Y, side)
	}
	info, err := shot.Info(ctx)
	if err != nil {
		return err
	}
	fact := func(key string) *float64 {
		if value, ok := info.More.Get(key).(float64); ok {
			return &value
		}
		return nil
	}
	r.Triangles, r.Area, r.Volume, r.Error, r.Evenness = info.Triangles, info.Area, info.Volume, fact("greatest_error"), fact("evenness")
	timings, picture, err := shot.Bench(ctx, frames)
	r.Draw, r.Picture = timings.Median, picture
	return err
}

// Table returns a heading and then a line for each row, as cells of text.
// It leaves out a column that no row has a value for.
func Table(rows []Row) [][]string {
	table := [][]string{{"", "triangles", "greatest error (m)", "evenness", "build (ms)", "draw (ms)"}}
	for _, r := range rows {
		table = append(table, []string{r.Label, strconv.Itoa(r.Triangles), figure(r.Error), figure(r.Evenness),
			fmt.Sprintf("%.2f", r.Build), fmt.Sprintf("%.2f", r.Draw)})
	}
	for column := len(table[0]) - 1; column > 0; column-- {
		if !slices.ContainsFunc(table[1:], func(line []string) bool { return line[column] != none }) {
			for i, line := range table {
				table[i] = slices.Delete(line, column, column+1)
			}
		}
	}
	return table
}

const none = "-"

func figure(x *float64) string {
	if x == nil {
		return none
	}
	return strconv.FormatFloat(*x, 'g', 4, 64)
}
