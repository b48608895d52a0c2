package impostors_test

import (
	"context"
	"fmt"
	"log"

	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/impostors"
)

func Example() {
	ctx, opener := context.Background(), subject.Opener{Definitions: []*subject.Definition{impostors.Definition}}
	s, err := opener.Open(ctx, "impostors", subject.Args{"count": "100000"})
	if err != nil {
		log.Fatal(err)
	}
	content, err := s.Scene(ctx, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(content.Nodes[0].Spheres.Centres))
	// Output: 100000
}
