package teapot_test

import (
	"context"
	"fmt"
	"log"

	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/teapot"
)

func Example() {
	ctx, opener := context.Background(), subject.Opener{Definitions: []*subject.Definition{teapot.Definition}}
	s, err := opener.Open(ctx, "teapot", subject.Args{"height": "20cm"})
	if err != nil {
		log.Fatal(err)
	}
	content, err := s.Scene(ctx, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f m tall, closed: %v\n", content.Bounds().Size().Y(), content.Measure().Closed)
	// Output: 0.20 m tall, closed: true
}
