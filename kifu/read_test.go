package kifu

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

const (
	sampleGIB = `\HS
\[GAMEWHITENAME=Mei (2D)\]
\[GAMEBLACKNAME=Jun (B) (1K)\]
\[GAMEDATE=2021- 3- 7-10-00-00\]
\[GAMEINFOMAIN=GBKIND:0,GRLT:1,ZIPSU:35,GONGJE:5,TCNT:3\]
\HE
\GS
2 1 0
4 0 &4
INI 0 1 3 &4
STO 0 2 2 15 15
SKI 0 3
STO 0 4 2 2 5
\GE
`
	sampleNGF = "Friendly\n9\nMei   3DP\nJun   2K*\nexample.org\n0\n0\n6\n20210307 [10:00]\n5\nBlack wins by 2.5\n3\nPMABBDEED\nPMACWAAAA\nPMADBJBBJ\n"
	sampleSGF = "(;SZ[9]PB[Zoë]C[one\ntwo \\] \\\\ soft\\\nbreak]XY[a\\:b:c][]\n;B[aa]\n(;W[bb]LB[cc:x])\n(;W[]))\n"
)

func mustRead(t testing.TB, text string) []*Game {
	t.Helper()
	games, err := Read(strings.NewReader(text), Options{})
	if err != nil {
		t.Fatalf("%.60q: %v", text, err)
	}
	return games
}

func finalBoard(g *Game) (*Board, error) {
	line, err := g.Line()
	if err != nil {
		return nil, err
	}
	return g.Replay(line)
}

func mustReplay(t testing.TB, g *Game) *Board {
	t.Helper()
	b, err := finalBoard(g)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func written(t testing.TB, games ...*Game) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, games...); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// publicRecords returns the rows of expected.tsv, each with its file's contents as a last field.
func publicRecords(t testing.TB) (rows [][]string) {
	t.Helper()
	read := func(name string) string {
		data, err := os.ReadFile(testenv.Data(t, "games/"+name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	for _, line := range strings.Split(strings.TrimRight(read("expected.tsv"), "\n"), "\n")[1:] {
		row := strings.Split(line, "\t")
		rows = append(rows, append(row, read(row[0])))
	}
	if len(rows) == 0 {
		t.Fatal("expected.tsv has no rows")
	}
	return rows
}

func TestPublicRecords(t *testing.T) {
	for _, row := range publicRecords(t) {
		t.Run(row[0], func(t *testing.T) {
			games, err := Read(strings.NewReader(row[9]), Options{Warn: func(message string) { t.Error(message) }})
			if err != nil {
				t.Fatal(err)
			}
			b := mustReplay(t, games[0])
			got := fmt.Sprintln(b.width, b.height, b.Moves(), b.Stones(Black), b.Stones(White), b.CapturedBy(Black), b.CapturedBy(White), games[0].Info().Black.Name)
			if want := strings.Join(row[1:9], " ") + "\n"; got != want {
				t.Errorf("got %swant %s", got, want)
			}
			if !reflect.DeepEqual(mustRead(t, written(t, games...)), games) {
				t.Error("reading what was written gives another tree")
			}
		})
	}
}

func TestHabitsOfRealRecords(t *testing.T) {
	for _, c := range [][2]string{
		{"(\nSZ[9];B[aa])", "(;SZ[9];B[aa])"},
		{"See (below), (note[1]) (;-) \n(;B[aa]) Bye (for now))", "(;B[aa])"},
		{"(;SiZe[9]CoPyright[x];Black [aa];w[bb])", "(;SZ[9]CP[x];B[aa];W[bb])"},
		{"(;AB[aa]C[x]AB[bb]\n[cc])", "(;AB[aa][bb][cc]C[x])"},
		{"(;B[aa]()(;W[bb])(()))", "(;B[aa];W[bb])"},
		{"(;SZ[9]((;B[aa])(B[bb])))", "(;SZ[9](;B[aa])(;B[bb]))"},
		{"(;;B[aa]W[bb]C[x];B[cc]B[cc])", "(;;B[aa];W[bb]C[x];B[cc])"},
		{"(\u00a0;\u3000B[aa])\x1a\x00", "(;B[aa])"},
	} {
		if got, want := written(t, mustRead(t, c[0])...), written(t, mustRead(t, c[1])...); got != want {
			t.Errorf("%q: got %swant %s", c[0], got, want)
		}
	}
}

func TestSavingHabitsMakeNoDifference(t *testing.T) {
	for _, clean := range []string{sampleSGF, sampleGIB, sampleNGF} {
		want := mustRead(t, clean)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		forms := []string{"\uFEFF" + clean, "\n \t\n" + clean + "\n\n ", strings.TrimSpace(clean), wide}
		for _, end := range []string{"\r\n", "\r", "\n\r", "\r\r\n"} {
			forms = append(forms, strings.ReplaceAll(clean, "\n", end))
		}
		if clean != sampleSGF {
			forms = append(forms, strings.ReplaceAll(clean, "\n", " \n\n\t"))
		}
		for _, form := range forms {
			if got := mustRead(t, form); !reflect.DeepEqual(got, want) {
				t.Errorf("%q: got %s", form, written(t, got...))
			}
		}
	}
}

func TestTextAndUnknownPropertiesSurvive(t *testing.T) {
	g := mustRead(t, sampleSGF)[0]
	if got, want := g.Root.Comment(), "one\ntwo ] \\ softbreak"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	g.Root.Set("GN", `a]b\`)
	again := mustRead(t, written(t, g))[0]
	if !slices.Equal(again.Root.Values("XY"), []string{`a\:b:c`, ""}) || again.Info().Name != `a]b\` {
		t.Errorf("got %s", written(t, again))
	}
	g.Root.Properties[0].Values[0] = "9];B[aa"
	if Write(&bytes.Buffer{}, g) == nil {
		t.Error("a value that would break out of its brackets was written")
	}
}

func TestServerFormats(t *testing.T) {
	for _, c := range [][2]string{
		{sampleGIB, "(;GM[1]FF[4]SZ[19]PB[Jun (B)]BR[1K]PW[Mei]WR[2D]KM[0.5]RE[W+3.5]DT[2021-03-07]HA[3]AB[dp][pd][dd];W[pp];B[];W[cf])"},
		{sampleNGF, "(;GM[1]FF[4]SZ[9]PB[Jun]BR[2k]PW[Mei]WR[3p]KM[6.5]RE[B+2.5]DT[2021-03-07]EV[Friendly];B[cd];W[];B[ia])"},
	} {
		if got := mustRead(t, c[0]); !reflect.DeepEqual(got, mustRead(t, c[1])) {
			t.Errorf("got %swant %s", written(t, got...), c[1])
		}
	}
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct{ encoding, declared, name, more string }{
		{"shift_jis", "CA[Shift_JIS]", "ソ表ゾ", ""}, // each ends in the byte of \ or ]
		{"gbk", "CA[gb2312]", "乗乚", ""},
		{"big5", "CA[Big5]", "許功", ""},
		{"euc-kr", "CA[cp949]", "김민수", ""},
		{"iso-2022-jp", "CA[ISO-2022-JP]", "山田太郎", ""},
		{"latin1", "CA[ISO-8859-1]", "Jürgen Größe", ""},
		{"windows-1251", "CA[windows-1251]", "Иван", ""},
		{"utf-8", "CA[gb2312]", "王小明", ""},
		{"gbk", "CA[UTF-8]", "王小明", "黑棋在这里有一个很好的下法"},
		{"gbk", "CA[ISO-8859-1]", "王小明", "黑棋在这里有一个很好的下法"},
		{"gbk", "", "王小明", "李大力"},
		{"euc-kr", "", "김민수", "이지은"},
		{"shift_jis", "", "山田太郎", "黒の中押し勝ちです"},
		{"euc-jp", "", "山田太郎", "黒の中押し勝ちです"},
		{"big5", "", "王小明", "黑棋在這裡有一個很好的下法"},
		{"latin1", "", "Jürgen Müller", ""},
		{"latin1", "", "André", "Très bien joué"},
	} {
		text, err := encodingNamed(c.encoding).NewEncoder().String("(;PB[" + c.name + "]" + c.declared + "C[" + c.more + "]" + strings.Repeat(";B[aa];W[bb]", 50) + ")")
		if err != nil {
			t.Fatal(err)
		}
		for _, o := range []Options{{}, {Encoding: c.encoding}} {
			if games, err := Read(strings.NewReader(text), o); err != nil {
				t.Errorf("%v: %v", c, err)
			} else if got := games[0].Info().Black.Name; got != c.name {
				t.Errorf("%v: got %q", c, got)
			}
		}
	}
}

func TestInfo(t *testing.T) {
	for text, want := range map[string]float64{
		"KM[6.50]": 6.5, "KM[375]": 7.5, "KM[650]": 6.5, "KM[3.75]": 7.5, "KM[6,5]": 6.5, "KoMi[-1.5]": -1.5, "KM[.5]": 0.5,
		"KO[込６目半]": 6.5, "KO[6집반]": 6.5, "KM[3又3/4子]": 7.5, "KM[6½]": 6.5, "KM[100]": 100, "KM[]": 0, "KM[none]": 0,
	} {
		if got := mustRead(t, "(;"+text+")")[0].Info().Komi; got != want {
			t.Errorf("%s: komi is %v, want %v", text, got, want)
		}
	}
	for result, want := range map[string]string{
		"B+Resign": "Black wins by resignation", "W+0.50": "White wins by 0.5", "w+T": "White wins on time", "B+": "Black wins",
		"0": "Draw", "?": "", "흑 불계승": "흑 불계승",
	} {
		if got := (Info{Result: result}).Outcome(); got != want {
			t.Errorf("%s: got %q, want %q", result, got, want)
		}
	}
	if got := mustRead(t, "(TE[Cup]RD[2020-01-02]HA[1];PB[A\n B];B[aa]TE[1])")[0].Info(); got != (Info{Event: "Cup", Date: "2020-01-02", Black: Player{Name: "A B"}}) {
		t.Errorf("got %+v", got)
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "no game was found",
		"<html>(hello)</html>":       "no game was found",
		"(;B[aa]\n;W[bb]\n\n":        "line 2: the record is cut off",
		"(;B[aa]\n;C[one\ntwo":       "line 2: the record is cut off: the value of C",
		"(;B[aa])\n(;S":              "line 2: the record is cut off",
		"(;\nC[Jo [5k]: hi])":        `line 2: ':' is out of place`,
		"(;B[aa]\n\x1b[32m;W[bb])":   `line 2: '\x1b' is out of place`,
		"(;B[aa]));W[bb])":           "its moves go on",
		"(;SZ[9];B[aa];W[jj])":       "move 2: W[jj] is off the 9 × 9 board",
		"(;;B[aa];W[q16])":           "move 2: W[q16] is not a point",
		"(;AB[aa:ak]SZ[9])":          "before move 1: AB[ak] is off the 9 × 9 board",
		"(;SZ[53])":                  "1 to 52",
		"(;GM[3])":                   "another game",
		sampleGIB[:len(sampleGIB)-5]: "line 13: the record is cut off after move 3",
		sampleNGF[:len(sampleNGF)-6]: "line 15: the record is cut off after move 2 of 3",

		strings.Replace(sampleGIB, "2 5", "2 19", 1):  "line 13: move 3 is off",
		strings.Replace(sampleNGF, "JBBJ", "KBBK", 1): "line 15: move 3 is off the 9 × 9 board",
	} {
		games, err := Read(strings.NewReader(text), Options{})
		if err == nil {
			_, err = finalBoard(games[0])
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{sampleSGF, sampleGIB, sampleNGF} { // each has four nodes
		for o, refused := range map[*Options]bool{{MaxNodes: 4}: false, {MaxNodes: 3}: true, {MaxBytes: 20}: true} {
			if _, err := Read(strings.NewReader(text), *o); (err != nil) != refused || (refused && !strings.Contains(err.Error(), "limit")) {
				t.Errorf("%.10q with %+v: got %v", text, *o, err)
			}
		}
	}
}

func TestDeepNesting(t *testing.T) {
	const depth = 40_000
	games := mustRead(t, "(;"+strings.Repeat("(;B[aa](;W[cc])", depth)+strings.Repeat(")", depth+1))
	again := mustRead(t, written(t, games...))[0]
	line, err := again.Line(slices.Repeat([]Choice{{Branch: 2}}, depth-1)...)
	if err != nil || len(line) != depth+2 {
		t.Errorf("got %d nodes, %v", len(line), err)
	}
}

// exercise does to any text all that a user could, and checks that writing loses nothing.
func exercise(t *testing.T, text string) {
	games, err := Read(strings.NewReader(text), Options{MaxNodes: 10_000})
	if err != nil {
		return
	}
	if saved := written(t, games...); !reflect.DeepEqual(mustRead(t, saved), games) {
		t.Fatalf("reading %q gives another tree", saved)
	}
	for _, g := range games {
		g.Info().Outcome()
		if b, err := finalBoard(g); err == nil {
			_, _ = b.Marks(g.Root)
			b.View(g.Root)
		}
	}
}

func FuzzSGF(f *testing.F) {
	f.Add(sampleSGF)
	f.Add("(PB[\x90\x5c\x83\x5c]CA[sjis]SZ[3:2]KM[375]RE[B+R]AB[aa:bb]TR[aa:cb]AR[aa:bb]L[aa]VW[aa];W[ca];W[cb];B[tt])(;)")
	f.Fuzz(exercise)
}

func FuzzServerFormats(f *testing.F) {
	f.Add(sampleGIB)
	f.Add(sampleNGF)
	f.Fuzz(exercise)
}
