package compare_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/compare"
)

func Example() {
	options := yunzi.Options{View: yunzi.Args{"size": "64x64"}}
	cases, err := compare.Cross(options.Opener(), compare.Subjects("sphere"), compare.ParseAxis("level", "3,5"))
	if err != nil {
		log.Fatal(err)
	}
	rows, err := compare.Run(context.Background(), cases, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range rows {
		fmt.Printf("%s: %d triangles, error %.6f, evenness %.2f\n", row.Label, row.Triangles, *row.Error, *row.Evenness)
	}
	// Output:
	// level=3: 1280 triangles, error 0.004528, evenness 1.29
	// level=5: 20480 triangles, error 0.000285, evenness 1.30
}

func cross(line string) ([]compare.Case, []compare.Axis, error) {
	var subjects []string
	var axes []compare.Axis
	for field := range strings.FieldsSeq(line) {
		if key, value, ok := strings.Cut(field, "="); ok {
			axes = append(axes, compare.ParseAxis(key, value))
		} else {
			subjects = append(subjects, field)
		}
	}
	cases, err := compare.Cross(new(yunzi.Options).Opener(), compare.Subjects(subjects...), axes...)
	return cases, axes, err
}

func TestCrossTellsListsFromSingleValues(t *testing.T) {
	cases, axes, err := cross("stone mode=fill,zebra light=30,40 c=1mm@0,2mm@1 blend=0,0.5,1")
	if err != nil {
		t.Fatal(err)
	}
	want := "{mode=zebra blend=0.5 stone map[blend:0.5 c:1mm@0,2mm@1] map[light:30,40 mode:zebra]}"
	if len(cases) != 6 || fmt.Sprint(cases[4]) != want || compare.Columns(len(cases), axes...) != 3 {
		t.Errorf("got %v", cases)
	}
	for line, want := range map[string]string{
		"stone blend=1":                         "nothing to compare",
		"stnoe blend=0,1":                       `did you mean "stone"`,
		"stone a=1,2,3,4,5 b=1,2,3,4,5 c=1,2,3": "at most 64",
	} {
		if _, _, err := cross(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func run(t *testing.T, line string, o yunzi.Options) []compare.Row {
	t.Helper()
	cases, _, err := cross(line)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := compare.Run(t.Context(), cases, o)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestSheetShowsOneSubjectToOneScale(t *testing.T) {
	o := yunzi.Options{View: yunzi.Args{"size": "120x120", "ortho": "true", "ground": "false", "background": "transparent"}}
	rows := run(t, "sphere frequency=12 radius=1,2", o)
	sheet, err := compare.Sheet(rows, 2, o)
	if err != nil {
		t.Fatal(err)
	}
	var covered, ink [2]float64
	for y := 2; y < sheet.Rect.Dy(); y++ {
		for x := 2; x < sheet.Rect.Dx()-2; x++ {
			c, cell := sheet.RGBAAt(x, y), (x-2)/122
			if image.Pt((x-2)%122, y-2).In(image.Rect(0, 0, 120, 120)) {
				covered[cell] += float64(c.A)
			} else if c.R < 128 {
				ink[cell]++
			}
		}
	}
	if ok := math.Abs(covered[1]/covered[0]-4) < 0.05; !ok || min(ink[0], ink[1]) < 30 {
		t.Errorf("the spheres cover %v, and their labels %v", covered, ink)
	}
}

func TestTableLeavesOutWhatNoSubjectReports(t *testing.T) {
	o := yunzi.Options{View: yunzi.Args{"size": "16x16"}}
	if head := compare.Table(run(t, "teapot segments=12,24", o))[0]; !slices.Equal(head, []string{"", "triangles", "evenness", "build (ms)", "draw (ms)"}) {
		t.Errorf("got %q", head)
	}
	if table := compare.Table(run(t, "teapot stone segments=12", o)); table[1][2] != "-" || table[2][2] == "-" {
		t.Errorf("got %q", table)
	}
}
