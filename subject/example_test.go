package subject_test

import (
	"fmt"

	"github.com/yunzi3d/yunzi/subject"
)

func ExampleParse() {
	params := []subject.Param{
		{Name: "radius", Kind: subject.Length, Default: "1", Max: 100, AboveMin: true, Help: "size of the ball"},
		{Name: "level", Kind: subject.Integer, Default: "3", Max: 9, Help: "times that it is subdivided"},
	}
	v, _ := subject.Parse(params, subject.Args{"radius": "22mm"})
	fmt.Println(v.Float("radius"), v.Int("level"))

	_, err := subject.Parse(params, subject.Args{"level": "20"})
	fmt.Println(err)
	// Output:
	// 0.022 3
	// level=20: is out of range; it must be 0 to 9
}
