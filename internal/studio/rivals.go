package studio

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yunzi3d/yunzi"
)

// The subjects' words for two parameters that clash. TestRivalParametersAreNamed holds them to these.
var (
	refused = regexp.MustCompile(`cannot (?:go with|be given as well as a) (\w+)`)
	ignored = regexp.MustCompile(`^\w+: (\w+) belongs to .*, so (?:(\w+)=\w+|.*, which (\w+) chooses,) ignores it`)
)

// rivals returns the pairs of given parameters in which one refuses or overrules the other.
// On the command line the user must choose; the page keeps the one that was changed last.
func rivals(given yunzi.Args, mistake *problem, warnings []string) [][2]string {
	pairs := [][2]string{}
	if mistake != nil {
		if found := refused.FindStringSubmatch(mistake.Message); found != nil {
			prefix := mistake.Name[:strings.LastIndex(mistake.Name, ".")+1]
			pairs = append(pairs, [2]string{mistake.Name, prefix + found[1]})
		}
	}
	for _, warning := range warnings {
		if found := ignored.FindStringSubmatch(warning); found != nil {
			pairs = append(pairs, [2]string{found[1], found[2] + found[3]})
		}
	}
	return slices.DeleteFunc(pairs, func(pair [2]string) bool { return given[pair[0]] == "" || given[pair[1]] == "" })
}

// outdatedBy has the parameters of a game that a change to another makes meaningless.
var outdatedBy = map[string][]string{
	"game": {"variation", "move", "node", "try", "from"},
	"move": {"node", "try", "from"},
	"node": {"move", "try", "from"},
}
