package kifu

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// readGIB reads Tygem's format: a header of \[KEY=value\] lines, then commands from \GS to \GE.
func readGIB(text string, maxNodes int) (*Node, error) {
	header, _, _ := strings.Cut(text, `\GS`)
	root := gibRoot(header)
	node, turn, moves, number := root, Black, 0, strings.Count(header, "\n")
	for line := range strings.Lines(strings.TrimRightFunc(text[len(header):], isBlank)) {
		number++
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		// field is −1 if there is no such number.
		field := func(i int) int {
			if i < len(fields) {
				if n, err := strconv.Atoi(fields[i]); err == nil {
					return n
				}
			}
			return -1
		}
		m := Move{Colour: turn, Pass: true}
		switch fields[0] {
		case `\GE`:
			return root, nil
		case "INI":
			if err := setHandicap(root, 19, max(0, field(3))); err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
			if field(3) > 1 {
				turn = White
			}
			continue
		case "STO":
			m = Move{Colour: Colour(field(3)), Point: Point{field(4), field(5)}}
			if (field(3) != 1 && field(3) != 2) || min(field(4), field(5)) < 0 {
				return nil, fmt.Errorf("line %d: move %d is cut off or damaged: STO needs a colour, 1 or 2, then a column and a row", number, moves+1)
			}
			if max(m.Point.X, m.Point.Y) >= 19 {
				return nil, fmt.Errorf("line %d: move %d is off the 19 × 19 board", number, moves+1)
			}
		case "SKI":
		default:
			continue
		}
		if moves++; moves >= maxNodes {
			return nil, tooManyNodes(maxNodes)
		}
		node, turn = node.AddMove(m), m.Colour.Opponent()
	}
	return nil, fmt.Errorf(`line %d: the record is cut off after move %d: it ends before \GE`, max(1, number), moves)
}

func gibRoot(header string) *Node {
	keys := map[string]string{}
	for entry := range strings.SplitSeq(header, `\[`) {
		entry, _, _ = strings.Cut(entry, `\]`)
		key, value, _ := strings.Cut(entry, "=")
		keys[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	// These two hold lists of KEY:value, and GAMETAG a list of letters with numbers.
	for item := range strings.SplitSeq(keys["GAMEINFOMAIN"]+","+keys["GAMEINFOSUB"], ",") {
		key, value, _ := strings.Cut(item, ":")
		keys[strings.TrimSpace(key)] = value
	}
	for item := range strings.SplitSeq(keys["GAMETAG"], ",") {
		if item = strings.TrimSpace(item); len(item) > 1 && item[1] != ':' {
			keys[item[:1]] = item[1:]
		}
	}
	tenths := func(text string) string {
		n, err := strconv.Atoi(text)
		if err != nil {
			return ""
		}
		return decimal(float64(n) / 10)
	}
	margin := tenths(cmp.Or(keys["ZIPSU"], keys["Z"]))
	results := map[string]string{"0": "B+" + margin, "1": "W+" + margin, "3": "B+R", "4": "W+R", "7": "B+T", "8": "W+T"}
	black, white := gibPlayer(keys["GAMEBLACKNAME"]), gibPlayer(keys["GAMEWHITENAME"])
	return newRoot(
		"SZ", "19",
		"PB", cmp.Or(black.Name, keys["GAMEBLACKNICK"]), "BR", black.Rank,
		"PW", cmp.Or(white.Name, keys["GAMEWHITENICK"]), "WR", white.Rank,
		"KM", tenths(cmp.Or(keys["GONGJE"], keys["GAMEGONGJE"], keys["G"])),
		"RE", results[cmp.Or(keys["GRLT"], keys["W"])],
		"DT", gibDate(cmp.Or(keys["GAMEDATE"], keys["C"])),
		"EV", keys["GAMENAME"], "PC", keys["GAMEPLACE"], "OT", keys["GAMETIME"], "GC", keys["GAMECOMMENT"],
	)
}

// gibPlayer reads "name (rank)".
func gibPlayer(text string) Player {
	open := strings.LastIndexByte(text, '(')
	if open < 0 || !strings.HasSuffix(text, ")") {
		return Player{Name: text}
	}
	return Player{strings.TrimSpace(text[:open]), text[open+1 : len(text)-1]}
}

// gibDate takes the first three numbers of text as year, month and day.
func gibDate(text string) string {
	numbers := strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	if len(numbers) < 3 {
		return ""
	}
	return fmt.Sprintf("%s-%02s-%02s", numbers[0], numbers[1], numbers[2])
}
