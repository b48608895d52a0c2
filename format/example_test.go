package format_test

import (
	"errors"
	"fmt"
	"testing/fstest"

	"github.com/yunzi3d/yunzi/format"
)

func ExampleOptions_Find() {
	o := format.Options{Files: fstest.MapFS{"house/maps/Brick.png": {}}, Dir: "house"}
	fmt.Println(o.Find(`.\MAPS\brick.png`))
	fmt.Println(o.Find(`C:\Users\me\maps\Brick.png`))
	_, err := o.Find("../../secret.png")
	fmt.Println(errors.Is(err, format.ErrOutside))
	// Output:
	// house/maps/Brick.png <nil>
	// house/maps/Brick.png <nil>
	// true
}
