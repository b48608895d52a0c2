package gl

// Units and Blocks are the numbers of texture units and uniform buffer bindings that State covers.
const (
	Units  = 16
	Blocks = 3
)

// capabilities are all that OpenGL 3.3 can switch which bears on drawing triangles, but for Blend.
var capabilities = [...]uint32{
	CullFace, DepthTest, DepthClamp, StencilTest, ScissorTest, FramebufferSRGB, Multisample, Dither, ColorLogicOp,
	PolygonOffsetFill, PolygonSmooth, RasterizerDiscard, PrimitiveRestart,
	SampleAlphaToCoverage, SampleAlphaToOne, SampleCoverage, SampleMask,
	ClipDistance0, ClipDistance1, ClipDistance2, ClipDistance3, ClipDistance4, ClipDistance5, ClipDistance6, ClipDistance7,
}

var (
	bufferTargets = [...]struct{ target, binding uint32 }{
		{ArrayBuffer, ArrayBufferBinding}, {UniformBuffer, UniformBufferBinding},
		{PixelPackBuffer, PixelPackBufferBinding}, {PixelUnpackBuffer, PixelUnpackBufferBinding},
	}
	textureTargets = [...]struct{ target, binding uint32 }{
		{Texture2D, TextureBinding2D}, {Texture2DArray, TextureBinding2DArray},
		{Texture2DMultisample, TextureBinding2DMultisample}, {TextureBuffer, TextureBindingBuffer},
	}
	packing = [...]uint32{
		PackAlignment, UnpackAlignment, PackRowLength, PackSkipRows, PackSkipPixels, PackSwapBytes,
		UnpackRowLength, UnpackImageHeight, UnpackSkipRows, UnpackSkipPixels, UnpackSkipImages, UnpackSwapBytes,
	}
)

// State is the part of a context's state that drawing changes or depends on.
type State struct {
	enabled [len(capabilities)]bool
	buffers [len(bufferTargets)]uint32
	packing [len(packing)]int32
	blocks  [Blocks]struct{ buffer, start, size int32 }
	units   [Units]struct {
		textures [len(textureTargets)]uint32
		sampler  uint32
	}

	program, vertexArray, activeTexture            uint32
	drawFramebuffer, readFramebuffer, renderbuffer uint32
	cullFace, frontFace, provokingVertex           uint32
	clipOrigin, clipDepth, depthFunc               uint32
	blend, depthMask                               bool
	blendFunc                                      [4]uint32
	blendEquation                                  [2]uint32
	viewport, colourMask                           [4]int32
	polygonMode                                    [2]int32
	depthRange                                     [2]float32
}

// Neutral returns the state of a new context, but for dithering, which is off.
func Neutral() *State {
	s := &State{
		activeTexture: Texture0, cullFace: Back, frontFace: CCW, provokingVertex: LastVertexConvention,
		clipOrigin: LowerLeft, clipDepth: NegativeOneToOne, depthFunc: Less, depthMask: true,
		blendFunc: [4]uint32{One, Zero, One, Zero}, blendEquation: [2]uint32{FuncAdd, FuncAdd},
		colourMask: [4]int32{1, 1, 1, 1}, polygonMode: [2]int32{Fill, Fill}, depthRange: [2]float32{0, 1},
	}
	s.packing[0], s.packing[1] = 4, 4
	for i, c := range capabilities {
		s.enabled[i] = c == Multisample
	}
	return s
}

// Save reads the context's state into s.
func (f *Functions) Save(s *State) {
	get := func(name uint32) uint32 { return uint32(f.Integer(name)) }
	for i, c := range capabilities {
		s.enabled[i] = f.IsEnabled(c)
	}
	for i, b := range bufferTargets {
		s.buffers[i] = get(b.binding)
	}
	for i, name := range packing {
		s.packing[i] = f.Integer(name)
	}
	for i := range s.blocks {
		f.GetIntegeri_v(UniformBufferBinding, uint32(i), &s.blocks[i].buffer)
		f.GetIntegeri_v(UniformBufferStart, uint32(i), &s.blocks[i].start)
		f.GetIntegeri_v(UniformBufferSize, uint32(i), &s.blocks[i].size)
	}
	s.activeTexture = get(ActiveTexture)
	for i := range s.units {
		f.ActiveTexture(Texture0 + uint32(i))
		for k, t := range textureTargets {
			s.units[i].textures[k] = get(t.binding)
		}
		s.units[i].sampler = get(SamplerBinding)
	}
	f.ActiveTexture(s.activeTexture)

	s.program, s.vertexArray = get(CurrentProgram), get(VertexArrayBinding)
	s.drawFramebuffer, s.readFramebuffer, s.renderbuffer = get(DrawFramebufferBinding), get(ReadFramebufferBinding), get(RenderbufferBinding)
	s.cullFace, s.frontFace, s.provokingVertex = get(CullFaceMode), get(FrontFace), get(ProvokingVertex)
	s.depthFunc, s.depthMask, s.blend = get(DepthFunc), get(DepthWritemask) != 0, f.IsEnabledi(Blend, 0)
	s.blendFunc = [4]uint32{get(BlendSrcRGB), get(BlendDstRGB), get(BlendSrcAlpha), get(BlendDstAlpha)}
	s.blendEquation = [2]uint32{get(BlendEquationRGB), get(BlendEquationAlpha)}
	f.GetIntegerv(Viewport, &s.viewport[0])
	f.GetIntegerv(ColorWritemask, &s.colourMask[0])
	f.GetIntegerv(PolygonMode, &s.polygonMode[0])
	f.GetFloatv(DepthRange, &s.depthRange[0])
	if f.ClipControl != nil {
		s.clipOrigin, s.clipDepth = get(ClipOrigin), get(ClipDepthMode)
	}
}

// Restore gives the context the state s.
func (f *Functions) Restore(s *State) {
	for i, c := range capabilities {
		f.Switch(c, s.enabled[i])
	}
	for i, b := range s.blocks { // first, since this binds UniformBuffer too
		if b.size > 0 {
			f.BindBufferRange(UniformBuffer, uint32(i), uint32(b.buffer), int(b.start), int(b.size))
		} else {
			f.BindBufferBase(UniformBuffer, uint32(i), uint32(b.buffer))
		}
	}
	for i, b := range bufferTargets {
		f.BindBuffer(b.target, s.buffers[i])
	}
	for i, name := range packing {
		f.PixelStorei(name, s.packing[i])
	}
	for i, unit := range s.units {
		f.ActiveTexture(Texture0 + uint32(i))
		for k, t := range textureTargets {
			f.BindTexture(t.target, unit.textures[k])
		}
		f.BindSampler(uint32(i), unit.sampler)
	}
	f.ActiveTexture(s.activeTexture)

	if s.program != 0 && !f.IsProgram(s.program) { // deleted while in use, and so freed since
		s.program = 0
	}
	f.UseProgram(s.program)
	f.BindVertexArray(s.vertexArray)
	f.BindFramebuffer(DrawFramebuffer, s.drawFramebuffer)
	f.BindFramebuffer(ReadFramebuffer, s.readFramebuffer)
	f.BindRenderbuffer(Renderbuffer, s.renderbuffer)
	f.CullFace(s.cullFace)
	f.FrontFace(s.frontFace)
	f.ProvokingVertex(s.provokingVertex)
	f.DepthFunc(s.depthFunc)
	f.DepthMask(s.depthMask)
	f.SwitchBlend(s.blend)
	f.BlendFuncSeparate(s.blendFunc[0], s.blendFunc[1], s.blendFunc[2], s.blendFunc[3])
	f.BlendEquationSeparate(s.blendEquation[0], s.blendEquation[1])
	f.Viewport(s.viewport[0], s.viewport[1], s.viewport[2], s.viewport[3])
	f.ColorMaski(0, s.colourMask[0] != 0, s.colourMask[1] != 0, s.colourMask[2] != 0, s.colourMask[3] != 0)
	f.PolygonMode(FrontAndBack, uint32(s.polygonMode[0]))
	f.DepthRange(float64(s.depthRange[0]), float64(s.depthRange[1]))
	if f.ClipControl != nil {
		f.ClipControl(s.clipOrigin, s.clipDepth)
	}
}

// SwitchBlend turns blending on or off for the first draw buffer, and leaves the others alone.
func (f *Functions) SwitchBlend(on bool) {
	if on {
		f.Enablei(Blend, 0)
	} else {
		f.Disablei(Blend, 0)
	}
}
