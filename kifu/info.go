package kifu

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Info is what a record says about its game. What it leaves out is zero.
type Info struct {
	Black, White Player
	Name         string
	Event        string
	Date         string
	Place        string
	Rules        string
	Result       string  // as written, usually like "B+R" or "W+0.5"
	Komi         float64 // in points
	Handicap     int     // 0, or 2 and more
}

// Player is a name and a rank.
type Player struct{ Name, Rank string }

// Info returns the game's particulars, from their standard properties or those of Cyberoro and the Nihon Ki-in.
func (g *Game) Info() Info {
	info := Info{
		Black:  Player{g.header("PB"), g.header("BR")},
		White:  Player{g.header("PW"), g.header("WR")},
		Name:   g.header("GN"),
		Event:  g.header("EV", "TE"),
		Date:   g.header("DT", "RD"),
		Place:  g.header("PC"),
		Rules:  g.header("RU"),
		Result: g.header("RE"),
		Komi:   komi(g.header("KM", "KO")),
	}
	if stones, _ := strconv.Atoi(g.header("HA", "HD")); stones > 1 {
		info.Handicap = stones
	}
	return info
}

// komi reads "6.5", "6,5", "6目半", "6집반", "3又3/4子", and Fox's hundredths.
func komi(text string) float64 {
	points, _ := firstNumber(text)
	if math.Abs(points) >= 200 && math.Mod(points, 25) == 0 {
		points /= 100
	}
	if strings.Contains(text, "3/4") && !strings.HasPrefix(text, "3/4") {
		points += 0.75
	}
	if math.Abs(math.Mod(points, 0.5)) == 0.25 { // Chinese rules count stones, each worth two points
		points *= 2
	}
	return points
}

// firstNumber finds a decimal number in text, to which a word for "half" adds 0.5.
func firstNumber(text string) (value float64, found bool) {
	half := strings.ContainsAny(text, "半반½")
	text = norm.NFKC.String(strings.ReplaceAll(text, "½", "")) // full-width digits
	if at := strings.IndexAny(text, "0123456789"); at >= 0 {
		start := len(strings.TrimRight(text[:at], "-."))
		end := len(text) - len(strings.TrimLeft(text[at:], "0123456789.,"))
		number, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimRight(text[start:end], ".,"), ",", "."), 64)
		if found = err == nil; found {
			value = number
		}
	}
	if half {
		value += math.Copysign(0.5, value)
	}
	return value, found || half
}

// Outcome returns the result in words, such as "White wins by resignation", or as it was written
// if it is not in SGF's form. An unknown result is empty.
func (i Info) Outcome() string {
	result := strings.ToLower(compact(i.Result))
	winner, margin, _ := strings.Cut(result, "+")
	switch {
	case strings.HasPrefix(result, "?"):
		return ""
	case result == "0" || result == "draw" || result == "jigo":
		return "Draw"
	case result == "void":
		return "No result"
	case winner == "b" || winner == "black":
		winner = "Black wins"
	case winner == "w" || winner == "white":
		winner = "White wins"
	default:
		return i.Result
	}
	switch {
	case margin == "":
		return winner
	case strings.HasPrefix(margin, "r"):
		return winner + " by resignation"
	case strings.HasPrefix(margin, "t"):
		return winner + " on time"
	case strings.HasPrefix(margin, "f"):
		return winner + " by forfeit"
	}
	if points, err := strconv.ParseFloat(margin, 64); err == nil {
		return winner + " by " + decimal(points)
	}
	return i.Result
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
