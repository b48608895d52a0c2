package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// This file is the part of glTF's JSON that we read and write. A pointer is a
// property that may be absent and whose default is not the zero value.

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
	Scene              *whole       `json:"scene,omitzero"`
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
	Generator string `json:"generator,omitzero"`
}

type roots struct {
	Nodes []whole `json:"nodes,omitempty"`
}

type node struct {
	Name        string      `json:"name,omitzero"`
	Children    []whole     `json:"children,omitempty"`
	Matrix      *mgl32.Mat4 `json:"matrix,omitzero"`
	Translation mgl32.Vec3  `json:"translation,omitzero"`
	Rotation    *mgl32.Vec4 `json:"rotation,omitzero"`
	Scale       *mgl32.Vec3 `json:"scale,omitzero"`
	Mesh        *whole      `json:"mesh,omitzero"`
	Skin        *whole      `json:"skin,omitzero"`
	Camera      *whole      `json:"camera,omitzero"`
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
	Name       string      `json:"name,omitzero"`
	Primitives []primitive `json:"primitives"`
	Weights    []float32   `json:"weights,omitempty"`
}

type primitive struct {
	Attributes attributes   `json:"attributes"`
	Indices    *whole       `json:"indices,omitzero"`
	Material   *whole       `json:"material,omitzero"`
	Mode       *whole       `json:"mode,omitzero"`
	Targets    []attributes `json:"targets,omitempty"`
}

type skin struct {
	InverseBindMatrices *whole  `json:"inverseBindMatrices"`
	Joints              []whole `json:"joints"`
}

type camera struct {
	Type         string `json:"type"`
	Perspective  *lens  `json:"perspective,omitzero"`
	Orthographic *lens  `json:"orthographic,omitzero"`
}

type lens struct {
	YFOV  float32 `json:"yfov,omitzero"`
	XMag  float32 `json:"xmag,omitzero"`
	YMag  float32 `json:"ymag,omitzero"`
	ZNear float32 `json:"znear"`
	ZFar  float32 `json:"zfar,omitzero"`
}

type light struct {
	Type      string      `json:"type"`
	Colour    *mgl32.Vec3 `json:"color,omitzero"`
	Intensity *float32    `json:"intensity,omitzero"`
	Range     float32     `json:"range,omitzero"`
	Spot      struct {
		Inner float32  `json:"innerConeAngle"`
		Outer *float32 `json:"outerConeAngle"`
	} `json:"spot,omitzero"`
}

type material struct {
	Name string `json:"name,omitzero"`
	PBR  struct {
		Colour               *rgba       `json:"baseColorFactor,omitzero"`
		ColourMap            *textureUse `json:"baseColorTexture,omitzero"`
		Metallic             *float32    `json:"metallicFactor,omitzero"`
		Roughness            *float32    `json:"roughnessFactor,omitzero"`
		MetallicRoughnessMap *textureUse `json:"metallicRoughnessTexture,omitzero"`
	} `json:"pbrMetallicRoughness"`
	NormalMap    *textureUse `json:"normalTexture,omitzero"`
	OcclusionMap *textureUse `json:"occlusionTexture,omitzero"`
	EmissiveMap  *textureUse `json:"emissiveTexture,omitzero"`
	Emissive     rgb         `json:"emissiveFactor,omitzero"`
	AlphaMode    string      `json:"alphaMode,omitzero"`
	AlphaCutoff  *float32    `json:"alphaCutoff,omitzero"`
	DoubleSided  bool        `json:"doubleSided,omitzero"`
	Extensions   struct {
		Unlit    *struct{} `json:"KHR_materials_unlit,omitzero"`
		Emissive struct {
			Strength *float32 `json:"emissiveStrength"`
		} `json:"KHR_materials_emissive_strength,omitzero"`
		Transmission struct {
			Factor float32     `json:"transmissionFactor"`
			Map    *textureUse `json:"transmissionTexture,omitzero"`
		} `json:"KHR_materials_transmission,omitzero"`
		DiffuseTransmission struct {
			Factor float32 `json:"diffuseTransmissionFactor"`
		} `json:"KHR_materials_diffuse_transmission,omitzero"`
		Volume             *volume             `json:"KHR_materials_volume,omitzero"`
		SpecularGlossiness *specularGlossiness `json:"KHR_materials_pbrSpecularGlossiness,omitzero"`
	} `json:"extensions,omitzero"`
}

type volume struct {
	Thickness float32     `json:"thicknessFactor"`
	Distance  float32     `json:"attenuationDistance,omitzero"` // 0 is infinite
	Colour    *mgl32.Vec3 `json:"attenuationColor,omitzero"`
}

type specularGlossiness struct {
	Diffuse    *rgba       `json:"diffuseFactor"`
	DiffuseMap *textureUse `json:"diffuseTexture"`
	Specular   *mgl32.Vec3 `json:"specularFactor"`
	Glossiness *float32    `json:"glossinessFactor"`
	Map        *textureUse `json:"specularGlossinessTexture"`
}

type textureUse struct {
	Index      whole    `json:"index"`
	TexCoord   whole    `json:"texCoord,omitzero"`
	Scale      *float32 `json:"scale,omitzero"`
	Strength   *float32 `json:"strength,omitzero"`
	Extensions struct {
		Transform *textureTransform `json:"KHR_texture_transform"`
	} `json:"extensions,omitzero"`
}

type textureTransform struct {
	Offset   mgl32.Vec2  `json:"offset,omitzero"`
	Rotation float32     `json:"rotation,omitzero"`
	Scale    *mgl32.Vec2 `json:"scale,omitzero"`
	TexCoord *whole      `json:"texCoord,omitzero"`
}

type texture struct {
	Name       string `json:"name,omitzero"`
	Source     *whole `json:"source,omitzero"`
	Sampler    *whole `json:"sampler,omitzero"`
	Extensions struct {
		WebP struct {
			Source *whole `json:"source"`
		} `json:"EXT_texture_webp"`
	} `json:"extensions,omitzero"`
}

type sampler struct {
	MagFilter whole `json:"magFilter,omitzero"`
	MinFilter whole `json:"minFilter,omitzero"`
	WrapS     whole `json:"wrapS,omitzero"`
	WrapT     whole `json:"wrapT,omitzero"`
}

type imageFile struct {
	Name       string `json:"name,omitzero"`
	URI        string `json:"uri,omitzero"`
	MimeType   string `json:"mimeType,omitzero"`
	BufferView *whole `json:"bufferView,omitzero"`
}

type accessor struct {
	BufferView    *whole    `json:"bufferView,omitzero"`
	ByteOffset    whole     `json:"byteOffset,omitzero"`
	ComponentType whole     `json:"componentType"`
	Normalised    bool      `json:"normalized,omitzero"`
	Count         whole     `json:"count"`
	Type          string    `json:"type"`
	Min           []float64 `json:"min,omitempty"`
	Max           []float64 `json:"max,omitempty"`
	Sparse        *struct {
		Count   whole    `json:"count"`
		Indices accessor `json:"indices"`
		Values  accessor `json:"values"`
	} `json:"sparse,omitzero"`
}

type bufferView struct {
	Buffer     whole `json:"buffer"`
	ByteOffset whole `json:"byteOffset,omitzero"`
	ByteLength whole `json:"byteLength"`
	ByteStride whole `json:"byteStride,omitzero"`
	Target     whole `json:"target,omitzero"`
}

type buffer struct {
	URI        string `json:"uri,omitzero"`
	ByteLength whole  `json:"byteLength"`
}
