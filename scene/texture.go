package scene

import "image"

// Texture is a picture and the way it is sampled. The map that uses it decides
// whether its values are sRGB. Renderers cache it by its address and Revision.
type Texture struct {
	Name         string
	Image        image.Image
	WrapU, WrapV Wrap
	Nearest      bool // magnify to squares
	NoMipmaps    bool

	// Revision must change whenever the texture does after it was first drawn.
	Revision uint64
}

// Wrap says what lies outside texture coordinates 0 to 1.
type Wrap uint8

// The wrap modes, as in glTF.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Map is one use of a texture in a material. The zero value is no texture.
type Map struct {
	Texture   *Texture
	Transform UVTransform
	SecondUVs bool // reads Mesh.UVs2
}

// UVTransform t takes (u, v) to (t[0]·u + t[1]·v + t[2], t[3]·u + t[4]·v + t[5]).
// The zero value is the identity.
type UVTransform [6]float32

// OrIdentity returns t, with the zero value read as the identity.
func (t UVTransform) OrIdentity() UVTransform {
	if t == (UVTransform{}) {
		return UVTransform{1, 0, 0, 0, 1, 0}
	}
	return t
}
