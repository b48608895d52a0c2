package snow_test

import (
	"context"
	"fmt"
	"log"

	"github.com/yunzi3d/yunzi"
)

// The snow on a football, as a closed mesh. Shot.Save would write its picture or film.
func Example() {
	ctx := context.Background()
	shot, err := yunzi.Open(ctx, "snow", yunzi.Options{Params: yunzi.Args{"on": "football", "hours": "2", "only": "snow", "cells": "40"}})
	if err != nil {
		log.Fatal(err)
	}
	defer shot.Close()
	info, err := shot.Info(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("closed:", info.Closed)
	// Output: closed: true
}
