package film

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/yunzi3d/yunzi/internal/atomicfile"
)

// ErrNoFFmpeg is the cause when a video is asked for and ffmpeg is not on the PATH.
var ErrNoFFmpeg = errors.New("MP4 and WebM need ffmpeg, which is not on the PATH: install it " +
	"(apt install ffmpeg, brew install ffmpeg, or winget install ffmpeg), or write a .gif, which needs nothing")

// video pipes raw frames to ffmpeg, which starts with the first frame, when the size is known.
type video struct {
	name, program string
	kind          Kind
	options       Options

	file      *atomicfile.File
	soundFile string
	process   *exec.Cmd
	frames    io.WriteCloser
	log       bytes.Buffer
}

func newVideo(ctx context.Context, name string, kind Kind, o Options) (*video, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, ErrNoFFmpeg)
	}
	file, err := atomicfile.Create(name)
	if err != nil {
		return nil, err
	}
	v := &video{name: name, program: program, kind: kind, options: o, file: file}
	if err := v.saveSound(ctx); err != nil {
		v.abort()
		return nil, fmt.Errorf("%s: its sound: %w", name, err)
	}
	return v, nil
}

// saveSound writes the samples, if there are any, to a file: Windows cannot pass on a second pipe.
func (v *video) saveSound(ctx context.Context) (err error) {
	if v.options.Sound == nil || v.options.Sound.Blocks == nil {
		return nil
	}
	var file *os.File
	for block := range v.options.Sound.Blocks {
		if len(block) == 0 {
			continue
		}
		if file == nil {
			if file, err = os.CreateTemp("", "yunzi-sound-"); err != nil {
				return err
			}
			v.soundFile = file.Name()
		}
		if err = cmp.Or(ctx.Err(), binary.Write(file, binary.LittleEndian, block)); err != nil {
			break
		}
	}
	if file == nil {
		return nil
	}
	return cmp.Or(err, file.Close())
}

func (v *video) start(ctx context.Context, size image.Point) (err error) {
	process := exec.CommandContext(ctx, v.program, v.arguments(size)...)
	process.Stderr = &v.log
	if v.frames, err = process.StdinPipe(); err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	v.process = process
	return nil
}

func (v *video) arguments(size image.Point) []string {
	var args []string
	add := func(format string, values ...any) {
		args = append(args, strings.Fields(fmt.Sprintf(format, values...))...)
	}
	add("-hide_banner -loglevel error -y -f rawvideo -pix_fmt rgb0 -video_size %dx%d -framerate %s -i pipe:0",
		size.X, size.Y, strconv.FormatFloat(v.options.fps(), 'f', -1, 64))
	if v.soundFile != "" {
		add("-f f32le -ar %d -ac %d -i", cmp.Or(v.options.Sound.Rate, 48000), cmp.Or(v.options.Sound.Channels, 1))
		args = append(args, "file:"+v.soundFile)
		add("-af apad -shortest -ar 48000 -b:a 128k")
	}
	// yuv420p needs even sides, so an odd one repeats its last row or column: scaling would blur.
	filter := "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int,format=yuv420p"
	if x, y := size.X%2, size.Y%2; x+y > 0 {
		filter = fmt.Sprintf("format=gbrp,pad=iw+%d:ih+%d,fillborders=right=%[1]d:bottom=%[2]d:mode=smear,", x, y) + filter
	}
	// The frames are sRGB, which has the primaries of BT.709 and a transfer curve of its own.
	add("-vf %s,setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv", filter)
	add("-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv -threads %d", v.options.threads())
	if v.kind == MP4 {
		add("-c:v libx264 -preset veryfast -crf 17 -c:a aac -movflags +faststart -f mp4")
	} else {
		add("-c:v libvpx-vp9 -crf 24 -b:v 0 -deadline good -cpu-used 5 -row-mt 1 -c:a libopus -f webm")
	}
	return append(args, "file:"+v.file.Name()) // the prefix keeps a colon from naming a protocol
}

func (v *video) encode(ctx context.Context, _ int, img *image.RGBA) error {
	if v.process == nil {
		if err := v.start(ctx, img.Rect.Size()); err != nil {
			return fmt.Errorf("%s: starting ffmpeg: %w", v.name, err)
		}
	}
	if !isOpaque(img) {
		overWhite(img.Pix, img.Pix)
	}
	if _, err := v.frames.Write(img.Pix); err != nil {
		return cmp.Or(v.finish(), err)
	}
	return nil
}

// finish ends ffmpeg's input and waits for it.
func (v *video) finish() error {
	process := v.process
	if process == nil {
		return nil
	}
	v.process = nil
	_ = v.frames.Close() // Wait has the better error
	if err := process.Wait(); err != nil {
		return fmt.Errorf("%s: ffmpeg failed (%w): %s", v.name, err, bytes.TrimSpace(v.log.Bytes()))
	}
	return nil
}

func (v *video) commit(context.Context) error {
	if err := v.finish(); err != nil {
		return err
	}
	return v.file.Commit()
}

func (v *video) abort() {
	_ = v.finish() // the context is cancelled, so ffmpeg is being killed
	v.file.Abort()
	if v.soundFile != "" {
		_ = os.Remove(v.soundFile)
		v.soundFile = ""
	}
}
