package kifu

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// readNGF reads WBaduk's format: a header with one field on each line, then a line for each move.
func readNGF(text string, maxNodes int) (*Node, error) {
	const longestHeader = 40
	var header []string
	var root, node *Node
	var size, promised, moves, number int
	for line := range strings.Lines(strings.TrimRightFunc(text, isBlank)) {
		number++
		// A move is PM, its number in two letters, the colour, then the point both ways round.
		line = strings.TrimFunc(line, isBlank)
		if !strings.HasPrefix(line, "PM") || len(line) < 7 || (line[4] != 'B' && line[4] != 'W') || len(header) < 4 {
			if line != "" && len(header) < longestHeader {
				header = append(header, line)
			}
			continue
		}
		if root == nil {
			var err error
			if root, size, promised, err = ngfRoot(header); err != nil {
				return nil, err
			}
			node = root
		}
		m := Move{Colour: Black, Point: Point{int(line[5]) - 'B', int(line[6]) - 'B'}, Pass: line[5:7] == "AA"}
		if line[4] == 'W' {
			m.Colour = White
		}
		if moves++; moves >= maxNodes {
			return nil, tooManyNodes(maxNodes)
		}
		if !m.Pass && (min(m.Point.X, m.Point.Y) < 0 || max(m.Point.X, m.Point.Y) >= size) {
			return nil, fmt.Errorf("line %d: move %d is off the %d × %[3]d board", number, moves, size)
		}
		node = node.AddMove(m)
	}
	if root == nil {
		var err error
		if root, _, promised, err = ngfRoot(header); err != nil {
			return nil, err
		}
	}
	if moves < promised {
		return nil, fmt.Errorf("line %d: the record is cut off after move %d of %d", number, moves, promised)
	}
	return root, nil
}

// ngfRoot reads the header's lines that are not blank. In full they are: title, size, White, Black,
// site, handicap, a flag, komi, date, minutes, result, and the number of moves. Since a text may be
// blank, fields are found by their distance from the size and from the date.
func ngfRoot(header []string) (root *Node, size, moves int, err error) {
	at := slices.IndexFunc(header, func(line string) bool { return len(line) <= 2 && isNumber(line) })
	date := at + 6
	for date < len(header) && (len(header[date]) < 8 || !isNumber(header[date][:8])) {
		date++
	}
	if at < 0 || date >= len(header) {
		return nil, 0, 0, ErrFormat
	}
	if size, _ = strconv.Atoi(header[at]); size < 1 || size > MaxSize {
		return nil, 0, 0, fmt.Errorf("a board has 1 to %d lines each way, not %d", MaxSize, size)
	}
	handicap, err := strconv.Atoi(header[date-3])
	if err != nil {
		return nil, 0, 0, ErrFormat
	}
	points, _ := firstNumber(header[date-1])
	if handicap == 0 && points == float64(int(points)) { // the half point is implied
		points += 0.5
	}
	result := ""
	for i, line := range header[date+1 : min(len(header), date+4)] {
		if !isNumber(line) {
			result = ngfResult(line)
		} else if i > 0 {
			moves, _ = strconv.Atoi(line)
		}
	}
	white, black, day := ngfPlayer(header[at+1]), ngfPlayer(header[at+2]), header[date]
	root = newRoot(
		"SZ", strconv.Itoa(size), "PB", black.Name, "BR", black.Rank, "PW", white.Name, "WR", white.Rank,
		"KM", decimal(points), "RE", result, "DT", day[:4]+"-"+day[4:6]+"-"+day[6:8],
		"EV", strings.Join(header[max(0, at-1):at], ""),
	)
	return root, size, moves, setHandicap(root, size, handicap)
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// ngfPlayer reads "name 7D*", where DP marks a professional.
func ngfPlayer(line string) Player {
	words := strings.Fields(line)
	last := len(words) - 1
	if last < 1 || !strings.ContainsAny(words[last], "0123456789") {
		return Player{Name: line}
	}
	rank := strings.Replace(strings.ToLower(strings.TrimRight(words[last], "*")), "dp", "p", 1)
	return Player{strings.Join(words[:last], " "), rank}
}

// ngfResult puts an English result into SGF's form, and keeps any other as it is.
func ngfResult(line string) string {
	words := strings.ToLower(strings.Join(strings.Fields(line), " "))
	has := func(part string) bool { return strings.Contains(words, part) }
	var winner string
	switch {
	case has("white win") || has("black lose"):
		winner = "W+"
	case has("black win") || has("white lose"):
		winner = "B+"
	default:
		return line
	}
	switch margin, found := firstNumber(words[max(0, strings.Index(words, " by")):]); {
	case has("resign"):
		return winner + "R"
	case has("time"):
		return winner + "T"
	case found:
		return winner + decimal(margin)
	}
	return winner
}
