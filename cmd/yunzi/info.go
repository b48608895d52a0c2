package main

import "github.com/spf13/cobra"

func infoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "info SUBJECT [key=value...]",
		Short: "Measure a subject",
		Long: `Print the subject's triangles, bounds, area and volume, whether it is closed, and what
else it knows: a game's players and captures, or the depth and mass of snow.`,
		Example: `  yunzi info sphere tolerance=0.001
  yunzi info part.stl --json
  yunzi info game.sgf move=127`,
	}
	s := newSettings(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	s.viewFlags(cmd, "time", "seconds")
	s.limitFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		shot, err := s.open(cmd, args)
		if err != nil {
			return err
		}
		defer shot.Close()
		info, err := shot.Info(cmd.Context())
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, info.Facts())
		}
		return printFacts(cmd, info.Facts())
	}
	return cmd
}
