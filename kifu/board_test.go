package kifu

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

func TestReplayFollowsTheRecord(t *testing.T) {
	for _, c := range []struct {
		name, record, board string
		byBlack, byWhite    int
	}{
		{"two groups at once", "SZ[3:2]AW[aa][ca]AB[ab][cb];B[ba]", ".X. X.X", 2, 0},
		{"suicide", "SZ[3:2]AW[ab][bb][ca];B[aa];B[ba]", "..O OO.", 0, 2},
		{"a broken ko", "SZ[4:2]AB[aa][bb]AW[cb][da];W[ba];B[ca];W[ba]", "XO.O .XO.", 1, 1},
		{"passes", "SZ[2:1];B[];W[ ];B[tt];W[ a\na]", "O.", 0, 0},
		{"setup takes nothing", "AB[ba:aa]AW[ca]SZ[3:1];AE[aa]", ".XO", 0, 0},
		{"a move in the root", "B[aa]SZ[3:1]AW[ca]", "X.O", 0, 0},
	} {
		b := mustReplay(t, mustRead(t, "(;"+c.record+")")[0])
		if got := strings.Join(strings.Fields(b.String()), " "); got != c.board || b.CapturedBy(Black) != c.byBlack || b.CapturedBy(White) != c.byWhite {
			t.Errorf("%s: got %q with %v", c.name, got, b.prisoners)
		}
	}
	b := mustReplay(t, mustRead(t, "(;SZ[52];B[tt];W[ZZ])")[0])
	if b.At(Point{19, 19}) != Black || b.At(Point{51, 51}) != White {
		t.Error("on a large board, tt and ZZ are points")
	}
}

func TestCheck(t *testing.T) {
	b := mustReplay(t, mustRead(t, "(;SZ[5:3]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb])")[0])
	for p, want := range map[Point]error{{1, 1}: ErrKo, {1, 0}: ErrOccupied, {0, 0}: ErrSuicide, {5, 0}: ErrOffBoard, {4, 1}: nil} {
		if err := b.Check(Move{Colour: White, Point: p}); !errors.Is(err, want) {
			t.Errorf("%v: got %v, want %v", p, err, want)
		}
	}
}

func TestPointNames(t *testing.T) {
	b := NewBoard(52, 19)
	for name, p := range map[string]Point{"A19": {0, 0}, "J1": {8, 18}, "Q16": {15, 3}, "AA1": {25, 18}, "BB2": {51, 17}} {
		if got, err := b.ParsePoint(strings.ToLower(name)); got != p || err != nil || b.Name(p) != name {
			t.Errorf("%s: got %v, %v, and %s", name, got, err, b.Name(p))
		}
	}
	for _, name := range []string{"", "I5", "A0", "A20", "16"} {
		if _, err := b.ParsePoint(name); err == nil {
			t.Errorf("%q was taken for a point", name)
		}
	}
}

func TestStarPoints(t *testing.T) {
	for size, want := range map[int]string{9: "[cc gc cg gg ee]", 13: "[dd jd dj jj gg]", 19: "[dd pd dp pp jd jp dj pj jj]", 2: "[]"} {
		if got := fmt.Sprint(StarPoints(size, size)); got != want {
			t.Errorf("%d: got %s, want %s", size, got, want)
		}
	}
}

func TestMarks(t *testing.T) {
	root := mustRead(t, `(;TR[aa:ba][aa][zz]LB[cc:a\:b]L[dd][ee]AR[aa:bb]TW[])`)[0].Root
	marks, err := NewBoard(9, 9).Marks(root)
	want := []Mark{
		{Shape: Triangle}, {Shape: Triangle, Point: Point{1, 0}}, {Shape: Label, Point: Point{2, 2}, Text: "a:b"},
		{Shape: Label, Point: Point{3, 3}, Text: "a"}, {Shape: Label, Point: Point{4, 4}, Text: "b"}, {Shape: Arrow, To: Point{1, 1}},
	}
	if !slices.Equal(marks, want) || err == nil || !strings.Contains(err.Error(), "TR[zz] is off") {
		t.Errorf("got %v, %v", marks, err)
	}
}

func TestLineChoosesVariations(t *testing.T) {
	g := mustRead(t, "(;(;B[aa];W[bb](;B[cc]C[main])(;B[dd]C[late]))(;B[ee]C[early]))")[0]
	for want, choices := range map[string][]Choice{
		"main": nil, "early": {{Branch: 2}}, "late": {{3, 2}},
		"move 2 has no variations; the moves that do are 1, 3": {{2, 2}},
		"move 3 has variations 1 to 2, and no 3":               {{3, 3}},
	} {
		line, err := g.Line(choices...)
		got := fmt.Sprint(err)
		if err == nil {
			got = line[len(line)-1].Comment()
		}
		if got != want {
			t.Errorf("%v: got %q, want %q", choices, got, want)
		}
	}
}

// randomGame plays legal moves at random, with a few passes.
func randomGame(random *rand.Rand, size, moves int) *Game {
	g := &Game{newRoot("SZ", fmt.Sprint(size))}
	for b, node := NewBoard(size, size), g.Root; b.Moves() < moves; {
		m := Move{b.Turn(), Point{random.IntN(size), random.IntN(size)}, random.IntN(200) == 0}
		if b.Check(m) == nil {
			b.Play(m)
			node = node.AddMove(m)
		}
	}
	return g
}

// agreeWithGNUGo compares the stones, the prisoners, and which points are legal for the next move.
func agreeWithGNUGo(t *testing.T, games []*Game) {
	t.Helper()
	program, folder := testenv.Tool(t, "gnugo"), t.TempDir()
	var commands strings.Builder
	for i, g := range games {
		name := fmt.Sprintf("%d.sgf", i)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(written(t, g)), 0o600); err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&commands, "loadsgf %s\nlist_stones black\nlist_stones white\ncaptures black\ncaptures white\nall_legal %s\n", name, mustReplay(t, g).Turn())
	}
	run := exec.CommandContext(t.Context(), program, "--mode", "gtp")
	run.Dir, run.Stdin = folder, strings.NewReader(commands.String())
	output, err := run.Output()
	answers := strings.Split(strings.TrimSpace(string(output)), "\n\n")
	if err != nil || len(answers) != 6*len(games) {
		t.Fatalf("GNU Go gave %d answers for %d games: %v", len(answers), len(games), err)
	}
	for i, g := range games {
		b := mustReplay(t, g)
		ours := [5][]string{2: {fmt.Sprint(b.CapturedBy(Black))}, 3: {fmt.Sprint(b.CapturedBy(White))}}
		for cell := range b.width * b.height {
			p := Point{cell % b.width, cell / b.width}
			if c := b.At(p); c != Empty {
				ours[c-Black] = append(ours[c-Black], b.Name(p))
			} else if b.Check(Move{Colour: b.Turn(), Point: p}) == nil {
				ours[4] = append(ours[4], b.Name(p))
			}
		}
		for k, what := range []string{"black stones", "white stones", "captured by Black", "captured by White", "legal moves"} {
			theirs := strings.Fields(answers[6*i+1+k])[1:]
			slices.Sort(theirs)
			if slices.Sort(ours[k]); !slices.Equal(ours[k], theirs) {
				t.Errorf("game %d, %s: we have %v, GNU Go %v", i, what, ours[k], theirs)
			}
		}
	}
}

func TestRandomGamesAgreeWithGNUGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	games := make([]*Game, 300)
	for i := range games {
		size := []int{5, 7, 9, 13, 19}[i%5]
		games[i] = randomGame(random, size, 1+random.IntN(min(450, 3*size*size)))
	}
	agreeWithGNUGo(t, games)
}

func TestPublicRecordsAgreeWithGNUGo(t *testing.T) {
	var games []*Game
	for _, row := range publicRecords(t) {
		if row[1] == row[2] { // GNU Go has only square boards
			games = append(games, mustRead(t, row[9])[0])
		}
	}
	agreeWithGNUGo(t, games)
}
