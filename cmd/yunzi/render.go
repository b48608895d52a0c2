package main

import (
	"image"

	"github.com/spf13/cobra"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/subject"
)

func renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render SUBJECT... [key=value...] -o FILE",
		Short: "Draw pictures and films",
		Long: `Draw each subject as a picture or a film. The output's name picks the format.
A film of something that does not move is a turntable. MP4 and WebM need ffmpeg.`,
		Example: `  yunzi render stone colour=black -o stone.png
  yunzi render model.glb --yaw 120 --background transparent -o model.png
  yunzi render game.sgf -o game.gif
  yunzi render snow on=house.glb wind=6 -o storm.mp4
  yunzi render parts/*.stl --size 512x512 -o 'thumbs/{name}.png'
  yunzi render snow --shard 0/4 -o frames/%04d.png`,
	}
	s := newSettings(cmd)
	output := outputFlag(cmd, "the `file`: .png, .jpg, .gif, .mp4, .webm or frame-%04d.png; {name} is each subject's name",
		"png", "jpg", "jpeg", "gif", "mp4", "webm")
	s.viewFlags(cmd)
	var shard yunzi.Shard
	declare(cmd, subject.Param{Name: "shard", Kind: subject.Text, Help: "do part I/N of the files or frames, with I from 0",
		Check: func(text string) (err error) { shard, err = yunzi.ParseShard(text); return err }}, func(string) {})
	s.drawingFlags(cmd)
	s.limitFlags(cmd)
	startProfile := profileFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		subjects, err := s.split(args)
		switch {
		case err != nil:
			return err
		case len(subjects) == 0:
			return errNoSubject
		case *output == "":
			return wrongCall("name the output, as in -o picture.png")
		}
		bar := &progress{out: cmd.ErrOrStderr()}
		defer bar.clear()
		batch := yunzi.Batch{Inputs: subjects, Output: *output, Options: s.options, Shard: shard, Progress: bar.show}
		batch.Options.Warn = func(message string) { bar.clear(); s.options.Warn(message) }
		batch.Failed = func(err error) { bar.clear(); complain(cmd, err) }
		if err := batch.Check(); err != nil {
			return callError{err}
		}

		var renderer render.Renderer // chosen once, for the first shot
		var chosen bool
		var failure error
		batch.Prepare = func(shot *yunzi.Shot, frames int) error {
			if !chosen {
				chosen = true
				renderer, failure = openRenderer(s.renderer, workload{frames, shot.View.Size})
			}
			shot.Renderer = renderer
			return failure
		}
		defer func() { closeRenderer(renderer) }()
		stopProfile, err := startProfile()
		if err != nil {
			return err
		}
		defer stopProfile()
		return batch.Run(cmd.Context())
	}
	return cmd
}

// workload is how much there is to draw.
type workload struct {
	frames int
	size   image.Point
}

func closeRenderer(r render.Renderer) {
	if r != nil {
		_ = r.Close() // the work is done, and the process is about to end
	}
}
