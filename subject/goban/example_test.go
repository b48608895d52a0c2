package goban_test

import (
	"context"
	"fmt"
	"log"

	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/goban"
)

func Example() {
	opener := subject.Opener{Definitions: []*subject.Definition{goban.Definition}}
	s, err := opener.Open(context.Background(), "goban", subject.Args{"board": "9", "try": "E5,C3"})
	if err != nil {
		log.Fatal(err)
	}
	game, _ := subject.As[*goban.Game](s)
	place := game.Place(game.Moment())
	fmt.Println("after", place.Played, "it is the turn of", place.Turn)
	// Output: after C3 it is the turn of black
}
