package main

import (
	"fmt"
	"image"

	"github.com/spf13/cobra"
)

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench SUBJECT [key=value...]",
		Short: "Time the renderer",
		Long: `Draw the subject again and again, moving the camera a little each time, and print the median
time of a frame. Every frame is drawn in full. The last has the unmoved camera, and -o saves it.`,
		Example: `  yunzi bench goban
  yunzi bench model.glb --size 1920x1080 --threads 1 --json`,
	}
	s := newSettings(cmd)
	frames := 30
	declareCount(cmd, "frames", "how many frames to time", 1, 1e6, &frames)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	save := s.pictureFlag(cmd, "save the last frame to this `file`")
	startProfile := profileFlag(cmd)
	s.viewFlags(cmd)
	s.drawingFlags(cmd)
	s.limitFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		shot, err := s.open(cmd, args)
		if err != nil {
			return err
		}
		defer shot.Close()
		if shot.Renderer, err = openRenderer(s.renderer, workload{frames, shot.View.Size}); err != nil {
			return err
		}
		defer closeRenderer(shot.Renderer)
		stopProfile, err := startProfile()
		if err != nil {
			return err
		}
		t, last, err := shot.Bench(cmd.Context(), frames)
		stopProfile()
		if err == nil {
			err = save(func() (image.Image, error) { return last, nil })
		}
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, t)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%.2f ms a frame (%.0f a second; %.2f to %.2f ms over %d frames; %.1f ms to warm up)\n"+
			"%d triangles at %d × %d with %d samples, on %s (%s)\n",
			t.Median, 1000/t.Median, t.Fastest, t.Slowest, t.Frames, t.First, t.Triangles, t.Width, t.Height, t.Samples, t.Renderer, t.Device)
		return err
	}
	return cmd
}
