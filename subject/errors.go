package subject

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// ErrUnknown marks a [ParamError] about a name that nothing declares.
var ErrUnknown = errors.New("unknown name")

// ParamError is a mistake in one parameter or view option.
type ParamError struct {
	Name  string // with its prefix, for an inner subject's: "on.move"
	Value string // as it was typed, or "" if it was not given
	Err   error  // the cause, with the allowed range or the nearest valid name
}

func (e *ParamError) Error() string {
	if e.Value == "" {
		return e.Name + ": " + e.Err.Error()
	}
	return fmt.Sprintf("%s=%s: %v", e.Name, e.Value, e.Err)
}

func (e *ParamError) Unwrap() error { return e.Err }

type unknownError string

func (e unknownError) Error() string        { return string(e) }
func (e unknownError) Is(target error) bool { return target == ErrUnknown }

// Unknown returns an [ErrUnknown] that suggests the nearest valid name, or else lists them all.
// What is the kind of thing that was named: "parameter".
func Unknown(what, name string, valid []string) error {
	if near := Nearest(name, valid); near != "" {
		return unknownError(fmt.Sprintf("unknown %s; did you mean %q?", what, near))
	}
	return unknownError(fmt.Sprintf("unknown %s; use %s", what, Either(valid)))
}

// Nearest returns the valid name that name is most likely a slip for, or "".
func Nearest(name string, valid []string) string {
	if len(name) > 64 {
		return ""
	}
	name = strings.ToLower(norm.NFKC.String(name)) // full-width letters are a slip too
	letters := utf8.RuneCountInString(name)
	best, least := "", min(letters/3+2, max(2, letters-1), letters)
	for _, candidate := range valid {
		distance := levenshtein.ComputeDistance(name, candidate)
		if len(name) > 2 && strings.HasPrefix(candidate, name) {
			distance = min(distance, 1)
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best
}
