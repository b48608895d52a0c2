package main

import (
	"image"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/yunzi3d/yunzi/format/film"
)

// outputFlag adds -o, which completes to files of the given types.
func outputFlag(cmd *cobra.Command, help string, extensions ...string) *string {
	name := cmd.Flags().StringP("output", "o", "", help)
	_ = cmd.MarkFlagFilename("output", extensions...) // the flag exists
	return name
}

// pictureFlag adds -o for a command whose picture is optional, and returns the function that saves it.
func (s *settings) pictureFlag(cmd *cobra.Command, help string) (save func(draw func() (image.Image, error)) error) {
	name := outputFlag(cmd, help, "png", "jpg", "jpeg")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if _, err := film.KindOf(*name); err != nil && *name != "" {
			return callError{err}
		}
		return nil
	}
	s.options.Opened = s.sources.Watch(nil)
	return func(draw func() (image.Image, error)) error {
		if *name == "" {
			return nil
		}
		if err := s.sources.Protect(*name); err != nil {
			return err
		}
		img, err := draw()
		if err == nil {
			err = makeFolderFor(*name)
		}
		if err != nil {
			return err
		}
		return film.Save(cmd.Context(), *name, img, film.Options{Threads: s.options.Threads})
	}
}

func makeFolderFor(output string) error { return os.MkdirAll(filepath.Dir(output), 0o777) }
