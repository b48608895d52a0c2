package gltf

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// lenient takes names in an exporter's own code page, and repeated properties, as browsers do.
// Writing replaces what is not UTF-8, and gives the same bytes each time.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), json.Deterministic(true))

// unmarshal fills the document, or says where the JSON is wrong.
func (o *document) unmarshal(text []byte) error {
	err := json.Unmarshal(text, o, lenient)
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) }
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return fmt.Errorf("line %d: the file is cut off", line(int64(len(text))))
		}
		return fmt.Errorf("line %d: %w", line(syntax.ByteOffset), syntax.Err)
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	var head struct {
		Asset asset `json:"asset"`
	}
	if json.Unmarshal(text, &head, lenient) == nil && strings.HasPrefix(head.Asset.Version, "1") { // whose lists were objects
		return versionError(head.Asset.Version)
	}
	return fmt.Errorf("line %d: %.100q must be %s", line(wrong.ByteOffset), wrong.JSONPointer, describe(wrong.GoType))
}

// describe names what the JSON must hold for a type.
func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int64:
		return "a whole number from 0: an index or a count is out of range"
	case reflect.Float32, reflect.Float64:
		return "a finite number"
	case reflect.Array:
		return fmt.Sprintf("a list of %d numbers", t.Len())
	case reflect.Slice:
		return "a list"
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	}
	return "an object"
}

var errWrongValue = errors.New("not a value of this type")

// whole is an index, count or constant. glTF lets it be spelt 3, 3.0 or 3e0.
type whole int64

func (w *whole) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil || x < 0 || x > 1<<48 || x != math.Trunc(x) {
		return errWrongValue
	}
	*w = whole(x)
	return nil
}

// rgba and rgb are colours. Older exporters give either the length of the other.
type (
	rgba mgl32.Vec4
	rgb  mgl32.Vec3
)

func (c *rgba) UnmarshalJSON(text []byte) error {
	var list []float32
	if json.Unmarshal(text, &list) != nil || list != nil && len(list) != 3 && len(list) != 4 {
		return errWrongValue
	}
	c[3] = 1
	copy(c[:], list)
	return nil
}

func (c *rgb) UnmarshalJSON(text []byte) error {
	var full rgba
	err := full.UnmarshalJSON(text)
	*c = rgb(full[:3])
	return err
}
