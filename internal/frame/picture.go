package frame

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/yunzi3d/yunzi/scene"
)

// HasPicture reports whether a texture has anything to show.
func HasPicture(t *scene.Texture) bool {
	return t != nil && t.Image != nil && !t.Image.Bounds().Empty()
}

// PictureBytes returns about what a picture takes in memory, for a Cache.
func PictureBytes(picture image.Image) int { return 4 * picture.Bounds().Dx() * picture.Bounds().Dy() }

// Row returns row y of a picture, counted from its top, as RGBA bytes that are not premultiplied.
// They are the picture's own, or else lie in room, which holds a row.
func Row(picture image.Image, y int, room []byte) []byte {
	box := picture.Bounds()
	y, room = box.Min.Y+y, room[:4*box.Dx()]
	switch p := picture.(type) {
	case *image.NRGBA:
		return p.Pix[p.PixOffset(box.Min.X, y):][:len(room)]
	case *image.NRGBA64: // by way of a colour, what is under a hole would be lost
		for i, from := 0, p.Pix[p.PixOffset(box.Min.X, y):]; i < len(room); i++ {
			room[i] = from[2*i]
		}
		return room
	case *image.Paletted:
	default:
		row := image.RGBA{Pix: room, Stride: len(room), Rect: image.Rect(box.Min.X, y, box.Max.X, y+1)}
		if draw.Draw(&row, row.Rect, picture, row.Rect.Min, draw.Src); row.Opaque() {
			return room
		}
	}
	for x := range box.Dx() {
		c, _ := color.NRGBAModel.Convert(picture.At(box.Min.X+x, y)).(color.NRGBA)
		room[4*x], room[4*x+1], room[4*x+2], room[4*x+3] = c.R, c.G, c.B, c.A
	}
	return room
}
