package compare

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/internal/label"
	"github.com/yunzi3d/yunzi/view"
)

// Sheet lays the rows' pictures out in columns, each above its label and its figures. Times are
// left to the table, so that the same cases always give the same sheet.
func Sheet(rows []Row, columns int, o yunzi.Options) (*image.RGBA, error) {
	if len(rows) == 0 || columns < 1 {
		return nil, errors.New("a sheet needs at least one picture and one column")
	}
	font, err := label.Open(o.Font)
	if err != nil {
		return nil, err
	}
	var picture image.Point
	for _, r := range rows {
		picture = image.Pt(max(picture.X, r.Picture.Rect.Dx()), max(picture.Y, r.Picture.Rect.Dy()))
	}
	em := max(11, float32(picture.X)/26)
	gap, columns := max(2, picture.X/100), min(columns, len(rows))
	cell := picture.Add(image.Pt(gap, int(3.3*em)))
	size := image.Pt(columns*cell.X+gap, (len(rows)+columns-1)/columns*cell.Y+gap)
	if err := view.CheckSize(size, o.Limits); err != nil {
		return nil, fmt.Errorf("the sheet would be %d × %d: %w", size.X, size.Y, err)
	}
	sheet := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	title := label.Style{Size: em, Bold: true, Align: label.Centre, Colour: color.Gray{0x20}}
	detail := label.Style{Size: 0.8 * em, Align: label.Centre, Colour: color.Gray{0x60}}
	for i, r := range rows {
		corner := image.Pt(gap+i%columns*cell.X, gap+i/columns*cell.Y)
		draw.Draw(sheet, r.Picture.Rect.Add(corner), r.Picture, image.Point{}, draw.Src)
		x, y, width := float32(corner.X+picture.X/2), float32(corner.Y+picture.Y), float32(picture.X)
		font.Draw(sheet, font.Shorten(r.Label, title, width), x, y+em, title)
		font.Draw(sheet, font.Shorten(r.figures(), detail, width), x, y+2.2*em, detail)
		if err := font.Check(r.Label); err != nil {
			o.Opener().Warnf("%v", err)
		}
	}
	return sheet, nil
}

func (r Row) figures() string {
	text := fmt.Sprintf("%d triangles", r.Triangles)
	if r.Error != nil {
		text += " · error " + length(*r.Error)
	}
	if r.Evenness != nil {
		text += " · evenness " + threeDigits(*r.Evenness)
	}
	return text
}

// length writes metres in a unit that suits them.
func length(metres float64) string {
	switch {
	case metres < 1e-4:
		return threeDigits(1e6*metres) + " µm"
	case metres < 0.1:
		return threeDigits(1e3*metres) + " mm"
	}
	return threeDigits(metres) + " m"
}

func threeDigits(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}
