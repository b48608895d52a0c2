package goban

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

// In this ko Black takes at move 1, White retakes at 4, Black at 7, and Black fills at 9.
const koFight = "(;SZ[9]PB[Jun]BR[2k]PW[Mei]RE[B+R]AB[ba][ab][bc]AW[ca][db][cc][bb]" +
	";B[cb];W[gg];B[gh];W[bb];B[ee]C[A threat.];W[ef];B[cb];W[];B[bb])"

func parseArgs(text string) subject.Args {
	args := subject.Args{}
	for arg := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(arg, "=")
		args[name] = value
	}
	return args
}

// openRecord opens the built-in game if record is empty.
func openRecord(t testing.TB, record string, args subject.Args) (*Game, error) {
	opener := subject.Opener{Definitions: []*subject.Definition{Definition}, Files: fstest.MapFS{"game.sgf": {Data: []byte(record)}}}
	name := "game.sgf"
	if record == "" {
		name = "goban"
	}
	s, err := opener.Open(t.Context(), name, args)
	if err != nil {
		return nil, err
	}
	g, _ := subject.As[*Game](s)
	return g, nil
}

func mustOpen(t testing.TB, record, args string) *Game {
	t.Helper()
	g, err := openRecord(t, record, parseArgs(args))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func sceneAt(t testing.TB, g *Game, time float64) *scene.Scene {
	t.Helper()
	s, err := g.Scene(t.Context(), time)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// seen reads the position back from the stones of the scene.
func seen(t testing.TB, g *Game, time float64) string {
	sceneAt(t, g, time)
	rows := []byte(strings.Repeat(strings.Repeat(".", g.story.width)+"\n", g.story.height))
	for _, c := range players {
		for _, stone := range g.table.stones[c].Instances {
			p, ok := g.PointAt(stone.Transform.Col(3).Vec3())
			if !ok {
				t.Fatalf("a stone is off the board, at %v", stone.Transform.Col(3))
			}
			rows[p.Y*(g.story.width+1)+p.X] = ".XO"[c]
		}
	}
	return string(rows)
}

func TestPublicRecordsShowTheirStones(t *testing.T) {
	table, err := os.ReadFile(testenv.Data(t, "games/expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimRight(string(table), "\n"), "\n")[1:] {
		row := strings.Split(line, "\t")
		record, err := os.ReadFile(testenv.Data(t, "games/"+row[0]))
		if err != nil {
			t.Fatal(err)
		}
		g := mustOpen(t, string(record), "")
		facts, _ := g.Facts(t.Context(), g.Moment())
		for i, fact := range facts.Get("game").(subject.Facts)[:8] {
			if got := fmt.Sprint(fact.Value); got != row[1+i] {
				t.Errorf("%s: %s is %s, want %s", row[0], fact.Key, got, row[1+i])
			}
		}
		board := seen(t, g, g.Moment())
		inBowl := len(g.table.turnery.bowl.heap)
		got := fmt.Sprint(strings.Count(board, "X"), strings.Count(board, "O"),
			len(g.table.loose[kifu.White].Instances)-inBowl, len(g.table.loose[kifu.Black].Instances)-inBowl)
		if want := strings.Join(row[4:8], " "); got != want {
			t.Errorf("%s: the scene has stones and prisoners %s, want %s", row[0], got, want)
		}
	}
}

func TestFilmPassesThroughEveryPosition(t *testing.T) {
	film := mustOpen(t, koFight, "")
	for _, move := range []int{9, 0, 4, 3, 1, 7, 8} { // in any order
		still := mustOpen(t, koFight, fmt.Sprint("move=", move))
		want := seen(t, still, still.Moment())
		if got := seen(t, film, film.story.steps[move].start+0.59+liftingTime*float64(len(still.story.position.board.Removed()))); got != want {
			t.Errorf("move %d: the film shows\n%swant\n%s", move, got, want)
		}
		if board := still.story.position.board.String(); board != want {
			t.Errorf("move %d: the picture shows\n%swant\n%s", move, want, board)
		}
	}
}

func TestTiming(t *testing.T) {
	g := mustOpen(t, koFight, "from=2 move=5 pace=1 hold=2")
	if want := 5 + liftingTime + 2; math.Abs(g.Duration()-want) > 1e-9 { // the opening position, four moves, one capture
		t.Errorf("the film lasts %v s, want %v", g.Duration(), want)
	}
	if move := g.Place(0).Move; move != 1 {
		t.Errorf("the film starts after move %d", move)
	}
	snapshot := func(time float64) (all []scene.Instance) {
		sceneAt(t, g, time).Walk(func(n *scene.Node, _ mgl32.Mat4) bool { all = append(all, n.Instances...); return true })
		return all
	}
	if !slices.Equal(snapshot(g.Duration()-2), snapshot(g.Duration())) {
		t.Error("something moves during the hold")
	}
	if slices.Equal(snapshot(1.02), snapshot(1.1)) {
		t.Error("a stone is not seen being placed")
	}
	g.Stretch(3)
	if g.Duration() != 3 || g.Place(0.1).Move != 1 || g.Place(2).Move != 5 {
		t.Errorf("stretched to %v s, the film is at move %d after 2 s", g.Duration(), g.Place(2).Move)
	}
}

func TestStonesNeverOverlap(t *testing.T) {
	for _, set := range []string{"yunzi", "shell", "glass"} {
		for _, record := range []string{"(;SZ[52:4]AB[aa:Zb]AW[ac:Zd])", "(;AB[aa:ss]AW[cc:fp][ja:js]AE[kk:ms])"} {
			g := mustOpen(t, record, "set="+set)
			sceneAt(t, g, 0)
			l, diameter := &g.table.layout, g.table.set.diameter
			var off float32
			for i, a := range g.table.standing {
				if a.colour == kifu.Empty {
					continue
				}
				if p, _ := l.pointAt(g.table.places[i]); p != g.story.point(i) {
					t.Fatalf("%s: the stone of %v is nearer to %v", set, g.story.point(i), p)
				}
				off = max(off, g.table.places[i].Sub(l.place(g.story.point(i))).Len())
				for j, b := range g.table.standing[:i] {
					if gap := g.table.places[i].Sub(g.table.places[j]).Len() - (diameter[a.colour]+diameter[b.colour])/2; b.colour != kifu.Empty && gap < 0 {
						t.Fatalf("%s: stones %d and %d overlap by %v mm", set, i, j, -gap/mm)
					}
				}
			}
			if off < 0.5*mm {
				t.Errorf("%s: no stone is more than %v mm off its point", set, off/mm)
			}
		}
	}
}

func TestHeapedStonesDoNotOverlap(t *testing.T) {
	for _, name := range []string{"yunzi", "shell", "glass"} {
		set := setNamed(name)
		stone := set.stone()
		inside, corners := surface(&stone), stoneMesh(stone, 24).Positions
		for _, heap := range [][]pose{turneryFor(set, 1).bowl.heap, turneryFor(set, 1).lid.heap, turneryFor(set, bowlSize(9)).lid.heap} {
			var deepest float32
			for i, a := range heap {
				for j, b := range heap {
					if i == j || a.at.Sub(b.at).Len() > 30*mm {
						continue
					}
					for _, p := range corners {
						q := b.tilt.Conjugate().Rotate(a.tilt.Rotate(p).Add(a.at).Sub(b.at))
						r := mgl32.Vec2{q[0], q[2]}.Len()
						under, top := inside(r)
						deepest = max(deepest, min(q[1]-under, top-q[1], float32(stone.Width()/2)-r))
					}
				}
			}
			if deepest > 0 {
				t.Errorf("%s: one stone reaches %v mm into another", name, deepest/mm)
			}
		}
	}
}

func TestNumbersAndNotes(t *testing.T) {
	for args, want := range map[string][2]string{
		"numbers=1-7":                                    {"C8:1 G3:2 G2:3 B8:4 E5:5 E4:6", "7 at 1"},
		"numbers=4-":                                     {"B8:9 E5:5 E4:6 C8:7", "4 at 9;  8 pass"},
		"numbers=4-9 captured=keep":                      {"B8:4 E5:5 E4:6", "9 at 4;  7 at C8;  8 pass"},
		"numbers=1-6 crop=A7:D9":                         {"C8:1 B8:4", "2, 3, 5, 6 elsewhere"},
		"numbers=1-6 crop=E1:J6":                         {"G3:2 G2:3 E5:5 E4:6", "1, 4 elsewhere"},
		"numbers=1-6 crop=E5:F6":                         {"E5:5", "1–4, 6 elsewhere"},
		"numbers=4-5 move=last":                          {"E5:5", "4 at B8"},
		"numbers=variation move=3 try=A1,B1 labels=J9:x": {"A1:4 B1:5 J9:x", ""},
	} {
		g := mustOpen(t, koFight, args)
		p, _ := g.story.at(g.Moment())
		var labels []string
		for _, m := range g.notation.marks(p) {
			if m.Shape == kifu.Label {
				labels = append(labels, p.board.Name(m.Point)+":"+m.Text)
			}
		}
		_, notes, _ := strings.Cut(g.Caption(g.Moment()), "\n")
		if got := [2]string{strings.Join(labels, " "), notes}; got != want {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
}

func TestMarksLieOnTheirStones(t *testing.T) {
	g := mustOpen(t, "(;SZ[9]AB[aa:ea]TR[aa]SQ[ba]CR[ca]MA[da]LB[ea:188][fa:x]TW[ga])", "")
	stone := g.table.set.stone()
	marks := 0
	sceneAt(t, g, 0)
	for _, n := range g.table.markup.Children {
		marks += len(n.Instances)
		p, _ := g.PointAt(n.Instances[0].Transform.Col(3).Vec3())
		for i := range n.Mesh.Triangles() {
			a, b, c := n.Mesh.Corners(i)
			middle := a.Add(b).Add(c).Mul(1.0 / 3)
			_, top := surface(&stone)(mgl32.Vec2{middle[0], middle[2]}.Len())
			if p.X > 4 {
				top = 0
			}
			if above := middle[1] - top; above < 0 || above > 0.2*mm || b.Sub(a).Cross(c.Sub(a))[1] < -1e-10 {
				t.Fatalf("the mark at %v is %v mm above its surface, or faces down", p, above/mm)
			}
		}
	}
	if marks != 7 {
		t.Errorf("%d marks are drawn", marks)
	}
}

func TestCaption(t *testing.T) {
	for _, c := range [][3]string{
		{koFight, "move=5 comments=true", "⚫ Jun 2k     ⚪ Mei\tMove 5  ·  Black wins by resignation\nA threat."},
		{koFight, "move=1 try=pass", "⚫ Jun 2k     ⚪ Mei\tMove 2, pass  ·  variation"},
		{"(;AB[aa];W[bb])", "move=0", "⚪ White to play"},
	} {
		if g := mustOpen(t, c[0], c[1]); g.Caption(g.Moment()) != c[2] {
			t.Errorf("%s: got %q, want %q", c[1], g.Caption(g.Moment()), c[2])
		}
	}
	g := mustOpen(t, "(;;B[aa]C["+strings.Repeat("word ", 200)+"end])", "comments=true hold=0")
	if first, last := g.Caption(1), g.Caption(g.Duration()-0.01); strings.Contains(first, "end") || !strings.HasSuffix(last, "end") {
		t.Errorf("a long comment does not run from %q to its end, but to %q", first, last)
	}
}

func TestCrop(t *testing.T) {
	for args, want := range map[string]image.Rectangle{
		"": image.Rect(0, 0, 5, 4), "crop=none": image.Rect(0, 0, 19, 19), "crop=auto": image.Rect(0, 11, 7, 19),
		"crop=top-right": image.Rect(9, 0, 19, 10), "crop=k8:a1": image.Rect(0, 11, 10, 19),
	} {
		if got := mustOpen(t, "(;VW[aa:ed]AB[cm][fq];W[bq])", args).table.layout.shown; got != want {
			t.Errorf("%q shows %v, want %v", args, got, want)
		}
	}
}

func TestBlockIsClosed(t *testing.T) {
	m := mesh.Measure(blockMesh(mesh.Box{Max: mgl32.Vec3{0.4, 0.05, 0.5}}))
	if !m.Closed || !m.Oriented || math.Abs(m.Volume/0.01-1) > 1e-3 {
		t.Errorf("got %+v", m)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for args, want := range map[string]string{
		"move=10":            "has 9 moves",
		"numbers=10-20":      "has 9 moves",
		"numbers=9-2":        "rising range",
		"game=2":             "has 1 game",
		"variation=3:2":      "no further variations",
		"node=10":            "nodes 0 to 9",
		"from=6 move=5":      "ends at move 5",
		"move=1 try=B8":      "white cannot play B8: the ko",
		"try=K1":             "from A1 to J9",
		"crop=corner":        "top-left",
		"triangles=Z1":       "not a point",
		"board=9":            "its own size",
		"encoding=morse":     "not a known encoding",
		"texture=absent.png": "absent.png",
	} {
		if _, err := openRecord(t, koFight, parseArgs(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

func follow(t *testing.T, record string, to subject.Args) *Game {
	t.Helper()
	args := maps.Clone(to)
	maps.DeleteFunc(args, func(_, value string) bool { return value == "" })
	g, err := openRecord(t, record, args)
	if err != nil {
		t.Fatalf("%v: %v", to, err)
	}
	return g
}

func TestPlacesReachEveryNode(t *testing.T) {
	const record = "(;SZ[5]C[a](;C[b](;B[aa]C[c])(;C[d](;B[bb]C[e];AW[cc]C[f])(;B[dd]C[g])))(;B[ee]C[h](;W[aa]C[i])(;W[]C[j])))"
	var visited string
	var visit func(args subject.Args, parent string)
	visit = func(args subject.Args, parent string) {
		g := follow(t, record, args)
		place := g.Place(g.Moment())
		visited += place.Comment
		if place.Previous != nil {
			back := follow(t, record, place.Previous)
			forth := follow(t, record, back.Place(back.Moment()).Next)
			if got := back.Place(back.Moment()).Comment + forth.Place(forth.Moment()).Comment; got != parent+place.Comment {
				t.Errorf("back from %s and forth again passes %s", place.Comment, got)
			}
		}
		for _, b := range place.Branches {
			visit(b.Args, place.Comment)
		}
	}
	visit(subject.Args{"node": "0"}, "")
	if visited != "abcdefghij" {
		t.Errorf("visited %s", visited)
	}
}

func TestTriedMovesAreSaved(t *testing.T) {
	const record = "(;SZ[5]XY[kept];B[aa];W[bb];B[cc])"
	g := mustOpen(t, record, "move=1")
	if _, err := g.Try(g.Moment(), kifu.Point{}); !errors.Is(err, kifu.ErrOccupied) {
		t.Errorf("got %v", err)
	}
	for _, p := range []kifu.Point{{X: 1, Y: 1}, {X: 4, Y: 4}} { // the first is the record's own move
		args, err := g.Try(g.Moment(), p)
		if err != nil {
			t.Fatal(err)
		}
		g = follow(t, record, args)
	}
	g = follow(t, record, g.Pass(g.Moment()))
	var saved strings.Builder
	if err := g.WriteSGF(&saved); err != nil {
		t.Fatal(err)
	}
	got, err := kifu.Read(strings.NewReader(saved.String()), kifu.Options{})
	want, _ := kifu.Read(strings.NewReader("(;SZ[5]XY[kept];B[aa];W[bb](;B[cc])(;B[ee];W[]))"), kifu.Options{})
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("saved %s", saved.String())
	}
	if back := g.Place(g.Moment()).Previous; back["try"] != "w:B4,b:E1" || back["move"] != "1" {
		t.Errorf("a step back leads to %v", back)
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(koFight, "numbers=all captured=keep comments=true crop=auto")
	f.Add("(;B[aa]SZ[9]LB[aa:][bb:x]AR[aa:aa][aa:bb]VW[aa:cc](;W[ab];AE[aa])(;;W[]))", "variation=2 try=pass,C3 numbers=variation view=top")
	f.Fuzz(func(t *testing.T, record, args string) {
		g, err := openRecord(t, record, parseArgs(args))
		if err != nil {
			return
		}
		g.Hints()
		for _, share := range []float64{1, 0, 0.31, 0.77} {
			time := share * g.Duration()
			g.Caption(time)
			g.Place(time)
			sceneAt(t, g, time).Walk(func(n *scene.Node, _ mgl32.Mat4) bool {
				if n.Mesh != nil && (n.Mesh.Validate() != nil || math.IsNaN(float64(n.Mesh.Bounds().Size().Len()))) {
					t.Errorf("%s is not a sound mesh", n.Name)
				}
				return true
			})
		}
	})
}

func BenchmarkOpen(b *testing.B) {
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			boardTextures.made, turneries.made, stoneMeshes.made = nil, nil, nil
			mustOpen(b, "", "board=19")
		}
	})
	b.Run("again", func(b *testing.B) {
		mustOpen(b, "", "")
		for b.Loop() {
			g := mustOpen(b, "", "")
			sceneAt(b, g, g.Moment())
		}
	})
}
