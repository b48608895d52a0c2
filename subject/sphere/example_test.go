package sphere_test

import (
	"context"
	"fmt"
	"log"

	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/sphere"
)

func Example() {
	ctx, opener := context.Background(), subject.Opener{Definitions: []*subject.Definition{sphere.Definition}}
	s, err := opener.Open(ctx, "sphere", subject.Args{"tolerance": "1mm"})
	if err != nil {
		log.Fatal(err)
	}
	content, err := s.Scene(ctx, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(content.Measure().Triangles)
	// Output: 2880
}
