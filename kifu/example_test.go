package kifu_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/yunzi3d/yunzi/kifu"
)

func Example() {
	games, err := kifu.Read(strings.NewReader("(;SZ[4]PB[Jun]RE[B+R];B[ba];W[aa];B[ab];W[cc])"), kifu.Options{})
	if err != nil {
		log.Fatal(err)
	}
	game := games[0]
	line, err := game.Line()
	if err != nil {
		log.Fatal(err)
	}
	board, err := game.Replay(line)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(board)
	fmt.Println(game.Info().Black.Name, "took", board.CapturedBy(kifu.Black))
	fmt.Println(game.Info().Outcome())
	// Output:
	// .X..
	// X...
	// ..O.
	// ....
	// Jun took 1
	// Black wins by resignation
}
