package stone_test

import (
	"context"
	"fmt"
	"log"

	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/stone"
)

func Example() {
	ctx, opener := context.Background(), subject.Opener{Definitions: []*subject.Definition{stone.Definition}}
	s, err := opener.Open(ctx, "stone", subject.Args{"profile": "double", "colour": "white", "size": "36"})
	if err != nil {
		log.Fatal(err)
	}
	content, err := s.Scene(ctx, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s, %.1f mm thick\n", content.Nodes[0].Material.Name, 1000*content.Bounds().Size().Y())
	// Output: clamshell, 10.1 mm thick
}
