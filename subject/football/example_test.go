package football_test

import (
	"context"
	"fmt"
	"log"

	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/football"
)

func Example() {
	ctx, opener := context.Background(), subject.Opener{Definitions: []*subject.Definition{football.Definition}}
	s, err := opener.Open(ctx, "football", subject.Args{"inflate": "0", "radius": "1"})
	if err != nil {
		log.Fatal(err)
	}
	content, err := s.Scene(ctx, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f\n", content.Measure().Volume)
	// Output: 3.6334
}
