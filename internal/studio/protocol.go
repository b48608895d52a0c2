package studio

import (
	"maps"

	"github.com/yunzi3d/yunzi"
)

// fromPage is a text message to the server. Each part is optional.
type fromPage struct {
	Show  *request `json:"show"`
	Seen  int      `json:"seen"` // the number of the last frame that was painted
	Try   *attempt `json:"try"`
	Sound *excerpt `json:"sound"`
}

// request is the whole state of a page. It replaces any that has not been drawn.
type request struct {
	Seq    int        `json:"seq"`   // rises with each request
	Sides  []choice   `json:"sides"` // one, or two side by side
	View   yunzi.Args `json:"view"`
	Width  int        `json:"width"` // of the room for the picture, in the screen's pixels
	Height int        `json:"height"`
}

// choice is a subject with its parameters.
type choice struct {
	Subject string     `json:"subject"`
	Params  yunzi.Args `json:"params"`
}

func (c choice) equal(other choice) bool {
	return c.Subject == other.Subject && maps.Equal(c.Params, other.Params)
}

// toPage is the JSON of a message from the server, and has one part. On the wire it follows its
// length, as four bytes with the lowest first. Pixels or sound follow it, at a multiple of four bytes.
type toPage struct {
	Frame    *frame    `json:"frame,omitempty"`
	Panel    *panel    `json:"panel,omitempty"` // sent before a frame, if it has changed
	Measures *measures `json:"measures,omitempty"`
	Tried    *outcome  `json:"tried,omitempty"`
	Sound    *excerpt  `json:"sound,omitempty"`
}

// frame answers a request.
type frame struct {
	Number int  `json:"number"` // from 1
	Seq    int  `json:"seq"`
	Final  bool `json:"final"` // it is what would be saved, and not a draft
	patch

	Full   [2]int  `json:"full"`  // the picture's size when it is final
	Fixed  bool    `json:"fixed"` // the size option gave it its shape
	DrawMS float64 `json:"drawMS"`

	View     yunzi.Args  `json:"view"` // the options that were used, with a size
	Camera   camera      `json:"camera"`
	Time     float64     `json:"time"`
	Duration float64     `json:"duration"` // 0 if nothing moves
	Sides    []sideState `json:"sides"`
}

// sideState is what one side of a frame shows, which after a mistake is not what was asked for.
type sideState struct {
	choice
	Pane     [4]float64  `json:"pane"` // left, top, width and height, as shares of the picture
	Problems []problem   `json:"problems"`
	Warnings []string    `json:"warnings"`
	Rivals   [][2]string `json:"rivals"` // parameters of which only one can have its way
	Audible  bool        `json:"audible"`
	Game     *game       `json:"game"`
}

// problem is a mistake, with the control that it belongs beside, if that is known.
type problem struct {
	Name    string `json:"name"`
	View    bool   `json:"view"` // Name is a view option
	Message string `json:"message"`
}
