package picture

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
)

func init() { image.RegisterFormat("radiance", "#?R", decodeRadiance, radianceConfig) }

// Radiance is a picture of linear light, which may be far brighter than white: Greg Ward's RGBE.
// As an image it is sRGB, and clipped to white.
type Radiance struct {
	size   image.Point
	pixels []byte // red, green and blue, and the exponent that they share
}

// Light returns a pixel's linear red, green and blue.
func (p *Radiance) Light(x, y int) (r, g, b float32) {
	rgbe := p.pixels[4*(y*p.size.X+x):][:4]
	if rgbe[3] == 0 {
		return 0, 0, 0
	}
	const brightest = 128 + 40 // past which sums of light could overflow
	unit := float32(math.Ldexp(1, min(int(rgbe[3]), brightest)-128-8))
	return float32(rgbe[0]) * unit, float32(rgbe[1]) * unit, float32(rgbe[2]) * unit
}

// At implements image.Image.
func (p *Radiance) At(x, y int) color.Color {
	if !image.Pt(x, y).In(p.Bounds()) {
		return color.RGBA{}
	}
	r, g, b := p.Light(x, y)
	red, green, blue := colorful.LinearRgb(float64(r), float64(g), float64(b)).Clamped().RGB255()
	return color.RGBA{red, green, blue, 255}
}

// Bounds implements image.Image.
func (p *Radiance) Bounds() image.Rectangle { return image.Rectangle{Max: p.size} }

// ColorModel implements image.Image.
func (p *Radiance) ColorModel() color.Model { return color.RGBAModel }

func radianceConfig(r io.Reader) (image.Config, error) {
	size, err := radianceHeader(bufio.NewReader(r))
	return image.Config{ColorModel: color.RGBAModel, Width: size.X, Height: size.Y}, err
}

func radianceHeader(r *bufio.Reader) (size image.Point, err error) {
	for ended := false; ; {
		raw, err := r.ReadSlice('\n')
		if err != nil {
			return size, errors.New("its header has no end")
		}
		line := strings.TrimSpace(string(raw))
		if ended {
			if _, err := fmt.Sscanf(line, "-Y %d +X %d", &size.Y, &size.X); err != nil || min(size.X, size.Y) < 1 {
				return image.Point{}, fmt.Errorf("its size is %.40q, and not -Y HEIGHT +X WIDTH", line)
			}
			return size, nil
		}
		if format, ok := strings.CutPrefix(line, "FORMAT="); ok && format != "32-bit_rle_rgbe" {
			return size, fmt.Errorf("its format is %.40q, and not 32-bit_rle_rgbe", format)
		}
		ended = line == ""
	}
}

func decodeRadiance(from io.Reader) (image.Image, error) {
	r := bufio.NewReader(from)
	size, err := radianceHeader(r)
	if err != nil {
		return nil, err
	}
	p := &Radiance{size, make([]byte, 4*size.X*size.Y)}
	for y := range size.Y {
		if err := readRow(r, p.pixels[4*size.X*y:][:4*size.X]); err != nil {
			return nil, fmt.Errorf("row %d: %w", y+1, err)
		}
	}
	return p, nil
}

// readRow reads plain pixels or, after a mark, each channel in turn as runs.
func readRow(r *bufio.Reader, row []byte) error {
	width := len(row) / 4
	if _, err := io.ReadFull(r, row[:4]); err != nil {
		return err
	}
	if row[0] != 2 || row[1] != 2 || int(row[2])<<8|int(row[3]) != width {
		_, err := io.ReadFull(r, row[4:])
		return err
	}
	var buffer [128]byte
	for channel := range 4 {
		for x := 0; x < width; {
			code, err := r.ReadByte()
			count, stored := int(code), int(code)
			if code > 128 {
				count, stored = count-128, 1
			}
			if err == nil {
				_, err = io.ReadFull(r, buffer[:stored])
			}
			if err != nil {
				return err
			}
			if count == 0 || x+count > width {
				return errors.New("a run does not fit it")
			}
			for i := range count {
				row[4*(x+i)+channel] = buffer[min(i, stored-1)]
			}
			x += count
		}
	}
	return nil
}
