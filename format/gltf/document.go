package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
)

// This file is the part of glTF's JSON that we read and write. A pointer is a
// property that may be absent and whose default is not the zero value.

// whole is an index, count or constant. glTF lets it be spelt 3, 3.0 or 3e0.
type whole int64

func (w *whole) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil || x < 0 || x > 1<<48 || x != math.Trunc(x) {
		return &json.UnmarshalTypeError{Value: string(text), Type: reflect.TypeFor[whole]()} // the decoder adds the field
	}
	*w = whole(x)
	return nil
}

// item returns list[i], or an error that names what was asked for.
func item[T any](list []T, i whole, what string) (*T, error) {
	if i >= whole(len(list)) {
		return nil, fmt.Errorf("%s %d is out of range: the file has %d", what, i, len(list))
	}
	return &list[i], nil
}

// push appends x to list and returns its index.
func push[T any](list *[]T, x T) whole {
	*list = append(*list, x)
	return whole(len(*list) - 1)
}

// or returns *p, or the default if the property is absent.
func or[T any](p *T, absent T) T {
	if p == nil {
		return absent
	}
	return *p
}

// OpenGL's numbers, which glTF borrows.
const (
	typeByte          = 5120
	typeUnsignedByte  = 5121
	typeShort         = 5122
	typeUnsignedShort = 5123
	typeUnsignedInt   = 5125
	typeFloat         = 5126

	targetVertices = 34962
	targetIndices  = 34963

	filterNearest   = 9728
	filterLinear    = 9729
	filterTrilinear = 9987

	wrapClamp  = 33071
	wrapMirror = 33648
	wrapRepeat = 10497
)

// The modes of a primitive.
const (
	modePoints whole = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

// The words of a GLB's header.
const (
	glbMagic    = "glTF"
	chunkJSON   = 0x4E4F534A
	chunkBinary = 0x004E4942
)

type document struct {
	Asset              asset        `json:"asset"`
	ExtensionsUsed     []string     `json:"extensionsUsed,omitempty"`
	ExtensionsRequired []string     `json:"extensionsRequired,omitempty"`
	Scene              *whole       `json:"scene,omitempty"`
	Scenes             []roots      `json:"scenes,omitempty"`
	Nodes              []node       `json:"nodes,omitempty"`
	Meshes             []group      `json:"meshes,omitempty"`
	Skins              []skin       `json:"skins,omitempty"`
	Cameras            []camera     `json:"cameras,omitempty"`
	Materials          []material   `json:"materials,omitempty"`
	Textures           []texture    `json:"textures,omitempty"`
	Samplers           []sampler    `json:"samplers,omitempty"`
	Images             []imageFile  `json:"images,omitempty"`
	Accessors          []accessor   `json:"accessors,omitempty"`
	BufferViews        []bufferView `json:"bufferViews,omitempty"`
	Buffers            []buffer     `json:"buffers,omitempty"`
	Extensions         struct {
		Punctual struct {
			Lights []light `json:"lights"`
		} `json:"KHR_lights_punctual,omitzero"`
	} `json:"extensions,omitzero"`
}

type asset struct {
	Version   string `json:"version"`
	Generator string `json:"generator,omitempty"`
}

type roots struct {
	Nodes []whole `json:"nodes,omitempty"`
}

type node struct {
	Name        string      `json:"name,omitempty"`
	Children    []whole     `json:"children,omitempty"`
	Matrix      *mgl32.Mat4 `json:"matrix,omitempty"`
	Translation mgl32.Vec3  `json:"translation,omitzero"`
	Rotation    *mgl32.Vec4 `json:"rotation,omitempty"`
	Scale       *mgl32.Vec3 `json:"scale,omitempty"`
	Mesh        *whole      `json:"mesh,omitempty"`
	Skin        *whole      `json:"skin,omitempty"`
	Camera      *whole      `json:"camera,omitempty"`
	Weights     []float32   `json:"weights,omitempty"`
	Extensions  struct {
		Punctual struct {
			Light *whole `json:"light"`
		} `json:"KHR_lights_punctual,omitzero"`
		Instancing struct {
			Attributes attributes `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing,omitzero"`
	} `json:"extensions,omitzero"`
}

// attributes gives the accessor for each name.
type attributes map[string]whole

// group is what glTF calls a mesh.
type group struct {
	Name       string      `json:"name,omitempty"`
	Primitives []primitive `json:"primitives"`
	Weights    []float32   `json:"weights,omitempty"`
}

type primitive struct {
	Attributes attributes   `json:"attributes"`
	Indices    *whole       `json:"indices,omitempty"`
	Material   *whole       `json:"material,omitempty"`
	Mode       *whole       `json:"mode,omitempty"`
	Targets    []attributes `json:"targets,omitempty"`
}

type skin struct {
	InverseBindMatrices *whole  `json:"inverseBindMatrices"`
	Joints              []whole `json:"joints"`
}

type camera struct {
	Type         string `json:"type"`
	Perspective  *lens  `json:"perspective,omitempty"`
	Orthographic *lens  `json:"orthographic,omitempty"`
}

type lens struct {
	YFOV  float32 `json:"yfov,omitempty"`
	XMag  float32 `json:"xmag,omitempty"`
	YMag  float32 `json:"ymag,omitempty"`
	ZNear float32 `json:"znear"`
	ZFar  float32 `json:"zfar,omitempty"`
}

type light struct {
	Type      string      `json:"type"`
	Colour    *mgl32.Vec3 `json:"color,omitempty"`
	Intensity *float32    `json:"intensity,omitempty"`
	Range     float32     `json:"range,omitempty"`
	Spot      struct {
		Inner float32  `json:"innerConeAngle"`
		Outer *float32 `json:"outerConeAngle"`
	} `json:"spot,omitzero"`
}

type material struct {
	Name string `json:"name,omitempty"`
	PBR  struct {
		Colour               *mgl32.Vec4 `json:"baseColorFactor,omitempty"`
		ColourMap            *textureUse `json:"baseColorTexture,omitempty"`
		Metallic             *float32    `json:"metallicFactor,omitempty"`
		Roughness            *float32    `json:"roughnessFactor,omitempty"`
		MetallicRoughnessMap *textureUse `json:"metallicRoughnessTexture,omitempty"`
	} `json:"pbrMetallicRoughness"`
	NormalMap    *textureUse `json:"normalTexture,omitempty"`
	OcclusionMap *textureUse `json:"occlusionTexture,omitempty"`
	EmissiveMap  *textureUse `json:"emissiveTexture,omitempty"`
	Emissive     mgl32.Vec3  `json:"emissiveFactor,omitzero"`
	AlphaMode    string      `json:"alphaMode,omitempty"`
	AlphaCutoff  *float32    `json:"alphaCutoff,omitempty"`
	DoubleSided  bool        `json:"doubleSided,omitempty"`
	Extensions   struct {
		Unlit    *struct{} `json:"KHR_materials_unlit,omitempty"`
		Emissive struct {
			Strength *float32 `json:"emissiveStrength"`
		} `json:"KHR_materials_emissive_strength,omitzero"`
		Transmission struct {
			Factor float32     `json:"transmissionFactor"`
			Map    *textureUse `json:"transmissionTexture,omitempty"`
		} `json:"KHR_materials_transmission,omitzero"`
		DiffuseTransmission struct {
			Factor float32 `json:"diffuseTransmissionFactor"`
		} `json:"KHR_materials_diffuse_transmission,omitzero"`
		Volume             *volume             `json:"KHR_materials_volume,omitempty"`
		SpecularGlossiness *specularGlossiness `json:"KHR_materials_pbrSpecularGlossiness,omitempty"`
	} `json:"extensions,omitzero"`
}

type volume struct {
	Thickness float32     `json:"thicknessFactor"`
	Distance  float32     `json:"attenuationDistance,omitempty"` // 0 is infinite
	Colour    *mgl32.Vec3 `json:"attenuationColor,omitempty"`
}

type specularGlossiness struct {
	Diffuse    *mgl32.Vec4 `json:"diffuseFactor"`
	DiffuseMap *textureUse `json:"diffuseTexture"`
	Specular   *mgl32.Vec3 `json:"specularFactor"`
	Glossiness *float32    `json:"glossinessFactor"`
	Map        *textureUse `json:"specularGlossinessTexture"`
}

type textureUse struct {
	Index      whole    `json:"index"`
	TexCoord   whole    `json:"texCoord,omitempty"`
	Scale      *float32 `json:"scale,omitempty"`
	Strength   *float32 `json:"strength,omitempty"`
	Extensions struct {
		Transform *textureTransform `json:"KHR_texture_transform"`
	} `json:"extensions,omitzero"`
}

type textureTransform struct {
	Offset   mgl32.Vec2  `json:"offset,omitzero"`
	Rotation float32     `json:"rotation,omitempty"`
	Scale    *mgl32.Vec2 `json:"scale,omitempty"`
	TexCoord *whole      `json:"texCoord,omitempty"`
}

type texture struct {
	Name       string `json:"name,omitempty"`
	Source     *whole `json:"source,omitempty"`
	Sampler    *whole `json:"sampler,omitempty"`
	Extensions struct {
		WebP struct {
			Source *whole `json:"source"`
		} `json:"EXT_texture_webp"`
	} `json:"extensions,omitzero"`
}

type sampler struct {
	MagFilter whole `json:"magFilter,omitempty"`
	MinFilter whole `json:"minFilter,omitempty"`
	WrapS     whole `json:"wrapS,omitempty"`
	WrapT     whole `json:"wrapT,omitempty"`
}

type imageFile struct {
	Name       string `json:"name,omitempty"`
	URI        string `json:"uri,omitempty"`
	MimeType   string `json:"mimeType,omitempty"`
	BufferView *whole `json:"bufferView,omitempty"`
}

type accessor struct {
	BufferView    *whole    `json:"bufferView,omitempty"`
	ByteOffset    whole     `json:"byteOffset,omitempty"`
	ComponentType whole     `json:"componentType"`
	Normalised    bool      `json:"normalized,omitempty"`
	Count         whole     `json:"count"`
	Type          string    `json:"type"`
	Min           []float64 `json:"min,omitempty"`
	Max           []float64 `json:"max,omitempty"`
	Sparse        *struct {
		Count   whole    `json:"count"`
		Indices accessor `json:"indices"`
		Values  accessor `json:"values"`
	} `json:"sparse,omitempty"`
}

type bufferView struct {
	Buffer     whole `json:"buffer"`
	ByteOffset whole `json:"byteOffset,omitempty"`
	ByteLength whole `json:"byteLength"`
	ByteStride whole `json:"byteStride,omitempty"`
	Target     whole `json:"target,omitempty"`
}

type buffer struct {
	URI        string `json:"uri,omitempty"`
	ByteLength whole  `json:"byteLength"`
}
